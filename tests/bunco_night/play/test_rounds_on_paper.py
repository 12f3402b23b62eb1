"""Any run of a night's rounds can be on paper, and the night comes out as if it were all tapped."""

import os
from dataclasses import replace
from random import Random

import pytest

from bunco_night.play.parties import change_rules
from scoring.rules.typed_cards import FIGURES
from scoring.services.results import declare_result
from tables.rules.options import Scoring
from tests.evening import Evening, load
from tests.paper_nights import PaperNight
from tests.party_files import party_file
from tests.random_parties import random_awards, random_pot, random_round, random_rules
from tests.referee import Referee

pytestmark = pytest.mark.django_db
NIGHTS = int(os.environ.get("BUNCO_EVENINGS", 8))
NOT_ON_A_CARD = ("first-bunco", "head-table", "draw", "custom")


def opening_file(rng):
    rules = random_rules(rng) | {"bell": "head-pair", "scoring": rng.choice(["rolls", "winners"])}
    rules["targets"] = rng.choices(range(1, 7), k=3)
    awards = [award for award in random_awards(rng) if award["category"] not in NOT_ON_A_CARD]
    file = party_file(rng.randint(4, 8), seated=False, rules=rules, awards=awards)
    return file | {"pot": random_pot(rng), "guests": [g | {"paid": True} for g in file["guests"]]}


def rounds_with_totals(rng, rules, names, numbers):
    """Guests sit some of them out."""
    rounds = [random_round(rng, rules, number, names, is_last=False) for number in numbers]
    for table in (table for played in rounds for table in played["tables"]):
        if declared := table.get("declared"):
            declared["totals"] = declared["totals"] or [21] * len(rules.sides(len(table["seats"])))
    return rounds


def cards_for(file, first, last):
    """What each guest's pencil says, by the tests' own referee."""
    earlier, by_then = (Referee(file | {"rounds": file["rounds"][:n]}) for n in (first - 1, last))
    cards = {
        name: {figure: card[figure] - earlier.cards[name][figure] for figure in FIGURES}
        for name, card in by_then.cards.items()
    }
    return cards, by_then.traveler


def outcome(evening):
    results = evening.results
    cards = {name: [card[f] for f in FIGURES] for name, card in results["cards"].items()}
    awards = [(a["category"], a["winners"], a["tied"], a["each"]) for a in results["awards"]]
    return results["finished"], cards, awards, results["pot"]


@pytest.mark.parametrize("seed", range(NIGHTS))
def test_a_file_with_any_run_of_rounds_taken_away_and_typed_gives_the_same_night(seed):
    rng = Random(seed)
    blank = Evening(load(opening_file(rng)))
    rules, names = blank.night.rules, [guest["name"] for guest in blank.exported["guests"]]
    length = rng.randint(1, rules.round_count)
    rounds = rounds_with_totals(rng, rules, names, range(1, length + 1))
    whole = Evening(load(blank.exported | {"rounds": rounds, "ended": True}))
    file, (first, last) = whole.exported, sorted(rng.choices(range(1, length + 1), k=2))
    cards, _ = cards_for(file, first, last)
    for guest in file["guests"]:
        card = cards[guest["name"]]
        guest["playing"] = bool(card["wins"] + card["losses"])
        guest["card"] = card | {"covers": [first, last]} if guest["playing"] else None
    file["rounds"][first - 1 : last] = [
        {"tables": [{"seats": table["seats"], "skipped": True} for table in played["tables"]]}
        for played in file["rounds"][first - 1 : last]
        if last < length
    ]
    file["rules"]["scoring"] = rng.choice(list(Scoring))
    assert outcome(Evening(load(file | {"traveler": whole.results["traveler"]}))) == outcome(whole)


class Room(PaperNight):
    """Plays by the console's buttons, and writes down every round as it really went."""

    def __init__(self, client, rng):
        super().__init__(client, load(opening_file(rng)))
        self.rng, self.rounds, self.pads = rng, [], self.night.rules.scoring
        self.names = [player.name for player in self.night.guests.values()]

    def press(self, button, **values):
        reply = self.client.post(f"{self.console}do/{button}/", values)
        assert reply.status_code == 200, reply.text

    def keep_score(self, way):
        self.do(change_rules, replace(self.night.rules, scoring=way))

    @property
    def as_played(self):
        return self.exported | {"rounds": self.rounds, "handover": None}

    def play_on_pads(self, number, *, make_last):
        if self.night.finished:
            self.press("play-on", round=len(self.night.rounds))
        if not self.night.current:
            self.press("seat")
        assert self.night.announced.number == number
        if make_last:
            self.press("make-last-round", round=number, last="yes")
        for tally in self.night.current.tallies:
            self.tap((tally.number, self.rng.randint(1, len(tally.seats))), "bunco")
            winner = self.rng.choice(tally.sides)
            totals = tuple(21 if side == winner else self.rng.randint(0, 9) for side in tally.sides)
            self.do(declare_result, number, tally.number, winner=winner, totals=totals)
        self.rounds.append(self.exported["rounds"][number - 1])

    def play_on_paper(self, first, last, *, ends_the_night):
        rng = self.rng
        if self.night.finished:
            self.press("play-on", round=len(self.night.rounds))
        if switched := rng.random() < 0.5:
            self.keep_score(Scoring.CARDS)
        self.rounds += rounds_with_totals(rng, self.night.rules, self.names, range(first, last + 1))
        cards, holder = cards_for(self.as_played, first, last)
        self.type({}, first=first, rounds=last, **({"traveler": self.id(holder)} if holder else {}))
        for name, card in cards.items():
            if card["wins"] + card["losses"] == last - first + 1:
                del card["losses"]
            if "losses" not in card or card["wins"] + card["losses"]:
                self.type({name: card})
            elif ends_the_night:
                self.press("set-playing", guest=self.id(name), when="next-round", playing="no")
        assert not self.night.finished
        if ends_the_night or last == self.night.rules.round_count or rng.random() < 0.5:
            self.type({}, finish="yes")
            assert self.night.length == last
        if ends_the_night:
            return
        if self.night.finished and rng.random() < 0.5:
            self.press("play-on", round=len(self.night.rounds))
        if switched:
            self.keep_score(self.pads)
        elif self.night.announced:
            self.press("go-on-from-cards", next=last + 1)


@pytest.mark.parametrize("seed", range(NIGHTS))
def test_a_night_that_goes_to_paper_and_back_ends_early_or_plays_on_comes_out_the_same(
    client, seed
):
    rng = Random(seed)
    room = Room(client, rng)
    length = rng.randint(2, 7)
    first, last = sorted(rng.choices(range(1, length + 1), k=2))
    for number in range(1, length + 1):
        if number == first:
            room.play_on_paper(first, last, ends_the_night=last == length)
        elif not first < number <= last:
            room.play_on_pads(number, make_last=number == length and rng.random() < 0.5)
    if not room.night.finished:
        room.press("end-early", round=length + 1)

    whole = room.as_played | {"ended": True, "called": None, "cards_cover": None, "traveler": None}
    whole["guests"] = [guest | {"card": None} for guest in whole["guests"]]
    assert outcome(room) == outcome(Evening(load(whole)))
    assert outcome(Evening(load(room.exported))) == outcome(room)
