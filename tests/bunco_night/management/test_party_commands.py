"""rehearse, import_party, export_party, results and links."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tables.models import Party
from tests.party_files import CASES, party_file
from tests.real_server import RealServer
from tests.stored import refused

pytestmark = pytest.mark.django_db
SHORT = '{"targets": [6, 1]}'


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "party.json").write_text(json.dumps(content))
        return tmp_path / "party.json"

    return save


def test_the_commands_work_on_an_empty_data_folder(tmp_path):
    program = RealServer(tmp_path)
    rehearsal = program.run("rehearse", "--seed", 1, "--rules", SHORT)
    assert (rehearsal.returncode, rehearsal.stdout) == (0, "1\n")
    assert rehearsal.stderr == "Playing round 1 of 2\nPlaying round 2 of 2\n"

    # Another process, with other ids and other hashes, plays the same night.
    here = run("rehearse", "--seed", 1, "--rules", SHORT).strip()
    assert program.output("export_party", 1) == run("export_party", here)

    refusal = program.run("results", 2)
    assert (refusal.returncode, refusal.stdout) == (1, "")
    assert refusal.stderr == "CommandError: There is no party with the id 2.\n"


@pytest.mark.parametrize("rules", [{}, {"format": "singles"}, {"bell": "timer"}])
def test_the_same_seed_gives_the_same_night_and_another_seed_another(rules):
    flags = ("--guests", 7, "--rules", json.dumps(rules | {"targets": [1, 2]}))
    first, again, other = (
        run("export_party", run("rehearse", "--seed", seed, *flags).strip()) for seed in (0, 0, 1)
    )
    assert first == again != other


def test_a_rehearsal_is_twelve_guests_for_six_rounds_with_its_awards_shown_and_no_owner():
    party = Party.objects.get(pk=run("rehearse"))
    assert (party.guests.count(), party.rounds.count()) == (12, 6)
    assert (party.finished, party.owner) == (True, None)
    assert party.awards_revealed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("rehearse", "--guests", 1), "at least 2 guests"),
        (("rehearse", "--guests", 5001), "over the limit of 5,000"),
        (("rehearse", "--guests", "many"), "--guests: invalid int value"),
        (("rehearse", "--rules", "games=2"), "The rules must be JSON"),
        (("rehearse", "--rules", "[]"), "The rules must be JSON"),
        (("rehearse", "--rules", '{"games": 0}'), "games must be from 1 to 20"),
        (("rehearse", "--rules", '{"bells": "timer"}'), "'bells' is not a rule"),
        (("import_party", "no-such-file.json"), "Cannot read no-such-file.json: No such file"),
        (("import_party", CASES), "Cannot read .*cases"),
        (("import_party", CASES / "a-round-still-in-play.expected.json"), "not a party file"),
        (("export_party", 0), "no party with the id 0"),
        (("results", "March"), "no party with the id March"),
        (("links", "9" * 30), "no party with the id 999"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(arguments, cause):
    with refused(cause, CommandError):
        run(*arguments)


def test_results_as_json_have_the_promised_shape():
    party = run("import_party", CASES / "house-pot-with-ties.json").strip()
    results = json.loads(run("results", party, "--json"))
    expected = json.loads((CASES / "house-pot-with-ties.expected.json").read_text())

    assert results.keys() == {*expected, "money"}
    assert (results["cards"], results["pot"]) == (expected["cards"], expected["pot"])
    assert results["awards"][0].keys() >= {"category", "winners", "tied", "each"}


def test_results_as_tables_show_names_whole_and_as_typed(saved):
    names = [
        "[bold]Ann",
        ":smile:",
        "王芳",
        "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh",
    ]
    content = party_file(names, ended=True)
    content["rounds"][0]["tables"][0] |= {"finished": True, "declared": {"winner": 2}}
    shown = run("results", run("import_party", saved(content)).strip())

    assert all(name in shown for name in names[:3])
    assert "Biggest Loser" in shown
    assert "…" not in shown


def test_links_open_their_pages_even_once_the_party_is_finished(client, settings):
    settings.PUBLIC_URL = "http://testserver"
    party = run("rehearse", "--rules", SHORT).strip()
    links = json.loads(run("links", party, "--json"))
    urls = [links["host"], links["guests"], links["board"], *links["tables"]]

    assert len(set(urls)) == 6
    assert all(url.startswith("http://testserver/") for url in urls)
    assert [client.get(url).status_code for url in urls] == [200] * 6
    assert f"Third table: {links['tables'][2]}\n" in run("links", party)


def test_importing_a_night_that_its_group_already_has_gives_a_warning(saved, capsys):
    file = saved(party_file(4, group="Maple Street", date="2027-03-05"))
    first = run("import_party", file)
    assert "already has" not in capsys.readouterr().err

    assert run("import_party", file) != first
    assert "Maple Street already has March Bunco" in capsys.readouterr().err
    assert Party.objects.get(pk=first).group.members.count() == 4
