"""House rules as a host would say them, for the admin's choices and the How we play sheet."""

from scoring.rules.rolls import points_by_kind
from tables.rules.house_rules import HouseRules
from tables.rules.movement import SCHEMES
from tables.rules.names import counted, listed
from tables.rules.onward import onward
from tables.rules.options import AfterBell, BellRule, Format, GhostCredit, Kind, Partners, Scoring

FORMATS = {
    Format.PAIRS: "In pairs, at tables of four. Your partner sits opposite you.",
    Format.SINGLES: "Singles: everyone plays for themselves. Up to 8 share one table.",
}
GHOSTS = {
    True: "Ghosts fill the empty seats.",
    False: "No ghosts. The last table seats three, five or six, who play for themselves.",
}
BELLS = {
    BellRule.HEAD_PAIR: "a side at the head table reaches {goal}",
    BellRule.HEAD_PAIR_OR_BUNCO: "a side at the head table reaches {goal}, "
    "or anybody at any table rolls a Bunco",
    BellRule.HEAD_PLAYER: "one player at the head table reaches {goal} with their own rolls",
    BellRule.ANY_TABLE: "a side at any table reaches {goal}",
    BellRule.TIMER: "the clock runs out",
}
AFTER_BELL = {
    AfterBell.FINISH_TURN: "Whoever has the dice finishes their turn, and it counts.",
    AfterBell.STOP: "Everyone stops at once.",
    AfterBell.EVERYONE: "Play on until everyone at your table has had a turn this round.",
}
PARTNERS = {
    Partners.CHANGE: "Everyone gets a new partner every round.",
    Partners.HEAD_TABLE_KEEPS: "Pairs at the head table stay together. Everyone else changes.",
    Partners.FIXED: "You keep your partner all night.",
}
GHOST_CREDITS = {
    GhostCredit.BUNCOS: "The ghost's Buncos go on its partner's card.",
    GhostCredit.ALL: "The ghost's Buncos, Minis and other special rolls go to its partner.",
    GhostCredit.NONE: "The ghost's Buncos and Minis go on nobody's card.",
}
KEEPING_SCORE = {
    Scoring.ROLLS: "One player at each table keeps score on a phone: tap each scoring roll beside "
    "its roller's name, and Finish after the bell.",
    Scoring.WINNERS: "Keep the tally with a pencil. Tap each Bunco, and after the bell, who won.",
    Scoring.CARDS: "Mark each win, loss and Bunco on your own card, and add them up at the end.",
}
_WITHOUT_PHONES = KEEPING_SCORE | {
    Scoring.ROLLS: "At the screen, tap each scoring roll beside its roller's name, and Finish "
    "after the bell.",
}
ROLLS = {
    Kind.BUNCO: "a Bunco",
    Kind.MINI: "a Mini",
    Kind.STRAIGHT: "a straight (1-2-3)",
    Kind.WIPEOUT: "a wipeout (1-1-1)",
}


def scoring_table(rules: HouseRules) -> list[tuple[tuple[int, ...], str, str]]:
    """Example dice for a target of 4, with what they are called and what they score."""
    points = points_by_kind(rules, 4)
    ends = ", and your turn ends" if rules.mini_ends_turn else ""
    rows = {
        Kind.ONE: ((4, 2, 6), "One of the target", counted(1, "point")),
        Kind.TWO: ((4, 4, 1), "Two of the target", counted(rules.two_points, "point")),
        Kind.BUNCO: ((4, 4, 4), "Three of it: shout Bunco!", counted(rules.bunco_points, "point")),
        Kind.MINI: (
            (2, 2, 2),
            "Three of another: a Mini",
            counted(rules.mini_points, "point") + ends,
        ),
        Kind.WIPEOUT: (
            (1, 1, 1),
            "A wipeout, unless the target is 1",
            "Your side goes back to 0, and your turn ends",
        ),
        Kind.STRAIGHT: (
            (1, 2, 3),
            "A straight: take the traveler",
            "1 point if the target is in it; if not, your turn ends",
        ),
        Kind.MISS: ((1, 5, 6), "Anything else", "Pass the dice to your left"),
    }
    return [
        (dice, rules.words.say(name), worth)
        for kind, (dice, name, worth) in rows.items()
        if kind in points
    ]


def the_aim(rules: HouseRules) -> list[str]:
    targets = listed([str(face) for face in rules.targets], most=len(rules.targets))
    first = "The first roller is picked at random" if rules.singles else "Seat 1 rolls first"
    games = rules.words.say(counted(rules.games, "game"))
    return [
        FORMATS[rules.format],
        f"We play {games} of {counted(len(rules.targets), 'round')}. "
        f"Each round has a target number: {targets}.",
        f"{first}. Roll three dice, and keep rolling as long as you score.",
    ]


def _the_clock(rules: HouseRules) -> list[str]:
    play, change = (f"{n // 60}:{n % 60:02}" for n in (rules.timer_seconds, rules.change_seconds))
    if rules.runs_itself:
        return [
            f"Each round has {play} on the clock. After the bell you have {change} to mark your "
            "card and change tables, and then the next round starts by itself."
        ]
    return [f"The host starts the clock, at {play}."] if rules.timed else []


def the_rest(rules: HouseRules, table_count: int = 1) -> dict[str, list[str]]:
    bell = BELLS[rules.bell].format(goal=counted(rules.goal, "point"))
    sections = {
        "The bell": [
            *_the_clock(rules),
            f"Keep playing until the bell. It rings when {bell}.",
            AFTER_BELL[rules.after_bell],
            "The higher total wins the round. In a tie, everyone takes one more turn.",
        ]
    }
    if not rules.singles or table_count > 1:
        sections["Moving"] = [SCHEMES[rules.movement].in_words]
        sections["Moving"] += [] if rules.singles else [PARTNERS[rules.partners]]
        if rules.section_tables:
            sections["Moving"].append(
                f"The room is in sections of {rules.section_tables} tables, and you move only "
                "within yours. Its first table counts as its head table. One bell rings for all."
            )
        sections |= _uneven_numbers(rules, table_count)
    if rules.traveler:
        rolls = " or ".join(ROLLS[kind] for kind in rules.traveler)
        how = rules.words.say(f"Roll {rolls} and it is yours, until somebody else does.")
        sections[rules.words.say("The traveler")] = [how]
    if rules.other_rules.strip():
        sections["Our other rules"] = [rules.other_rules.strip()]
    return sections


def _uneven_numbers(rules: HouseRules, table_count: int) -> dict[str, list[str]]:
    if rules.has_ghosts:
        ghost = "An empty seat is a ghost. Its partner rolls for it, and its points count."
        return {"Ghosts": [ghost, rules.words.say(GHOST_CREDITS[rules.ghost_credit])]}
    if table_count == 1:
        alone = "Four play in pairs. Any other number play for themselves, and the top total wins."
        return {"No ghosts": [alone]}
    lines = [
        "The top two at each table win. The last may seat three, five or six."
        if rules.singles
        else "At a last table of three, five or six, everyone plays for themselves, the first "
        "roller is picked at random, and the top two win.",
        "Only a tie for second is rolled off.",
        "The odds of a win differ there: 2 in 3, 2 in 5 or 1 in 3, against 1 in 2 at a four.",
    ]
    if onward(rules, table=2, table_count=2, seat_count=5).some_losers_stay:
        lines.append(
            "The two losers who have been there longest move. Of three, the loser goes with the "
            "winner who has been there longer."
        )
    return {"Several tables" if rules.singles else "No ghosts": lines}


def keeping_score(rules: HouseRules, *, phones: bool = True) -> str:
    return (KEEPING_SCORE if phones else _WITHOUT_PHONES)[rules.scoring]


def prize_rule(rules: HouseRules) -> str:
    return "One prize each: a winner is skipped for later awards." if rules.one_prize_each else ""
