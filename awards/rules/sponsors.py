"""Whom a benefit thanks on its board, and what the emcee has put there."""

import io
from enum import StrEnum
from importlib.util import find_spec
from typing import NamedTuple

from tables.rules.limits import MEGABYTE
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.rules.words import MAX_MESSAGE_LENGTH

# Fifty logos at the limit still fit in a party file.
MAX_SPONSORS = 50
MAX_LOGO_BYTES = MEGABYTE
MAX_LOGO_PIXELS = 16_000_000
# Not SVG, which can hold a script.
LOGO_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "GIF": "image/gif", "WEBP": "image/webp"}
_SIGNATURES = {b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF", b"RIFF": "WEBP"}
_NOT_A_PICTURE = "The logo is not a whole PNG, JPEG, GIF or WebP picture."


class Showing(StrEnum):
    GAME = "game"
    SPONSORS = "sponsors"
    TOTAL = "total"
    RULES = "rules"


class CheckedSponsor(NamedTuple):
    name: str
    message: str = ""
    logo: bytes = b""
    logo_type: str = ""


def checked_sponsor(name: str, message: str = "", logo: bytes | None = None) -> CheckedSponsor:
    name, message = clean_name(name), " ".join(message.split())
    if len(message) > MAX_MESSAGE_LENGTH:
        raise Refusal(f"The message is over the limit of {MAX_MESSAGE_LENGTH} characters.")
    if "\0" in message:
        raise Refusal("The message has a control character in it.")
    if logo is None:
        return CheckedSponsor(name, message)
    return CheckedSponsor(name, message, logo, _type_of(logo))


def check_sponsor_count(count: int) -> None:
    if count > MAX_SPONSORS:
        raise Refusal(f"{count:,} sponsors is over the limit of {MAX_SPONSORS} in a party.")


def _type_of(logo: bytes) -> str:
    """From the picture itself, and never from its file's name."""
    if len(logo) > MAX_LOGO_BYTES:
        raise Refusal("The logo is over the limit of 1 MB. Save a smaller copy.")
    # Where nothing can decode a picture, a party file's logos must still be kept.
    return _type_when_decoded(logo) if find_spec("PIL") else _type_by_signature(logo)


def _type_by_signature(logo: bytes) -> str:
    for signature, kind in _SIGNATURES.items():
        if logo.startswith(signature):
            return LOGO_TYPES[kind]
    raise Refusal(_NOT_A_PICTURE)


def _type_when_decoded(logo: bytes) -> str:
    # Most parties have no logo, and should not pay for loading this.
    from PIL import Image

    too_large = Refusal("The logo is over the limit of 16 megapixels. Save a smaller copy.")
    try:
        with Image.open(io.BytesIO(logo), formats=list(LOGO_TYPES)) as picture:
            if picture.width * picture.height > MAX_LOGO_PIXELS:
                raise too_large
            picture.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(_NOT_A_PICTURE) from None
    # A phone's JPEG can hold several pictures, and then has a format of its own.
    return LOGO_TYPES.get(picture.format or "", LOGO_TYPES["JPEG"])
