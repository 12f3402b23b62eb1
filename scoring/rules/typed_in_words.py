"""What a page says of a typed card that lies beside or over recorded rounds."""

from scoring.rules.night import Night
from scoring.rules.typed_cards import card_for
from tables.rules.seating import GuestId


def what_was_typed(night: Night, guest: GuestId) -> str:
    if guest not in night.typed or not night.begun:
        return ""
    covers = night.typed[guest].covers
    said = f"A typed card covers {covers.in_words if covers else 'the whole night'}"
    return ", ".join(filter(None, [said, what_it_overrides(night, guest)])) + "."


def what_it_overrides(night: Night, guest: GuestId) -> str:
    if not (typed := night.typed.get(guest)):
        return ""
    recorded = card_for(guest, (played for played in night.rounds if typed.holds(played.number)))
    figures = [f"{name.capitalize()} {had}" for name, had in typed.overrides(recorded).items()]
    if not figures:
        return ""
    return night.rules.words.say(f"in place of what was recorded: {', '.join(figures)}")
