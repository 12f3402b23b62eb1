"""Changing a name throughout a party's history."""

from collections.abc import Collection, Sequence

from tables.models import Change, Party
from tables.rules.history import earlier_names, in_words
from tables.rules.members import with_name_changed
from tables.rules.roles import Role
from tables.services.writing import writes


@writes
def note(party: Party, text: str, role: Role = Role.HOST) -> str:
    """Add a line that has only words, for other programs. Services use `record`."""
    Change.objects.create(party=party, role=role, text=text)
    return text


@writes
def rename_in_history(
    party: Party, names: Collection[str], new: str, others: Sequence[str]
) -> None:
    renamed = rename_in_lines(list(party.changes.all()), names, new, others)
    Change.objects.bulk_update(renamed, ["happened", "text"], batch_size=200)


def rename_in_lines(
    history: Sequence[Change], names: Collection[str], new: str, others: Sequence[str]
) -> list[Change]:
    """`names` are one person's. Returns the lines that have changed, unsaved."""
    names, renamed = set(names), []
    # Newest first, to learn each spelling that was corrected.
    for line in reversed(history):
        names |= {old for name in names for old in _corrected(line, name)}
        before = line.text, line.happenings
        if line.happened:
            line.happened = [each.renaming(names, new) for each in line.happenings]
            line.text = in_words(line.happenings)
        elif names:
            line.text = with_name_changed(line.text, names, new, others)
        if (line.text, line.happenings) != before:
            renamed.append(line)
    return renamed


def _corrected(line: Change, name: str) -> list[str]:
    if line.happened:
        return earlier_names(name, line.happenings)
    # Version 1.0 stored only the sentence.
    before, after = "Renamed ", f" to {name}."
    renames = line.text.startswith(before) and line.text.endswith(after)
    return [line.text[len(before) : -len(after)]] if renames else []
