"""Who took each award on each of a season's nights, and how often. An award is its title."""

from collections import Counter, defaultdict

from awards.rules.season import Season, SeasonNight, Standing
from tables.rules.names import listed, search_key

Counts = list[tuple[str, int]]


def prizes_of(standing: Standing) -> Counts:
    return _most_first(Counter(title for _, each in standing.played for title in each.titles))


def prize_counts(season: Season) -> list[tuple[str, Counts]]:
    """Each award with its winners, the most frequent first."""
    winners: dict[str, Counter[str]] = defaultdict(Counter)
    for night in season.nights:
        for title, names in _winners(season, night).items():
            winners[title].update(names)
    return [(title, _most_first(winners[title])) for title in sorted(winners, key=search_key)]


def prizes_on(season: Season, night: SeasonNight) -> list[tuple[str, str]]:
    winners = _winners(season, night)
    return [(title, listed(winners[title])) for title in sorted(winners, key=search_key)]


def _winners(season: Season, night: SeasonNight) -> dict[str, list[str]]:
    winners = defaultdict(list)
    for standing in season.standings:
        if outcome := night.outcomes.get(standing.person.id):
            for title in outcome.titles:
                winners[title].append(standing.person.name)
    return winners


def _most_first(counts: Counter[str]) -> Counts:
    return sorted(counts.items(), key=lambda each: (-each[1], search_key(each[0])))
