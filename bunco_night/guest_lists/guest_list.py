"""A list as it was read: its guests, what was skipped, and what the host can make of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bunco_night.guest_lists.columns import Column
from bunco_night.guest_lists.lines import Listed, Skipped, guest_of
from bunco_night.guest_lists.statuses import means_coming
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import counted, listed, name_key, unnumbered
from tables.services.guests import check_room_for

ALREADY_LISTED = "already on the list"


def namesake_key(name: str) -> str:
    return name_key(unnumbered(name))


class Status(NamedTuple):
    text: str
    rows: int
    coming: bool


@dataclass(frozen=True)
class GuestList:
    guests: list[Listed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    read: Sequence[Column] = ()
    columns: Sequence[Column] = ()
    # Rows that add money and no guest, such as a raffle strip.
    extras: Sequence[Listed] = ()

    @property
    def names(self) -> list[str]:
        return [guest.name for guest in self.guests]

    @property
    def left_out(self) -> list[Listed]:
        """The guests who were skipped for their status."""
        skipped = [(line.guest, line.why) for line in self.skipped if line.guest]
        return [guest for guest, why in skipped if why in (guest.status, guest.not_coming)]

    @property
    def statuses(self) -> list[Status]:
        counts = Counter((g.status, not g.not_coming) for g in self._rows if g.status)
        return [Status(text, rows, coming) for (text, coming), rows in counts.most_common()]

    @property
    def kinds(self) -> list[Status]:
        """Each ticket type, and whether it is a seat."""
        not_seats = {extra.kind for extra in self.extras}
        counts = Counter(filter(None, (row.kind for row in self._rows)))
        return [Status(kind, count, kind not in not_seats) for kind, count in counts.most_common()]

    @property
    def _rows(self) -> list[Listed]:
        """In the file's order, so that a tick does not move when it is changed."""
        return sorted([*self.guests, *self.extras], key=lambda each: each.row)

    @property
    def unknown_statuses(self) -> str:
        unknown = [s for s in self.statuses if s.coming and not means_coming(s.text)]
        named = listed([f"{s.text!r} ({counted(s.rows, 'guest')})" for s in unknown], most=30)
        return f"Taken as coming, though the status is not known: {named}." if unknown else ""

    @property
    def doubtful(self) -> str:
        marked = [f"{guest.name} ({guest.not_coming})" for guest in self.guests if guest.not_coming]
        return f"Marked as not coming: {listed(marked)}." if marked else ""

    @property
    def companions(self) -> str:
        parties = [guest.together for guest in self.guests if guest.together]
        rows = [f"{first} with {listed(others)}" for first, *others in parties]
        more = "; and more" if rows[8:] else ""
        return f"Some rows name several guests: {'; '.join(rows[:8])}{more}." if rows else ""

    @property
    def spare_tickets(self) -> str:
        buyers = [f"{g.name} ({g.tickets} in all)" for g in self.guests if g.spare_tickets]
        spare = counted(sum(guest.spare_tickets for guest in self.guests), "ticket")
        return f"No name is given for {spare}, bought by {listed(buyers)}." if buyers else ""

    @property
    def overrun(self) -> str:
        """An unquoted comma in a cell pushes the rest of its row along."""
        rows = listed([f"{row.number:,}" for column in self.read for row in column.overrun])
        return rows and f"Check the name from row {rows}, which has more cells than the headings."

    @property
    def remarks(self) -> list[str]:
        skipped = listed([f"{each.text[:MAX_NAME_LENGTH]!r} ({each.why})" for each in self.skipped])
        return list(filter(None, [skipped and f"Skipped {skipped}.", *self.cautions]))

    @property
    def cautions(self) -> list[str]:
        said = [self.overrun, self.companions, self.spare_tickets, self.doubtful]
        return list(filter(None, [*said, self.unknown_statuses]))

    def with_statuses(self, coming: Mapping[str, bool]) -> Self:
        """The host's word on who is coming, for any of its statuses."""

        def judged(row: Listed) -> Listed:
            if row.status not in coming:
                return row
            return row._replace(not_coming="" if coming[row.status] else row.status)

        return replace(self, guests=[*map(judged, self.guests)], extras=[*map(judged, self.extras)])

    def only_coming(self) -> Self:
        extras = [extra for extra in self.extras if not extra.not_coming]
        return replace(self, extras=extras).without([guest.not_coming for guest in self.guests])

    def only_new(self, taken: Iterable[str]) -> Self:
        """For a newer copy of a list. With one Linda already in, a second Linda is still new."""
        known = Counter(namesake_key(name) for name in taken)
        reasons = []
        for guest in self.guests:
            known[key := namesake_key(guest.name)] -= 1
            reasons.append(ALREADY_LISTED if known[key] >= 0 else "")
        return self.without(reasons)

    def each_named(self) -> Self:
        """A guest for every name in a row, but not twice for partners who name each other."""
        own_rows = {name_key(guest.name) for guest in self.guests}
        guests: list[Listed] = []
        reasons = []
        for guest in self.guests:
            name, *others = guest.together or [guest.name]
            twice = [other for other in others if name_key(other) in own_rows]
            once = [other for other in others if other not in twice]
            guests += guest._replace(name=name, tickets=guest.tickets - len(twice)).shared_with(
                once
            )
            guests += [Listed(guest.row, other) for other in twice]
            reasons += [""] * (1 + len(once)) + ["has a row too"] * len(twice)
        check_room_for(len(guests))
        return replace(self, guests=guests).without(reasons)

    def each_ticket(self) -> Self:
        check_room_for(sum(guest.tickets for guest in self.guests))
        named, guests = self.each_named(), []
        for guest in named.guests:
            guests += guest.shared_with([guest_of(guest.name)] * guest.spare_tickets)
        return replace(named, guests=guests)

    def put_back(self, lines: Collection[Skipped]) -> Self:
        guests = sorted([*self.guests, *(line.as_guest for line in lines)], key=lambda g: g.row)
        still_skipped = Counter(self.skipped) - Counter(lines)
        return replace(self, guests=guests, skipped=list(still_skipped.elements()))

    def without(self, reasons: Sequence[str]) -> Self:
        """Skips each guest for whom a reason is given."""
        judged = list(zip(self.guests, reasons, strict=True))
        dropped = [Skipped(guest.row, guest.name, why, guest) for guest, why in judged if why]
        skipped = sorted([*self.skipped, *dropped], key=lambda line: line.row)
        return replace(self, guests=[guest for guest, why in judged if not why], skipped=skipped)
