"""What a party file may hold, but is more likely to be a slip."""

import unicodedata
from collections.abc import Iterator, Sequence

from scoring.rules.round_play import RoundPlay

# Formatting marks, such as the zero-width space, and spaces.
UNSEEN = ("Cf", "Zs")


def unseen_names(names: Sequence[str]) -> Iterator[str]:
    for position, name in enumerate(names, 1):
        if all(unicodedata.category(letter) in UNSEEN for letter in name):
            yield f"Warning: guest {position} has an invisible name, which will look blank."


def winners_on_lower_totals(rounds: Sequence[RoundPlay]) -> Iterator[str]:
    for played in rounds:
        for tally in played.tallies:
            if not (tally.finish and tally.finish.winner and tally.finish.totals):
                continue
            totals = tally.finish.totals
            if tally.shape.outscored(tally.finish.winner, totals):
                theirs = min(totals[side - 1] for side in tally.sides if tally.won(side))
                highest = max(totals[side - 1] for side in tally.sides if not tally.won(side))
                yield (
                    f"Warning: in round {played.number}, the declared winner at table "
                    f"{tally.number} has the lower total, {theirs} to {highest}."
                )
