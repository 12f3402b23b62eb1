"""A timed night on paper that runs itself: play, the bell, time to change tables, and so on."""

from scoring.rules.night import Night


def seconds_to_change(night: Night) -> int:
    """From this round's bell to the next round. 0 where no round follows by itself."""
    played = night.announced
    follows = played and not night.ended and played.number < night.rules.round_count
    return night.rules.change_seconds if follows and night.rules.runs_itself else 0


def changing_tables(night: Night) -> bool:
    """The bell has rung, and the round's clock now counts down to the next."""
    return bool(night.announced and night.announced.bell and seconds_to_change(night))


def seconds_after_this_clock(night: Night) -> int:
    """Until the last bell, not counting a break. Before the first round, the whole night."""
    rules, played = night.rules, night.announced
    each = rules.change_seconds + rules.timer_seconds
    if played is None:
        return each * rules.round_count - rules.change_seconds
    rounds = 0 if night.ended else rules.round_count - played.number
    return each * rounds - (rules.change_seconds if changing_tables(night) else 0)


def seconds_on_the_clock(night: Night) -> int:
    """What it shows, or would start from."""
    played = night.announced
    if played is None or (played.bell and not changing_tables(night)):
        return 0
    full = seconds_to_change(night) if played.bell else night.rules.timer_seconds
    return (played.countdown and played.countdown.seconds_left) or full
