"""Comparing a list with the party that it is uploaded to."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from bunco_night.guest_lists.changes import NOBODY, Change, Changes, Use, with_distinct_names
from bunco_night.guest_lists.details import is_refunded
from bunco_night.guest_lists.guest_list import namesake_key
from bunco_night.guest_lists.holdings import (
    Holding,
    adopted,
    brought_into_line,
    ended,
    same_name,
    voided,
)
from bunco_night.guest_lists.lines import guest_of
from bunco_night.guest_lists.listings import Sale
from bunco_night.guest_lists.matching import Matching
from tables.rules.names import unnumbered
from tables.rules.tickets import Listing


class StoredList(NamedTuple):
    list_id: int
    headings: list[str]
    extras: Mapping[str, Decimal]


class Copy(NamedTuple):
    """A list as it was uploaded."""

    coming: list[Sale]
    # Those left out for their status.
    left_out: list[Sale]
    headings: list[str]
    extras: dict[str, Decimal]


class Comparison:
    def __init__(
        self, party: Sequence[Holding], lists: Sequence[StoredList], copy: Copy, use: Use
    ) -> None:
        self._party, self.copy, self._use = party, copy, use
        self._sales = [*copy.coming, *copy.left_out]
        self._matching = Matching(self._sales, len(copy.coming))
        # The stored lists that it is a copy of, and their tickets that it lacks.
        self.replaces: list[StoredList] = []
        self._missing: list[Holding] = []
        # How many of those lists' tickets it plainly has, and how many it may not.
        self.found = self.lacking = 0
        if use is not Use.ANOTHER_LIST:
            self._match_with_lists(lists)
            self._match_with_the_rest()

    @property
    def known(self) -> dict[int, Holding]:
        """The party's own for each sale that it has, by the sale's position in the copy."""
        return self._matching.pairs

    def changes(self, adding_again: Collection[int] = ()) -> Changes:
        """`adding_again` are rows that the host says are somebody else, though they are known."""
        coming = [
            self._change(
                NOBODY if sale.row.row in adding_again else self.known.get(at, NOBODY), sale
            )
            for at, sale in enumerate(self.copy.coming)
        ]
        wanted = {at: name for at, each in enumerate(coming) if (name := self._to_number(each))}
        tickets = with_distinct_names([*coming, *self._endings()], wanted, self._party)
        tickets[: len(coming)] = _with_buyers(tickets[: len(coming)])
        before = added_up([each.extras for each in self.replaces])
        after = (before if self._use is Use.MORE_NAMES else {}) | self.copy.extras
        return Changes(tickets, [each.list_id for each in self.replaces], before, after)

    def _match_with_lists(self, lists: Sequence[StoredList]) -> None:
        """It is a copy of each list most of whose tickets it has."""
        held = {
            each.list_id: [h for h in self._party if h.source == each.list_id] for each in lists
        }
        found = {each.list_id: self._count_found(held[each.list_id]) for each in lists}
        likeliest = sorted(
            lists,
            key=lambda each: (
                -found[each.list_id],
                each.headings != self.copy.headings,
                -each.list_id,
            ),
        )
        for each in likeliest:
            tickets = held[each.list_id]
            if self._count_found(tickets) * 2 > len(tickets):
                self._match_with(each, tickets)
        # Or else of the likeliest one, where the host says that it is a newer copy.
        for each in likeliest if not self.replaces else ():
            headings, its = set(self.copy.headings), set(each.headings)
            looks_alike = headings == its or len(headings & its) > len(headings ^ its)
            has_much = found[each.list_id] * 2 > len(self._sales)
            is_said = self._use is Use.NEWER_COPY or not held[each.list_id]
            if is_said and (looks_alike or has_much):
                self._match_with(each, held[each.list_id])
                break
        changed = self._matching.find_changed(self._missing)
        self.found, self.lacking = len(self.known), len(changed)
        self._missing = self._matching.find_in_orders(changed)

    def _count_found(self, tickets: list[Holding]) -> int:
        trial = Matching(self._sales, len(self.copy.coming))
        trial.pairs = dict(self.known)
        return len(tickets) - len(trial.find_changed(trial.find_people(tickets)))

    def _match_with(self, stored: StoredList, tickets: list[Holding]) -> None:
        self.replaces.append(stored)
        self._missing += self._matching.find_people(tickets)

    def _match_with_the_rest(self) -> None:
        """Guests who were typed in, or whose list an earlier release did not keep."""
        is_first = not self.replaces
        unlisted = [held for held in self._party if held.listing is None]
        rest = self._matching.find_by_name(unlisted, left_out_too=is_first)
        if self._use is Use.MORE_NAMES:
            own = {each.list_id for each in self.replaces}
            others = [h for h in self._party if h.listing and h.source not in own]
            self._matching.find_by_name(others, left_out_too=False)
        elif is_first:
            unnamed = list(self._further_tickets(self._matching.find_respelt(rest)))
            self._missing += self._matching.find_in_orders(unnamed)

    def _further_tickets(self, held: Sequence[Holding]) -> Iterator[Holding]:
        """Those sold to somebody whom this list has, such as Kit's guest, as part of that order."""
        orders = {
            namesake_key(guest_of(each.name)): self._sales[at].listing
            for at, each in self.known.items()
        }
        for each in held:
            name = each.name or guest_of(each.buyer)
            sold = each.is_ticket or each.price is not None
            if sold and (buyer := orders.get(namesake_key(name))):
                as_it_is = Listing(unnumbered(name), buyer.order, "", buyer.name, each.table)
                listing = replace(as_it_is, paid=each.paid, price=each.price, spare=not each.name)
                yield replace(each, listing=listing, is_ticket=True)

    def _change(self, before: Holding, sale: Sale) -> Change:
        new, refunded = sale.listing, is_refunded(sale.row)
        held = before if before.listing else adopted(before, new, refunded=refunded)
        if self._use is Use.MORE_NAMES and held.listing:
            new = _losing_nothing(held.listing, new, refunded=refunded)
        after = brought_into_line(held, new)
        if before.source and before.source not in [each.list_id for each in self.replaces]:
            # It is another list's, so what this one adds is kept as if a person had done it.
            after = replace(after, listing=before.listing)
        else:
            after = replace(after, source=None)
        note = after.name and (sale.note or before.note)
        return Change(self._as_stored(before), replace(after, note=note), refunded=refunded)

    def _endings(self) -> Iterator[Change]:
        end = ended if self._use is Use.NEWER_COPY else voided
        for at, sale in enumerate(self.copy.left_out, len(self.copy.coming)):
            if before := self.known.get(at):
                refunded = is_refunded(sale.row)
                held = (
                    before if before.listing else adopted(before, sale.listing, refunded=refunded)
                )
                after = replace(end(held), source=None)
                yield Change(self._as_stored(before), after, sale.row.not_coming, refunded)
        for held in self._missing:
            after = ended(held) if self._use is Use.NEWER_COPY else held
            yield Change(self._as_stored(held), replace(after, source=None))

    def _as_stored(self, held: Holding) -> Holding:
        """Without any listing that `_further_tickets` lent it."""
        if held.source or held.listing is None:
            return held
        return replace(held, listing=None, is_ticket=held.ticket_id is not None)

    def _to_number(self, change: Change) -> str:
        """Its name with no number, if that is the list's to give. Whoever has come keeps theirs."""
        before, after = change.before, change.after
        if not after.name or not after.listing or after.named_by_hand:
            return "" if after.name == before.name else after.name
        is_same = same_name(before.name, after.name) and before.name != unnumbered(before.name)
        if is_same and (before.came or self._use is Use.MORE_NAMES):
            return ""
        if after.name == before.name and before.came:
            return ""
        return after.listing.name if is_same else after.name


def added_up(extras: Sequence[Mapping[str, Decimal]]) -> dict[str, Decimal]:
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for each in extras:
        for kind, amount in each.items():
            sums[kind] += amount
    return dict(sums)


def _losing_nothing(was: Listing, new: Listing, *, refunded: bool) -> Listing:
    """More names need not repeat what is known, so only a refund takes anything away."""
    return replace(
        new,
        table=new.table or was.table,
        paid=new.paid or (was.paid and not refunded),
        price=was.price if new.price is None else new.price,
        spare=new.spare and was.spare,
    )


def _with_buyers(changes: Sequence[Change]) -> Iterator[Change]:
    """A row's further tickets are its first guest's, and any other is its order's first guest's."""
    firsts: dict[str, str] = {}
    row_first = ""
    for change in changes:
        after, listing = change.after, change.after.listing
        assert listing, "Each is a sale"
        if listing.comes_with:
            buyer = row_first
        else:
            row_first = after.name
            is_first = after.name and listing.order
            buyer = firsts.setdefault(listing.order, after.name) if is_first else after.name
        if not after.name and not listing.spare:
            # The host took its guest off, which settled whose it is.
            buyer = after.buyer and (buyer or firsts.get(listing.order, ""))
        yield change._replace(after=replace(after, buyer=buyer))
