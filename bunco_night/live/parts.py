"""A live page is a few named parts. A part is rendered and sent only when what it shows changes."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe


class Part(NamedTuple):
    """Fills the element with this id, or with None empties it.

    Its template sees only `shown`: under its own name: as `keys` in pad/keys.html, say.
    """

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
    name = template.rpartition("/")[2].removesuffix(".html")
    # Localizing numbers would take a third of the time, and change none of them.
    context = Context({name: shown}, use_l10n=False)
    return mark_safe(Engine.get_default().get_template(template).render(context).strip())
