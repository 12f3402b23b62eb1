"""Money as people type it."""

import re
import unicodedata
from decimal import Decimal

from tables.rules.refusal import Refusal

_CURRENCY = r"(?:(?:us|ca|au?)?\$|usd|cad|aud|gbp|eur|dollars?|bucks?|pounds?|euros?)? ?"
# 1,234.50 or 1.234,50. A lone 1.234 could be either, so it matches neither.
_AMOUNT = re.compile(
    rf"{_CURRENCY}(?=[.,]?[0-9])"
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:(?:[, '][0-9]{3})+|(?:\.[0-9]{3})+(?=,)))"
    rf"(?:[.,](?P<cents>[0-9]{{0,2}}))? ?{_CURRENCY}"
)
_A_HEAD = re.compile(r" ?(each|ea\.?|pp|(a|per|/) ?(head|person|player|guest))$")
_LONGEST = 40


def read_amount(typed: str, *, a_head: bool = False) -> Decimal:
    """With `a_head` it may say "each", which on a total would be a different sum."""
    signs_alike = ("$" if unicodedata.category(c) == "Sc" else c for c in typed[:_LONGEST].lower())
    text = " ".join("".join(signs_alike).split())
    amount = _AMOUNT.fullmatch(_A_HEAD.sub("", text) if a_head else text)
    if not amount or len(typed) > _LONGEST:
        raise Refusal(f"{typed[:20]!r} is not an amount. Write it like 12.50, in whole cents.")
    return Decimal(f"0{re.sub('[^0-9]', '', amount['whole'])}.{amount['cents'] or ''}")
