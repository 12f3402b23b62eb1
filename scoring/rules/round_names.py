"""What the room calls a round, once the host may have made it the last."""

from scoring.rules.night import Night

_THE_LAST = "The last round"


def rounds_tonight(night: Night) -> int:
    """Fewer than the rules give, where the host has cut the night short."""
    if not night.ended:
        return night.rules.round_count
    return max(night.length, night.announced.number if night.announced else 0)


def progress(night: Night, number: int) -> str:
    made_last = night.ended and night.announced and night.announced.number == number
    return _THE_LAST if made_last else night.rules.progress(number)


def round_name(night: Night, number: int) -> str:
    return f"{progress(night, number)}, rolling for {night.rules.target_of(number)}s"
