"""Drawings and figures, available in every template."""

import secrets
from decimal import Decimal
from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from awards.rules.prize_list import PrizeList
from scoring.rules.cards import LOST, NOT_SEATED, PLAYING, WON
from scoring.rules.round_names import rounds_tonight
from tables.rules.house_rules import HouseRules
from tables.rules.movement import SCHEMES, Movement, destination

register = template.Library()

# Pips by their cell in a three-by-three grid.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
MARKS = {WON: "won", LOST: "lost", NOT_SEATED: "out", PLAYING: "playing"}
DIAGRAM_TABLES = ("Head", "2", "3", "Last")


@register.simple_tag
@cache
def die(face: int, label: str = "") -> SafeString:
    cells = (divmod(int(cell), 3) for cell in PIPS[face])
    pips = format_html_join(
        "", '<circle cx="{}" cy="{}" r="9"/>', ((26 + 24 * x, 26 + 24 * y) for y, x in cells)
    )
    return format_html(
        '<svg class="die" viewBox="0 0 100 100" role="img" aria-label="{}">'
        '<rect x="3" y="3" width="94" height="94" rx="20"/>{}</svg>',
        f"{label} {face}".strip(),
        pips,
    )


@register.simple_tag
def qr_code(url: str) -> SafeString:
    # Imported late, since the first page has no code on it.
    import segno

    svg = segno.make_qr(url).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1))


@register.simple_tag
def once() -> SafeString:
    """In a form, makes a second copy of its request do nothing. Not for a part of a live page."""
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_hex(8))


@register.simple_tag
def money(prizes: PrizeList, amount: Decimal) -> str:
    return prizes.money(amount)


@register.simple_tag
def marks(card_marks: str, rules: HouseRules, round_count: int = 0) -> SafeString:
    """A card's rounds, with those still to come left blank."""
    padded = card_marks.ljust(round_count or rules.round_count)
    cells = "".join(_mark(n, rules.target_of(n), mark) for n, mark in enumerate(padded, 1))
    return mark_safe(f'<ol class="marks">{cells}</ol>')


register.filter(rounds_tonight)


@cache
def _mark(number: int, target: int, mark: str) -> str:
    word = MARKS.get(mark, "to come")
    return format_html(
        '<li class="{}"><span class="unseen">Round {}: {}</span>'
        '<small aria-hidden="true">{}s</small><b aria-hidden="true">{}</b></li>',
        MARKS.get(mark, "later"),
        number,
        word,
        target,
        mark,
    )


@register.inclusion_tag("movement_diagram.html")
def movement_diagram(movement: str) -> dict[str, Any]:
    """Winners' arrows arch over a row of four tables, and losers' run under it."""
    scheme, count = Movement(movement), len(DIAGRAM_TABLES)
    arrows = [
        _arrow(table, destination(scheme, table, won=won, table_count=count), won)
        for won in (True, False)
        for table in range(1, count + 1)
    ]
    tables = [(_middle(number), name) for number, name in enumerate(DIAGRAM_TABLES, 1)]
    return {"arrows": arrows, "tables": tables, "words": SCHEMES[scheme].in_words}


def _middle(table: int) -> int:
    return 24 + 62 * table


def _arrow(table: int, to: int, won: bool) -> dict[str, Any]:
    y, outward = (44, -1) if won else (76, 1)
    toward = -1 if to < table else 1
    start, end = _middle(table) + 8 * toward, _middle(to) - 8 * toward
    peak = y + outward * (24 + 12 * max(abs(to - table) - 1, 0))
    tip = f"M{end} {y}l-5 {9 * outward}h10z"
    line = f"M{start} {y}C{start} {peak} {end} {peak} {end} {y + 6 * outward}"
    return {"line": line, "tip": tip, "won": won}
