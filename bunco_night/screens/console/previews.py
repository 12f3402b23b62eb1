"""Who would move if a guest came or went, in words that the host sees before agreeing."""

from dataclasses import replace

from scoring.rules.coming_and_going import Reseating
from scoring.rules.layouts import how_it_plays
from scoring.rules.night import Night
from scoring.rules.outlook import Outlook
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from tables.rules.names import listed
from tables.rules.roster import Move
from tables.rules.shapes import Winner


def moves_now(night: Night, played: RoundPlay, plan: Reseating) -> list[str]:
    news = _table_news(night, tuple(map(len, plan.seating)))
    return [*news, *(_move(night, move) for move in plan.moves)]


def moves_next_round(night: Night, played: RoundPlay, guest: int, *, playing: bool) -> list[str]:
    player = night.guests[guest]._replace(playing=playing)
    night = replace(night, guests=night.guests | {guest: player})
    outlook, before = night.outlook, len(played.tallies)
    if night.on_last_round or (night.one_table_of_singles and outlook.table_count == 1):
        return []
    news = _table_news(night, outlook.sizes)
    joining = [night.name(each) for each in night.playing if each not in played.places]
    if not night.rules.has_ghosts:
        news += _making_up_the_numbers(night, outlook)
    elif outlook.companion:
        joining.append(night.name(outlook.companion))
        news.append(f"{listed(joining)} go there, whoever wins this round.")
    elif outlook.table_count > before:
        news.append(f"The new and empty seats go to {listed(joining)}.")
    elif outlook.table_count < before:
        news += filter(None, (_displaced(night, outlook, tally) for tally in played.tallies))
    else:
        news += _held_open(night, outlook)
    if not outlook.predictable:
        news.append(
            "Who else moves depends on who wins, so the screens will say to wait "
            "until every table has finished."
        )
    return news or ["Nobody else changes table."]


def _table_news(night: Night, sizes: tuple[int, ...]) -> list[str]:
    before, after = night.table_count, len(sizes)
    news = [f"{night.table_name(table)} opens." for table in range(before + 1, after + 1)]
    news += [f"{night.table_name(table)} closes." for table in range(after + 1, before + 1)]
    still_one = night.one_table_of_singles and after == 1
    if not (night.rules.has_ghosts or still_one or sizes == night.sizes):
        news.append(f"{night.table_name(after)} {how_it_plays(night.rules, sizes)}.")
    return news


def _making_up_the_numbers(night: Night, outlook: Outlook) -> list[str]:
    sizes = enumerate(night.sizes, 1)
    crowded = [night.table_name(n) for n, size in sizes if not outlook.has_room(n, size)]
    if not crowded or outlook.table_count == night.table_count == 1:
        return []
    return [
        f"Those bound for {listed(crowded)} fill any empty seats, so their screens will say to "
        "wait until every table has finished."
    ]


def _displaced(night: Night, outlook: Outlook, tally: Tally) -> str:
    """Those at one table whom the movement would send to a table that is closing."""

    def bound_there(winner: Winner) -> list[str]:
        return [
            night.name(guest)
            for guest in tally.seats
            if guest is not None and guest in outlook.playing
            if outlook.sent(guest, winner) > outlook.table_count
        ]

    winners = [tally.moves_as_winner] if tally.moves_as_winner else tally.shape.outcomes
    outcomes = list(dict.fromkeys(listed(bound_there(winner)) for winner in winners))
    names = ", or ".join(filter(None, outcomes))
    if not names:
        return ""
    if len(outcomes) > 1:
        names += f", depending on who wins at {night.table_name(tally.number)}"
    return f"Moving to an empty seat instead: {names}."


def _held_open(night: Night, outlook: Outlook) -> list[str]:
    if replace(outlook, staying=frozenset()).table_count == outlook.table_count:
        return []
    seats = outlook.played.tally(outlook.table_count).seats
    names = listed([night.name(guest) for guest in seats if guest in outlook.staying])
    return [
        f"{night.table_name(outlook.table_count)} stays open for {names}, so there are more "
        "ghosts. To close it, swap them to another table."
    ]


def _move(night: Night, move: Move) -> str:
    if move.to is None:
        return f"{night.name(move.guest)} gives up their seat, and gets no result for this round."
    return f"{night.name(move.guest)} goes to {night.describe_place(move.to)}."
