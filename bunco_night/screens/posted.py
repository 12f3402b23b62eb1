from django.http import HttpRequest

from bunco_night.party_file.places import Choice, choice
from tables.rules.refusal import Refusal

TYPED_FIELDS = ("name", "names", "total")


class Posted:
    """The values that a button sent. A missing or garbled one is refused by name."""

    def __init__(self, request: HttpRequest) -> None:
        self.values = request.POST

    def text(self, field: str) -> str:
        if field not in self.values:
            raise Refusal(f"The request has no {field}. Reload the page, then try again.")
        text = str(self.values[field])
        if "\0" in text:
            raise Refusal(f"The {field} has a control character in it.")
        return text

    @property
    def has_typing(self) -> bool:
        return any(text for field in TYPED_FIELDS for text in self.values.getlist(field))

    def flag(self, field: str) -> bool:
        return self.values.get(field) == "yes"

    def choice(self, field: str, choices: type[Choice]) -> Choice:
        return choice(choices, self.text(field))

    def number(self, field: str) -> int:
        return whole_number(field, self.text(field))

    def numbers(self, field: str) -> tuple[int, ...]:
        """A repeated field. Boxes left empty are left out."""
        typed = [text for text in self.values.getlist(field) if text.strip()]
        return tuple(whole_number(field, text) for text in typed)


def whole_number(field: str, text: str) -> int:
    digits = text.strip()
    if not digits.isdecimal() or len(digits) > 15:
        raise Refusal(f"The {field} must be a whole number, not {text[:20]!r}.")
    return int(digits)
