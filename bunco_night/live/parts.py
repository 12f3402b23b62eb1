"""A live page is a few named parts. A part is rendered and sent only when what it shows changes."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe


class Part(NamedTuple):
    """Fills the element with this id. Its template sees only `shown`, as `it`; None empties it."""

    id: str
    template: str
    shown: Hashable

    @property
    def html(self) -> SafeString:
        return fragment(self.template, self.shown)


# For what many pages show at once, such as the awards.
@lru_cache(maxsize=128)
def fragment(template: str, shown: Hashable) -> SafeString:
    if shown is None:
        return SafeString()
    return mark_safe(render_to_string(template, {"it": shown}).strip())
