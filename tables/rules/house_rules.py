from dataclasses import dataclass, fields

from tables.rules.movement import Movement
from tables.rules.options import (
    NOTABLE_KINDS,
    AfterBell,
    BellRule,
    Format,
    GhostCredit,
    Kind,
    Partners,
    Scoring,
)
from tables.rules.refusal import Refusal
from tables.rules.shapes import PAIRS, Shape
from tables.rules.words import USUAL_WORDS, Words, check_other_rules, check_word

FACES = range(1, 7)
MAX_TARGETS = 12
RANGES = {
    "games": (1, 20),
    "goal": (1, 200),
    "bunco_points": (0, 200),
    "mini_points": (0, 200),
    "two_points": (0, 200),
    "timer_seconds": (10, 3600),
    "section_tables": (0, 50),
    "change_seconds": (0, 3600),
}
# These are 0 for none, or else at least this much.
LEAST_IF_ANY = {"section_tables": ("no sections", 2), "change_seconds": ("no countdown", 10)}


@dataclass(frozen=True)
class HouseRules:
    """How one party plays. The defaults are the commonest choice on published rule sheets."""

    games: int = 1
    targets: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    format: Format = Format.PAIRS
    goal: int = 21
    bunco_points: int = 21
    mini_points: int = 5
    two_points: int = 2
    mini_ends_turn: bool = False
    wipeout: bool = False
    bell: BellRule = BellRule.HEAD_PAIR
    timer_seconds: int = 180
    after_bell: AfterBell = AfterBell.FINISH_TURN
    movement: Movement = Movement.DROP_TO_LAST
    partners: Partners = Partners.CHANGE
    ghost_credit: GhostCredit = GhostCredit.BUNCOS
    traveler: tuple[Kind, ...] = (Kind.BUNCO,)
    one_prize_each: bool = False
    scoring: Scoring = Scoring.ROLLS
    section_tables: int = 0
    mini_word: str = USUAL_WORDS.mini
    traveler_word: str = USUAL_WORDS.traveler
    game_word: str = USUAL_WORDS.game
    other_rules: str = ""
    ghosts: bool = True
    change_seconds: int = 0

    def __post_init__(self) -> None:
        for option, (none, least) in LEAST_IF_ANY.items():
            value, most = getattr(self, option), RANGES[option][1]
            if value and not least <= value <= most:
                raise Refusal(
                    f"The rule {option} must be 0 for {none}, or from {least} to {most}, "
                    f"not {value}."
                )
        for option, (least, most) in RANGES.items():
            if not least <= (value := getattr(self, option)) <= most:
                raise Refusal(f"The rule {option} must be from {least} to {most}, not {value}.")
        if not 1 <= len(self.targets) <= MAX_TARGETS or not set(self.targets) <= set(FACES):
            raise Refusal(f"The rule targets must list 1 to {MAX_TARGETS} faces, each from 1 to 6.")
        if not set(self.traveler) <= set(NOTABLE_KINDS):
            raise Refusal(f"The rule traveler can list only {', '.join(NOTABLE_KINDS)}.")
        for usual, word in self.words._asdict().items():
            check_word(f"{usual}_word", word)
        check_other_rules(self.other_rules)

    @property
    def words(self) -> Words:
        return Words(self.mini_word, self.traveler_word, self.game_word)

    @property
    def singles(self) -> bool:
        return self.format is Format.SINGLES

    @property
    def has_ghosts(self) -> bool:
        """Whether the next seating fills its tables with them."""
        return self.ghosts and not self.singles

    @property
    def timed(self) -> bool:
        return self.bell is BellRule.TIMER

    @property
    def runs_itself(self) -> bool:
        """The clock calls each round, as well as ringing it off."""
        return self.timed and self.on_paper and self.change_seconds > 0

    @property
    def every_roll(self) -> bool:
        return self.scoring is Scoring.ROLLS

    @property
    def on_paper(self) -> bool:
        return self.scoring is Scoring.CARDS

    @property
    def round_count(self) -> int:
        return self.games * len(self.targets)

    def target_of(self, round_number: int) -> int:
        return self.targets[(round_number - 1) % len(self.targets)]

    def game_of(self, round_number: int) -> int:
        return (round_number - 1) // len(self.targets) + 1

    def progress(self, round_number: int) -> str:
        """A night of one game has no other to tell it from, so it counts its rounds."""
        if self.games == 1:
            return f"Round {round_number} of {self.round_count}"
        return self.words.say(f"Game {self.game_of(round_number)}")

    def round_name(self, round_number: int) -> str:
        """As the room says it: "Game 3, rolling for 1s"."""
        return f"{self.progress(round_number)}, rolling for {self.target_of(round_number)}s"

    def shape(self, seat_count: int, *, only_table: bool = True) -> Shape:
        if seat_count == PAIRS.seat_count and not self.singles:
            return PAIRS
        return Shape(seat_count, seat_count, 1 if only_table else 2)

    # The last three are for other programs. The product asks each table's own shape.
    def side_of(self, seat: int) -> int:
        return self.shape(max(seat, PAIRS.seat_count)).side_of(seat)

    def seats_of(self, side: int) -> tuple[int, ...]:
        return self.shape(max(side, PAIRS.seat_count)).seats_of(side)

    def sides(self, seat_count: int) -> range:
        return self.shape(seat_count).sides


OPTIONS = tuple(option.name for option in fields(HouseRules))
