import errno
import io
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.evening import Evening

pytestmark = pytest.mark.django_db


def export(party, *flags):
    printed = io.StringIO()
    call_command("export_party", str(party.pk), *flags, stdout=printed)
    return printed.getvalue()


def test_an_export_written_to_a_file_is_the_printed_one_in_utf_8(tmp_path):
    party = Evening.of(["Zoë", "美咲", "Ann", "Bea"]).party
    assert export(party, "--output", str(tmp_path / "party.json")) == ""
    assert (tmp_path / "party.json").read_bytes() == export(party).encode()


def test_an_export_that_cannot_be_written_says_why(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*: No such file or directory"):
        export(Evening.of(4).party, "--output", str(tmp_path / "nowhere" / "party.json"))


def test_an_export_that_runs_out_of_room_leaves_the_older_file_untouched(tmp_path, monkeypatch):
    party, older = Evening.of(4).party, tmp_path / "party.json"
    older.write_text("Last month's")

    def with_no_room(path, *args, **kwargs):
        opened(path, *args, **kwargs).close()
        raise OSError(errno.ENOSPC, "No space left on device")

    opened = Path.open
    with monkeypatch.context() as disk:
        disk.setattr(Path, "open", with_no_room)
        with pytest.raises(CommandError, match="No space left"):
            export(party, "--output", str(older))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Last month's"]
    export(party, "--output", str(older))
    assert [path.read_text() for path in tmp_path.iterdir()] == [export(party)]
