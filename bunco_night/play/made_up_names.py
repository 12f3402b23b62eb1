from itertools import islice, product
from string import ascii_uppercase

FIRST_NAMES = """
Ann Bea Cleo Dee Eve Fay Gail Hope Ida Jo Kit Lou Mae Nell Opal Pam Quinn Rita Sue Tess
Una Vera Wren Xena Yvonne Zoe
""".split()  # noqa: SIM905


def made_up_names(count: int) -> list[str]:
    """Different names for rehearsals and practice parties: first names, then with initials."""
    initials = [f" {a}." for a in ascii_uppercase]
    initials += [f" {a}. {b}." for a, b in product(ascii_uppercase, repeat=2)]
    names = (first + rest for rest in ["", *initials] for first in FIRST_NAMES)
    return list(islice(names, count))
