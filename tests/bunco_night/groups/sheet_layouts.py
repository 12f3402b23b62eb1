"""A keeper with a random year of results and random habits, and each way to lay them out."""

import csv
import io
from datetime import date
from itertools import chain

from scoring.rules.typed_cards import TypedCard
from tests.workbooks import workbook

NAMES = ["Ann", "April", "Bea Cole", "Jan", "June", "Max", "May Lee", "Nan", "O'Neil", "Zoë"]
DAYS = ["{:%Y-%m-%d}", "{:%B %d, %Y}", "{:%d %b %y}", "{:%m-%d-%y}", "{:%a %b %d}", "{:%d.%m.%Y}"]
MONTHS = ["{:%b %Y}", "{:%B}", "{:%Y-%m}", "{:%b-%y}"]
HEADINGS = [["Wins", "Losses", "Buncos"], ["W", "L", "B"], ["Won", "Lost", "# of Bunkos"]]


class Keeper:
    def __init__(self, rng):
        self.rng, self.year, self.rounds = rng, rng.randint(1995, 2024), rng.choice([12, 18, 24])
        self.spelling, self.name = rng.choice(DAYS + MONTHS), rng.choice(["Name", "Player"])
        self.title = [f"{rng.choice(['Maple Street Bunco', 'Bunco', 'Results'])} {self.year}"]
        self.absent = rng.choice(["", "absent", "-", "DNP"])
        self.has_totals, self.has_ghost = rng.random() < 0.5, rng.random() < 0.5
        self.style = rng.choice(["columns", "record", "no losses"])
        wins, losses, buncos = rng.choice(HEADINGS)
        self.headings = {
            "columns": [wins, losses, buncos],
            "record": [rng.choice(["Record", "W-L"]), buncos],
            "no losses": [wins, buncos],
        }[self.style]
        self.title[0] += f" ({self.rounds} rounds)" * (self.style == "no losses")
        self.season = {
            date(self.year, month, 1 if self.spelling in MONTHS else rng.randint(13, 28)): {
                name: self._card() for name in rng.sample(NAMES, 8)
            }
            for month in sorted(rng.sample(range(1, 13), rng.randint(2, 6)))
        }

    def _card(self):
        wins = self.rng.randint(0, self.rounds)
        return TypedCard(wins, self.rounds - wins, self.rng.randint(0, 4))

    @property
    def names(self):
        return [*NAMES, *["Ghost"] * self.has_ghost, *["Total"] * self.has_totals]

    def day(self, day):
        return self.spelling.format(day)

    def cells(self, day, name):
        card = self.season[day].get(name) if name in NAMES else self._card()
        if card is None:
            return [self.absent, *[""] * (len(self.headings) - 1)]
        record = [f"{card.wins}-{card.losses}"]
        first = {"columns": [card.wins, card.losses], "record": record, "no losses": [card.wins]}
        return [*first[self.style], card.buncos]

    def rows(self, day):
        return [[name, *self.cells(day, name)] for name in self.names]

    def saved(self, tabs):
        if len(tabs) > 1 or self.rng.random() < 0.3:
            return workbook(**tabs)
        text = io.StringIO()
        csv.writer(text, delimiter=self.rng.choice(",;\t")).writerows(*tabs.values())
        return text.getvalue().encode()


def a_row_for_each_card(keeper):
    rows = [keeper.title, ["Date", keeper.name, *keeper.headings]]
    for day in keeper.season:
        rows += [["" if n else keeper.day(day), *row] for n, row in enumerate(keeper.rows(day))]
    return {"Results": rows}


def a_tab_for_each_night(keeper):
    top = [keeper.title, [keeper.name, *keeper.headings]]
    return {keeper.day(day): top + keeper.rows(day) for day in keeper.season}


def a_block_for_each_night(keeper):
    rows = [keeper.title]
    for day in keeper.season:
        title = f"{keeper.day(day)} at {keeper.rng.choice(NAMES)}'s"
        rows += [[], [title], [keeper.name, *keeper.headings], *keeper.rows(day)]
    return {"Results": rows}


def blocks_under_one_header(keeper):
    rows = [keeper.title, [keeper.name, *keeper.headings]]
    for day in keeper.season:
        rows += [[keeper.day(day)], *keeper.rows(day)]
    return {"Results": rows}


def blocks_side_by_side(keeper):
    gap, header = [""] * len(keeper.headings), [keeper.name, *keeper.headings]
    blocks = [[[keeper.day(day), *gap], header, *keeper.rows(day)] for day in keeper.season]
    return {"Results": [keeper.title, *([*chain(*row)] for row in zip(*blocks, strict=True))]}


def nights_across_the_top(keeper):
    gap = [""] * (len(keeper.headings) - 1)
    dates = [cell for day in keeper.season for cell in [keeper.day(day), *gap]]
    top = [[keeper.name, *dates], ["", *keeper.headings * len(keeper.season)]]
    return {"Results": [keeper.title, *top, *_wide(keeper)]}


def a_date_in_each_heading(keeper):
    headings = [f"{keeper.day(day)} {each}" for day in keeper.season for each in keeper.headings]
    return {"Results": [keeper.title, [keeper.name, *headings], *_wide(keeper)]}


def a_tab_for_each_figure(keeper):
    names = {"columns": ["Wins", "Losses"], "record": ["Results"], "no losses": ["Wins"]}
    top = [keeper.title, [keeper.name, *map(keeper.day, keeper.season)]]
    tabs = [*names[keeper.style], "Buncos"]
    return {
        tab: top + [[row[0], *row[n :: len(tabs)]] for row in _wide(keeper)]
        for n, tab in enumerate(tabs, 1)
    }


def _wide(keeper):
    return [
        [name, *(cell for day in keeper.season for cell in keeper.cells(day, name))]
        for name in keeper.names
    ]


LAYOUTS = [
    a_row_for_each_card,
    a_tab_for_each_night,
    a_block_for_each_night,
    blocks_under_one_header,
    blocks_side_by_side,
    nights_across_the_top,
    a_date_in_each_heading,
    a_tab_for_each_figure,
]
