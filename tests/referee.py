"""A second reading of the rules, from a party file alone. It shares no code with the product."""

from collections import Counter
from fractions import Fraction
from math import ceil

from tests.seating_referee import sizes_for

MOST = {
    "most-buncos": "buncos",
    "most-minis": "minis",
    "most-wins": "wins",
    "most-losses": "losses",
    "most-wipeouts": "wipeouts",
    "high-points": "points",
    "head-table": "head",
}
OUTSIDE_ONE_PRIZE_EACH = ("traveler", "custom")


class Referee:
    """Reads an export, in which every rule and every kind is spelt out."""

    def __init__(self, file):
        self.file, self.rules = file, file["rules"]
        self.marks = {guest["name"]: "" for guest in file["guests"]}
        self.counts = {name: Counter() for name in self.marks}
        # Round, position among its entries, guest and kind.
        self.credits = []
        for number, played in enumerate(file["rounds"], 1):
            self._play(number, played)

    def _play(self, number, played):
        targets = self.rules["targets"]
        points = {kind: self.rules[f"{kind}_points"] for kind in ("bunco", "mini", "two")}
        points |= {"one": 1, "miss": 0, "straight": targets[(number - 1) % len(targets)] <= 3}
        tables = played["tables"]
        singles = self.rules["format"] == "singles"
        sizes = [len(table["seats"]) for table in tables]
        totals = [[0] * (size if singles or size != 4 else 2) for size in sizes]
        for position, entry in enumerate(played["entries"], 1):
            table, seat, kind = entry["table"] - 1, entry["seat"] - 1, entry["kind"]
            side = seat % len(totals[table])
            totals[table][side] = 0 if kind == "wipeout" else totals[table][side] + points[kind]
            if name := self._credited(tables[table]["seats"], seat, kind):
                self.counts[name][f"{kind}s"] += 1
                self.credits.append((number, position, name, kind))
        for place, (table, tally) in enumerate(zip(tables, totals, strict=True), 1):
            winner_only = set(table.get("declared", ())) in ({"winner"}, {"winners"})
            places = 2 if len(tables) > 1 and len(tally) == len(table["seats"]) else 1
            self._mark(table, tally, places, at_head=place == 1, no_totals=winner_only)
        self.marks = {name: marks.ljust(number, "-") for name, marks in self.marks.items()}

    def _credited(self, seats, seat, kind):
        if seats[seat]:
            return seats[seat]
        credit = self.rules["ghost_credit"]
        return seats[seat - 2] if credit in ("all", f"{kind}s") else None

    def _mark(self, table, tally, places, at_head, no_totals):
        declared = table.get("declared", {})
        top = [n for n, total in enumerate(tally, 1) if sum(t >= total for t in tally) <= places]
        seats = declared.get("winners") or ([declared["winner"]] if declared else top)
        assert len(seats) == places or not table["finished"]
        winners = {(seat - 1) % len(tally) for seat in seats}
        for seat, name in enumerate(table["seats"]):
            if name and not table["finished"]:
                self.marks[name] += "?"
            elif name:
                won = seat % len(tally) in winners
                self.marks[name] += "W" if won else "L"
                points = declared.get("totals", tally)[seat % len(tally)]
                self.counts[name]["no totals"] += no_totals
                self.counts[name].update(wins=+won, losses=1 - won, points=points, head=+at_head)

    @property
    def cards(self):
        columns = ("wins", "losses", "buncos", "minis", "wipeouts", "points")
        return {
            name: {"marks": marks} | {column: self.counts[name][column] for column in columns}
            for name, marks in self.marks.items()
        }

    @property
    def traveler(self):
        moves = [credit[:3] for credit in self.credits if credit[3] in self.rules["traveler"]]
        if handover := self.file.get("handover"):
            moves.append((handover["round"], handover["after"] + 0.5, handover["guest"]))
        return max(moves)[2] if moves else None

    @property
    def finished(self):
        rounds = self.file["rounds"]
        played_out = len(rounds) == self.rules["games"] * len(self.rules["targets"])
        complete = bool(rounds) and all(table["finished"] for table in rounds[-1]["tables"])
        return complete and (played_out or self.file["ended"])

    def awards(self):
        """For each award: its winners, who owes a roll-off, and who was in the running."""
        listed = self.file["awards"]
        settled = {}
        for index in sorted(range(len(listed)), key=lambda n: listed[n]["category"] == "draw"):
            running = {name for name, marks in self.marks.items() if set(marks) & {"W", "L"}}
            for earlier, (winners, _, _) in settled.items():
                if self._skips(listed[index]["category"], listed[earlier]["category"]):
                    running -= winners
            settled[index] = (*self._settle(listed[index], running), running)
        return [settled[index] for index in range(len(listed))]

    def _skips(self, category, earlier):
        if category == "custom":
            return False
        inside = not {category, earlier} & set(OUTSIDE_ONE_PRIZE_EACH)
        return category in ("draw", earlier) or (self.rules["one_prize_each"] and inside)

    def _settle(self, award, running):
        chosen = set(award.get("chosen", ()))
        if award["category"] in ("custom", "draw"):
            made = self.finished or award["category"] == "custom"
            stands = chosen if award.get("shown") else chosen & running
            return (stands if made else set()), set()
        if award["category"] == "final":
            return self._played_off(award, self._finalists(award["finalists"], running))
        best = self._best(award["category"], running)
        if award["ties"] == "countback":
            level = self._top(best, "buncos")
            unknown = any(self.counts[name]["no totals"] for name in level)
            return (level if unknown else self._top(level, "points")), set()
        return self._played_off(award, best) if award["ties"] == "roll-off" else (best, set())

    def _finalists(self, places, running):
        merit = {n: (self.counts[n]["wins"], self.counts[n]["buncos"]) for n in running}
        return {n for n in running if sum(other > merit[n] for other in merit.values()) < places}

    def _played_off(self, award, tied):
        if len(tied) < 2:
            return tied, set()
        winners = tied & set(award.get("chosen", ()))
        return (winners, set()) if winners and tied <= set(award["among"]) else (set(), tied)

    def _best(self, category, running):
        counts = self.counts
        if category in MOST:
            return {n for n in self._top(running, MOST[category]) if counts[n][MOST[category]]}
        if category == "traveler":
            return running & {self.traveler}
        if category == "first-bunco":
            return set([c[2] for c in self.credits if c[3] == "bunco" and c[2] in running][:1])
        half = len(self.file["rounds"]) / 2
        regulars = {n for n in running if counts[n]["wins"] + counts[n]["losses"] >= half}
        if category == "fifty-fifty":
            return {n for n in regulars if counts[n]["wins"] == counts[n]["losses"]}
        return self._top(regulars, "points", min)

    def _top(self, names, column, pick=max):
        top = pick((self.counts[name][column] for name in names), default=0)
        return {name for name in names if self.counts[name][column] == top}

    @property
    def draws_may_wait(self):
        """For a choice of the host's, a late tap or a traveler that has gone home."""
        awards = zip(self.file["awards"], self.awards(), strict=True)
        unchosen = any(a["category"] == "custom" and not won for a, (won, _, _) in awards)
        playing = {n for t in self.file["rounds"][-1]["tables"] for n in t["seats"]}
        left = {
            g["name"] for g in self.file["guests"] if not g.get("playing", g["name"] in playing)
        }
        is_open = unchosen or "uncounted" in self.file or self.traveler in left
        return is_open and "ceremony_waits" in self.file

    def money(self):
        """The pot, and one winner's money for each award."""
        terms = {key: Fraction(value) for key, value in self.file.get("pot", {}).items()}
        paid = sum(guest["paid"] for guest in self.file["guests"])
        pot = max(terms["buy_in"] * paid - terms["held_back"], 0) if terms else 0
        step = terms.get("round_to", Fraction(1, 100))
        prizes = [award.get("prize", {}) for award in self.file["awards"]]
        worth = [
            Fraction(prize.get("amount", 0))
            + pot * Fraction(str(prize.get("percent", 0))) / 100 // step * step
            for prize in prizes
        ]
        rest = max(pot - sum(worth), 0)
        each = [
            Fraction(rest if "rest" in prize else value, len(winners)) // step * step
            if winners and prize and "gift" not in prize
            else None
            for prize, value, (winners, _, _) in zip(prizes, worth, self.awards(), strict=True)
        ]
        return pot, each


def check_results(file, results):
    referee = Referee(file)
    assert results["cards"] == referee.cards
    assert (results["finished"], results["traveler"]) == (referee.finished, referee.traveler)
    awards = referee.awards()
    assert [(set(a["winners"]), set(a["tied"])) for a in results["awards"]] == [
        (winners, tied) for winners, tied, _ in awards
    ]
    if referee.finished and not any(tied for _, tied, _ in awards) and not referee.draws_may_wait:
        prize_winners = {name for winners, _, _ in awards for name in winners}
        for award, (winners, _, running) in zip(file["awards"], awards, strict=True):
            if award["category"] == "draw":
                assert len(winners) == 1 or running <= prize_winners
    pot, each = referee.money()
    assert [a["each"] and Fraction(a["each"]) for a in results["awards"]] == each
    assert (results["pot"] is None) == ("pot" not in file)
    if results["pot"]:
        envelopes = sum(Fraction(a["each"] or 0) * len(a["winners"]) for a in results["awards"])
        assert (
            Fraction(results["pot"]["total"]) == pot == envelopes + Fraction(results["pot"]["left"])
        )


def check_seats(file, walked_out=()):
    """Nobody has two seats in a round, no pair is two ghosts, and no table is spare.

    `walked_out` has a round's number for each guest who left while it was in play. A table that
    has begun plays on without them.
    """
    for number, played in enumerate(file["rounds"], 1):
        names = [name for table in played["tables"] for name in table["seats"] if name]
        assert len(names) == len(set(names))
        seating = [table["seats"] for table in played["tables"]]
        singles = file["rules"]["format"] == "singles"
        if singles or not file["rules"].get("ghosts", True):
            assert [len(seats) for seats in seating] == sizes_for(len(names), singles)
            continue
        assert all(len(seats) == 4 and any(seats[0::2]) and any(seats[1::2]) for seats in seating)
        sat_down = len(names) + walked_out.count(number)
        assert ceil(len(names) / 4) <= len(seating) <= ceil(sat_down / 4)
