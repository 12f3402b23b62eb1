"""The one way to change a party.

A write locks the party, checks what the request was made on, notices whether rows change, raises
the revision to match and does what follows, all in one transaction. Writes nest, so a service may
call another, and only the outermost does what follows.
"""

import secrets
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import wraps
from random import Random
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.utils.module_loading import import_string

from tables.models import Change, Party, Table
from tables.queries.raw_sql import refresh
from tables.rules.history import Happening, in_words
from tables.rules.roles import Role
from tables.services.made_on import ANY_STATE, MadeOn
from tables.services.revisions import cards_changed, room_changed, tables_changed

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

SYSTEM_DICE = secrets.SystemRandom()
_READS = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")
# The database tables that a tally is read from.
_OF_A_TALLY = ("tables_table", "tables_pair", "scoring_entry", "scoring_result")


class Reach(StrEnum):
    """What a change makes readers look at again."""

    NOTHING = auto()
    # These three are of the tables or guests that are named.
    ENTRIES = auto()
    RESULTS = auto()
    CARDS = auto()
    # The room is read again, but no result or award can have changed.
    NAMES = auto()
    # All that is not a tally, and any tables that are named.
    ROOM = auto()
    EVERYTHING = auto()


@dataclass
class Write:
    party: Party
    role: Role
    rng: Random
    # The reach of the changes since the revision was last raised, and of those before.
    pending: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    table_ids: set[int] = field(default_factory=set)
    card_owners: set[int] = field(default_factory=set)
    narrowed_to: tuple[Reach, Collection[int]] | None = None

    def watch(self, execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
        """It errs towards rereading: whatever is not plainly a read counts as a change."""
        answer, cursor = execute(sql, params, many, context), context["cursor"]
        if _innermost.get() is not self or sql.lstrip().startswith(_READS):
            return answer
        # SQLite counts the rows that a statement returns only once they are fetched.
        if cursor.rowcount or cursor.description:
            reach, ids = self.narrowed_to or (_furthest_reach(sql.lower()), ())
            self.pending |= {reach} - {Reach.NOTHING}
            (self.card_owners if reach is Reach.CARDS else self.table_ids).update(ids)
        return answer

    def raise_revision(self) -> None:
        if not self.pending or self.party.pk is None:
            return
        with changing_only(self.party, Reach.NOTHING):
            if Reach.EVERYTHING in self.pending:
                every_table = Table.objects.filter(round__party=self.party)
                self.table_ids = set(every_table.values_list("pk", flat=True))
            if self.table_ids:
                tables_changed(self.party, self.table_ids)
            if self.card_owners:
                cards_changed(self.party, self.card_owners)
            # Once the night has finished, one card can change the awards on every screen.
            late_card = self.card_owners and self.party.finished
            if late_card or self.pending & {Reach.NAMES, Reach.ROOM, Reach.EVERYTHING}:
                room_changed(self.party)
        self.changed |= self.pending
        self.pending, self.table_ids, self.card_owners = set(), set(), set()


def _furthest_reach(sql: str) -> Reach:
    """A statement cannot change a database table without naming it."""
    return Reach.EVERYTHING if any(name in sql for name in _OF_A_TALLY) else Reach.ROOM


_innermost: ContextVar[Write | None] = ContextVar("write", default=None)


def write_in_progress(party: Party | None = None) -> Write | None:
    write = _innermost.get()
    return write if write and (party is None or party.pk == write.party.pk) else None


@contextmanager
def writing(
    party: Party, made_on: MadeOn = ANY_STATE, role: Role | None = None, rng: Random | None = None
) -> Iterator[None]:
    """`role` signs the history, and `rng` seats and draws. A nested write inherits both."""
    outer = write_in_progress(party)
    if outer:
        outer.raise_revision()
    enclosing = outer or Write(party, Role.HOST, SYSTEM_DICE)
    write = Write(party, role or enclosing.role, rng or enclosing.rng)
    with transaction.atomic(), _watched(write):
        made_on.check(party)
        yield
        write.raise_revision()
        if write.changed and party.pk:
            with changing_only(party, Reach.NOTHING):
                made_on.remember(party)
            if not outer:
                import_string(settings.WHAT_FOLLOWS_A_WRITE)(write)
                write.raise_revision()
    if outer:
        outer.changed |= write.changed
        if outer.party is not party:
            refresh(outer.party)


@contextmanager
def _watched(write: Write) -> Iterator[None]:
    refresh(write.party, for_update=True)
    as_locked = vars(write.party).copy()
    token = _innermost.set(write)
    try:
        with connection.execute_wrapper(write.watch):
            yield
    except BaseException:
        # The rows are about to be rolled back, and the object must not stay ahead of them.
        vars(write.party).update(as_locked)
        raise
    finally:
        _innermost.reset(token)


def writes(service: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Make one write of a service whose first argument is the party."""

    @wraps(service)
    def write(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        party = args[0] if args else kwargs["party"]
        assert isinstance(party, Party)
        with writing(party):
            return service(*args, **kwargs)

    return write


@contextmanager
def changing_only(party: Party, reach: Reach, ids: Collection[int] = ()) -> Iterator[None]:
    """Vouch for the statements inside, to spare a hall's readers. Only a hot path needs to."""
    write = write_in_progress(party)
    assert write, "A change is made by a write"
    before, write.narrowed_to = write.narrowed_to, (reach, ids)
    try:
        yield
    finally:
        write.narrowed_to = before


def changing_tables(party: Party, table_ids: Iterable[int]) -> None:
    """For other programs. A write needs no such hint."""


def changing_card(party: Party, guest: int) -> None:
    """For other programs. A write needs no such hint."""


@writes
def update_party(party: Party, **fields: object) -> None:
    """Field by field, since saving the whole row would undo what others did a moment ago."""
    for name, value in fields.items():
        setattr(party, name, value)
    Party.including_hidden.filter(pk=party.pk).update(**fields)


def record(party: Party, *happenings: Happening, role: Role | None = None) -> str:
    """Add a line to the history. Its words are returned, for whoever made the change."""
    write = write_in_progress(party)
    assert write, "History is recorded by the write that makes it"
    line = Change(party=party, role=role or write.role, happened=happenings)
    line.text = in_words(happenings)
    with changing_only(party, Reach.NOTHING):
        line.save()
    return line.text
