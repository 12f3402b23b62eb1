"""A ticket as the party has it, and what a newer list, or taking one back, makes of it.

Each is a merge of three: what the list said before, what it says now, and what the party has.
Wherever the party has moved away from the list, a person did that, and it stands.
"""

import re
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from bunco_night.guest_lists.guest_list import namesake_key
from bunco_night.guest_lists.lines import PLUS_ONE
from tables.rules.names import search_key, unnumbered
from tables.rules.near_names import NearNames
from tables.rules.tickets import Listing


class Holding(Struct, frozen=True, omit_defaults=True):
    """A ticket and whoever sits on it. Either may be missing."""

    ticket_id: int | None = None
    guest_id: int | None = None
    # The guest's. Empty where there is none, or is to be none.
    name: str = ""
    is_ticket: bool = False
    source: int | None = None
    listing: Listing | None = None
    stands: bool = True
    buyer: str = ""
    paid: bool = False
    price: Decimal | None = None
    table: str = ""
    note: str = ""
    listed_as: str = ""
    stays: bool = False
    playing: bool = True
    # No list changes these three.
    checked_in: bool = False
    seated: bool = False
    played: bool = False

    @property
    def came(self) -> bool:
        return self.checked_in or self.played

    @property
    def paid_by_hand(self) -> bool:
        return self.paid and not (self.listing and self.listing.paid)

    @property
    def named_by_hand(self) -> bool:
        listed = self.listing.name if self.listing else self.name
        return bool(self.name and (self.listed_as or not same_name(self.name, listed)))

    def taken(self, buy_in: Decimal) -> Decimal:
        return (buy_in if self.price is None else self.price) if self.paid else Decimal(0)


def same_name(one: str, other: str) -> bool:
    return namesake_key(one) == namesake_key(other)


def is_unnamed(name: str) -> bool:
    return unnumbered(name).endswith(PLUS_ONE)


def could_be_one_person(one: str, other: str) -> bool:
    """Jon Ash and John Ash, or Ida Marsh and Ida Lee. Tom Marsh is somebody else."""
    firsts = [re.split(r"[ ,]", search_key(name))[0] for name in (one, other)]
    is_near = bool(NearNames([one]).near(other) or NearNames(firsts[:1]).near(firsts[1]))
    return is_near and is_unnamed(one) == is_unnamed(other)


def adopted(held: Holding, new: Listing, *, refunded: bool = False) -> Holding:
    """For one that no list has told of. Whatever this list says of it is taken as the list's."""
    name = held.name if held.name and not same_name(held.name, new.name) else new.name
    listing = Listing(
        name,
        table=new.table and held.table,
        paid=held.paid and (new.paid or refunded),
        price=None if new.price is None else held.price,
        spare=not held.name or new.spare,
    )
    return replace(held, listing=listing, is_ticket=True)


def brought_into_line(held: Holding, new: Listing) -> Holding:
    was = held.listing
    assert was, "It is adopted first"
    # Cash was taken at the price of the day.
    keeps_price = held.price != was.price or (held.paid_by_hand and not new.paid)
    name = _name_now(held, was, new)
    return replace(
        held,
        listing=new,
        stands=True,
        name=name,
        paid=new.paid if held.paid == was.paid else held.paid,
        price=held.price if keeps_price else new.price,
        table=name and (new.table if held.table in (was.table, "") else held.table),
        playing=held.playing or (held.played and not held.stands),
    )


def voided(held: Holding) -> Holding:
    """The list's money goes. Money that a person took stays."""
    listing = held.listing and replace(held.listing, paid=False)
    paid = held.paid_by_hand
    is_ticket = bool(held.name or paid)
    return replace(held, listing=listing, stands=False, paid=paid, buyer="", is_ticket=is_ticket)


def ended(held: Holding) -> Holding:
    """Its guest goes too, unless they have come or paid. One who has played keeps their card."""
    if held.checked_in or held.paid_by_hand:
        return voided(held)
    if held.played:
        return replace(voided(held), playing=held.playing and not held.stands)
    return voided(replace(held, name=""))


def taken_back(before: Holding, after: Holding, now: Holding) -> Holding:
    """As it was `before` a list made it `after`, except in what has changed since."""
    ids_and_facts = ("ticket_id", "guest_id", "checked_in", "seated", "played")
    earlier = {
        field: getattr(before, field)
        for field in Holding.__struct_fields__
        if field not in ids_and_facts and getattr(now, field) == getattr(after, field)
    }
    if now.paid != after.paid:
        earlier.pop("price", None)
    if now.came and not before.name:
        earlier.pop("name", None)
    return replace(now, **earlier)


def _name_now(held: Holding, was: Listing, new: Listing) -> str:
    if not held.name:
        # The host took its guest off, unless it had none or the list now has somebody else.
        taken_off = held.stands and not was.spare and could_be_one_person(was.name, new.name)
        return "" if new.spare or taken_off else new.name
    if held.named_by_hand:
        return held.name
    if new.spare and not was.spare and not held.came:
        return ""
    return held.name if new.name == was.name else new.name
