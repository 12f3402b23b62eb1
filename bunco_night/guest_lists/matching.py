"""Telling which of a party's tickets each ticket in a newer list is. The surest signs go first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from bunco_night.guest_lists.guest_list import namesake_key
from bunco_night.guest_lists.holdings import Holding, could_be_one_person, is_unnamed
from bunco_night.guest_lists.lines import guest_of
from bunco_night.guest_lists.listings import Sale
from tables.rules.near_names import NearNames
from tables.rules.tickets import Listing

# What two listings of one ticket would share. Nothing, where a listing lacks it.
_Sign = Callable[[Listing], Hashable]

_SAME_PERSON: tuple[_Sign, ...] = (
    lambda t: (namesake_key(t.name), t.order, t.contact, t.table, t.paid, t.price),
    lambda t: (namesake_key(t.name), t.order, t.contact),
    lambda t: t.order and (namesake_key(t.name), t.order),
    lambda t: (namesake_key(t.name), t.contact),
)
_SAME_TICKET: tuple[_Sign, ...] = (
    lambda t: t.order and t.contact and (t.order, t.contact, bool(t.comes_with)),
    lambda t: namesake_key(t.name),
    lambda t: t.contact and (t.contact, bool(t.comes_with)),
)
_SAME_ORDER: tuple[_Sign, ...] = (
    lambda t: t.order and (t.order, bool(t.comes_with)),
    lambda t: t.order,
    lambda t: t.comes_with and namesake_key(t.comes_with),
)


class Matching:
    """The first `standing` of the sales are coming. The rest were left out for their status."""

    def __init__(self, sales: Sequence[Sale], standing: int) -> None:
        self._sales = sales
        self._standing, self._left_out = range(standing), range(standing, len(sales))
        # By each sale's position.
        self.pairs: dict[int, Holding] = {}

    def find_people(self, held: Iterable[Holding]) -> list[Holding]:
        """Each of these methods returns those that it could not pair."""
        rest = self._by_signs(_dearest_first(held), self._standing, _SAME_PERSON)
        return self._by_signs(rest, self._left_out, _SAME_PERSON)

    def find_changed(self, held: list[Holding]) -> list[Holding]:
        rest = self._by_signs(held, self._standing, _SAME_TICKET)
        return self._by_signs(rest, self._left_out, _SAME_TICKET)

    def find_in_orders(self, held: list[Holding]) -> list[Holding]:
        rest = self._by_signs(held, self._standing, _SAME_ORDER)
        return self._by_signs(rest, self._left_out, _SAME_ORDER)

    def find_by_name(self, held: Iterable[Holding], *, left_out_too: bool) -> list[Holding]:
        """For those of which this list has said nothing before."""
        rest = _dearest_first(held)
        for places in (self._standing, self._left_out if left_out_too else ()):
            for noted in (True, False):
                for name_of in (_listed_name, _present_name):
                    wanted = {
                        at: (namesake_key(sale.listing.name), noted and sale.note)
                        for at in places
                        if (sale := self._sales[at]).note or not noted
                    }
                    keys = [(namesake_key(name_of(h)), noted and h.note) for h in rest]
                    rest = self._pair(rest, keys, wanted)
        return rest

    def find_respelt(self, held: list[Holding]) -> list[Holding]:
        """With no order or address to go by: a near name, at the same table and price."""
        unpaired = {at: self._sales[at].listing for at in self._standing if at not in self.pairs}
        places = {listing.name: at for at, listing in unpaired.items()}
        names = NearNames(name for name in places if not is_unnamed(name))
        rest = []
        for each in held:
            near = [places[name] for name in names.near(each.name)] if each.price else []
            alike = [
                at
                for at in near
                if unpaired[at].table == each.table and unpaired[at].price == each.price
            ]
            if len(alike) == 1 and alike[0] not in self.pairs and not is_unnamed(each.name):
                self.pairs[alike[0]] = each
            else:
                rest.append(each)
        return rest

    def _by_signs(
        self, held: list[Holding], places: Sequence[int], signs: Sequence[_Sign]
    ) -> list[Holding]:
        for sign in signs:
            # The host may have typed the name that the list now gives.
            for listing_of in (_as_named_now, _as_listed):
                if held:
                    unpaired = (at for at in places if at not in self.pairs)
                    wanted = {at: sign(self._sales[at].listing) for at in unpaired}
                    held = self._pair(held, [sign(listing_of(each)) for each in held], wanted)
        return held

    def _pair(
        self, held: list[Holding], keys: Sequence[Hashable], wanted: Mapping[int, Hashable]
    ) -> list[Holding]:
        waiting = defaultdict(list)
        for at, key in wanted.items():
            if key and at not in self.pairs:
                waiting[key].append(at)
        rest = []
        for each, key in zip(held, keys, strict=True):
            fitting = (at for at in waiting.get(key, ()) if _may_be(each, self._sales[at].listing))
            if (found := next(fitting, None)) is None:
                rest.append(each)
            else:
                self.pairs[found] = each
                waiting[key].remove(found)
        return rest


def _may_be(held: Holding, new: Listing) -> bool:
    """A ticket can pass to somebody else, but not with its guest's check-in, cash or card."""
    names = [_listed_name(held), _present_name(held)]
    if (
        not (held.came or held.paid_by_hand)
        or is_unnamed(names[0])
        or namesake_key(new.name) in map(namesake_key, names)
    ):
        return True
    same_address = bool(new.contact and held.listing and held.listing.contact == new.contact)
    return same_address or any(could_be_one_person(name, new.name) for name in names)


def _dearest_first(held: Iterable[Holding]) -> list[Holding]:
    """Of tickets that cannot be told apart, the one that goes is the one that matters least."""
    return sorted(held, key=lambda h: (not h.stands, not h.came, not h.paid_by_hand, not h.name))


def _present_name(held: Holding) -> str:
    return held.name or (held.listing.name if held.listing else guest_of(held.buyer))


def _listed_name(held: Holding) -> str:
    return held.listing.name if held.listing else held.listed_as or _present_name(held)


def _as_listed(held: Holding) -> Listing:
    assert held.listing, "Only a list's tickets have signs"
    return held.listing


def _as_named_now(held: Holding) -> Listing:
    return replace(_as_listed(held), name=_present_name(held))
