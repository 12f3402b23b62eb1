import io
import json
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco_night.party_file.exporting import export_party
from bunco_night.party_file.importing import import_party
from bunco_night.party_file.reading import read_party_file
from bunco_night.play.arrivals import add_late_guests
from bunco_night.play.parties import change_rules
from scoring.services.corrections import settle_uncounted_tap
from scoring.services.results import reopen_table
from scoring.services.seats import set_playing
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.guests import remove_guest
from tests.bunco_night.party_file.full_party import FULL_PARTY, LEFT_OUT, changed, paths_in
from tests.evening import Evening, load
from tests.party_files import party_file

pytestmark = pytest.mark.django_db
PATHS = list(paths_in(FULL_PARTY))
TEXT = json.dumps(FULL_PARTY, ensure_ascii=False, indent=1)
ODD_VALUES = [
    *(LEFT_OUT, None, True, False, [], {}, [None], [[]]),
    *(0, 1, 2, -1, 9, 1.5, 1e300, 40_000, 2**31, 2**63, 10**30),
    *(
        "",
        " ",
        "Ann",
        "Fay",
        "bunco",
        "1",
        "NaN",
        "1e-999999",
        "1e999999",
        "\0",
        "\ud800",
        "x" * 81,
    ),
]


def survives_a_round_trip(party):
    exported = export_party(party)
    return export_party(load(exported)) == exported


def loads_whole_or_is_refused(data):
    try:
        checked = read_party_file(io.BytesIO(data))
    except Refusal as refusal:
        sentence = str(refusal)
    else:
        # Whatever the reader accepts must be stored: a refusal from here on fails the test.
        with transaction.atomic():
            party, _ = import_party(checked)
            assert len(Evening(party).results["cards"]) == len(checked.item.guests)
            assert survives_a_round_trip(party)
            transaction.set_rollback(True)
        return
    assert sentence.isprintable()
    assert 10 < len(sentence) < 600


@settings(max_examples=200)
@given(st.sampled_from(PATHS), st.sampled_from(ODD_VALUES))
def test_a_file_with_any_value_changed_loads_whole_or_is_refused_in_a_sentence(path, value):
    loads_whole_or_is_refused(json.dumps(changed(path, value)).encode())


@settings(max_examples=100)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=3))
def test_a_file_with_any_bytes_changed_loads_whole_or_is_refused_in_a_sentence(start, length, new):
    data = TEXT.encode()
    loads_whole_or_is_refused(data[:start] + new + data[start + length :])


def test_an_export_holds_everything_that_was_imported():
    exported = Evening(load(FULL_PARTY)).exported
    for path in PATHS:
        given, written = FULL_PARTY, exported
        for step in path:
            given, written = given[step], written[step]
        # A table with `finished` left out, for one, is written with more keys than it came with.
        assert written == given or isinstance(given, dict | list), path


def test_an_export_names_every_kind_and_no_secret_link():
    party = load(FULL_PARTY)
    text = export_party(party)

    assert json.loads(text)["rounds"][1]["entries"][0]["kind"] == "one"
    assert not [role for role in Role if party.token(role) in text]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_gives_the_same_party(encoding):
    party, _ = import_party(
        read_party_file(io.BytesIO(TEXT.replace("\n", "\r\n").encode(encoding)))
    )
    assert export_party(party) == export_party(load(FULL_PARTY))


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("date", "5 March 2027"),
        ("date", "2027/3/5"),
        ("date", "2027-03-05T19:00:00Z"),
        ("rules.movement", "Ladder"),
        ("rules.games", "1"),
        ("pot.buy_in", 6),
        ("awards.0.category", "Most Wins"),
        ("rounds.0.tables.0.seats.0", " ann "),
    ],
)
def test_another_spelling_gives_the_same_party(path, typed):
    assert export_party(load(changed(path, typed))) == export_party(load(FULL_PARTY))


def test_an_imported_late_undo_still_finds_its_entry():
    evening = Evening(load(FULL_PARTY))
    evening.do(settle_uncounted_tap, evening.party.uncounted_taps.last().key, count=True)
    assert evening.night.round(1).tally(1).totals == (21, 0)


def test_an_undone_entry_from_a_seat_that_is_gone_survives_a_round_trip():
    evening = Evening.of(3, rules={"format": "singles"})
    evening.undo(evening.tap("Cleo", "one"))
    evening.do(set_playing, evening.id("Cleo"), playing=False)

    assert evening.seating() == [["Ann", "Bea"]]
    assert survives_a_round_trip(evening.party)


def test_an_undone_entry_that_the_rules_now_exclude_survives_a_round_trip():
    evening = Evening.of(4, rules={"wipeout": True, "targets": [2]})
    evening.undo(evening.tap("Ann", "wipeout"))
    evening.do(change_rules, replace(evening.night.rules, wipeout=False))
    assert survives_a_round_trip(evening.party)


def test_a_party_exports_after_a_guest_in_its_withdrawn_seats_is_taken_off_the_list():
    evening = Evening.of(7)
    evening.play_round()
    evening.do(add_late_guests, ["Zoe"])
    evening.do(set_playing, evening.id("Zoe"), playing=True)
    evening.do(reopen_table, 1, 2)
    evening.do(remove_guest, evening.id("Zoe"))
    assert survives_a_round_trip(evening.party)


def test_a_party_with_no_guests_is_unseated_and_unfinished():
    evening = Evening(load(party_file(0, seated=False, ended=True)))
    assert (evening.results["finished"], evening.results["cards"]) == (False, {})
    assert survives_a_round_trip(evening.party)
