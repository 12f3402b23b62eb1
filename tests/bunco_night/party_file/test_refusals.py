import io
import json
import re

import pytest

from bunco_night.party_file.reading import read_party_file
from tables.rules.limits import MAX_PARTY_FILE_BYTES
from tests.bunco_night.party_file.full_party import FULL_PARTY, LEFT_OUT, changed
from tests.evening import Evening, load
from tests.party_files import party_file
from tests.stored import refused

pytestmark = pytest.mark.django_db
HEAD = "rounds.0.tables.0"
ENTRY = "rounds.0.entries.0"
DECLARED = "rounds.0.tables.1.declared"
POINT = {"table": 1, "seat": 1, "kind": "one"}

# What is changed, to what, and what the refusal must say.
FAULTS = [
    ("format", "bunco-night/2", "format: expected 'bunco-night/1', but the file has 'bunco-n"),
    ("format", LEFT_OUT, 'it has no "format"'),
    ("format", 1, "format: It needs text in quotation marks, but has 1."),
    ("name", LEFT_OUT, "The required key 'name' is missing"),
    ("name", " ", "name: A name cannot be empty"),
    ("guests", LEFT_OUT, "The required key 'guests' is missing"),
    ("date", "2027-02-30", "date: '2027-02-30' is not a date"),
    ("date", "2027-13-05", "date: '2027-13-05' is not a date"),
    ("date", "03/05/2027", "could be more than one day"),
    ("date", "3 5 27", "could be more than one day"),
    ("date", "March 2028", "could be more than one day"),
    ("date", "March 5", "could be more than one day"),
    ("date", "1/2027", "could be more than one day"),
    ("guests.1", "Bea", 'between { and }, but has "Bea" (at guests 2)'),
    ("pot.buy_in", "five", 'such as "5.00", but has "five" (at pot, buy_in)'),
    ("history.0.role", "chef", "It needs one of host"),
    ("date", "March", "could be more than one day"),
    ("group", "a\nb", "group: The name 'a\\nb' has a control character"),
    ("rules.games", 21, "games must be from 1 to 20, not 21"),
    ("rules.games", True, "rules, games: It needs a whole number, but has true."),
    ("rules.goal", 0, "goal must be from 1 to 200"),
    ("rules.mini_points", -1, "mini_points must be from 0 to 200"),
    ("rules.timer_seconds", 9, "timer_seconds must be from 10 to 3600"),
    ("rules.targets", [], "targets must list 1 to 12 faces"),
    ("rules.targets", [1] * 13, "targets must list 1 to 12 faces"),
    ("rules.targets", [1, 7], "each from 1 to 6"),
    ("rules.targets", [[]] * 50_000, "rules: this is far longer"),
    ("rules.targets", [1], "rounds: there are 2, but the games hold only 1"),
    ("rules.movement", "sideways", "rules, movement: 'sideways' is not one of drop-to-last"),
    ("rules.traveler", ["two"], "traveler can list only"),
    ("rules.jokers", True, "rules: 'jokers' is not a rule"),
    ("rules.format", "singles", "Round 1, table 1: Singles has no ghosts"),
    ("pot.buy_in", "-1", "pot: The buy_in must be whole cents"),
    ("pot.buy_in", "1.005", "pot: The buy_in must be whole cents"),
    ("pot.held_back", "NaN", "pot: The money held_back"),
    ("pot.round_to", "0", "pot: The round_to step"),
    ("guests.1.name", "ANN", "Guest 2: ANN is repeated"),
    ("guests.1.name", "Be\x07a", "Guest 2: The name 'Be\\x07a' has a control character"),
    ("guests.1.name", "B" * 81, "over the limit of 80 characters"),
    ("guests.1.payed", True, "The key 'payed' is unknown (at guests 2)"),
    ("awards.0.category", "best", "Award 1: 'best' is not one of most-buncos"),
    ("awards.0.ties", "duel", "Award 1: 'duel' is not one of share"),
    ("awards.0.chosen", ["Zed"], "Award 1: 'Zed' is an unknown guest"),
    ("awards.0.chosen", ["Ann", "ann"], "Award 1: A guest is repeated"),
    ("awards.3.chosen", ["Ann", "Bea"], "Award 4: A draw has one winner"),
    ("awards.0.prize", {"percent": 101}, "Award 1: A prize's percent must be from 0 to 100"),
    ("awards.0.prize", {"percent": 1, "gift": "Wine"}, "Award 1: A prize is exactly one of"),
    ("awards.0.prize", {"rest": True}, "Only one award can take the rest"),
    (f"{HEAD}.seats.0", "Zed", "Round 1, table 1: 'Zed' is an unknown guest"),
    (f"{HEAD}.seats.3", "Dee", "Round 1: Dee is in two seats"),
    (f"{HEAD}.seats.1", None, "Round 1, table 1: Two ghosts cannot be a pair"),
    (f"{HEAD}.seats.3", LEFT_OUT, "Round 1, table 1: A table has 4 seats, not 3"),
    (f"{HEAD}.finished", False, "Round 1, table 1: It is unfinished"),
    ("rounds.0.tables", [], "a list of at least 1, but has [] (at rounds 1, tables)"),
    ("rounds.0.entries", [], "Round 1, table 1: It is finished, but tied at 0 to 0"),
    (f"{ENTRY}.table", 3, "Round 1, entry 1: There is no table 3"),
    (f"{ENTRY}.table", 0, "Round 1, entry 1: There is no table 0"),
    (f"{ENTRY}.table", "head", "(at rounds 1, entries 1, table)"),
    (f"{ENTRY}.seat", 5, "Round 1, entry 1: There is no seat 5"),
    (f"{ENTRY}.kind", "wipeout", "Round 1, entry 1: These rules have no wipeout"),
    (f"{ENTRY}.kind", "straight", "Round 1, entry 1: These rules have no straight"),
    (f"{ENTRY}.kind", LEFT_OUT, "Round 1, entry 1: An entry needs a kind, dice or both"),
    (f"{ENTRY}.dice", [1, 2, 4], "Round 1, entry 1: The dice [1, 2, 4] are a one"),
    (f"{ENTRY}.dice", [1, 1, 7], "from 1 to 6, but has 7 (at rounds 1, entries 1, dice 3)"),
    (f"{ENTRY}.dice", [1, 1], "(at rounds 1, entries 1, dice)"),
    ("rounds.0.undone.0.seat", 9, "Round 1, undone entry 1: It needs a kind, and a seat"),
    (f"{DECLARED}.winner", 5, "Round 1, table 2: The declared winner, seat 5"),
    (f"{DECLARED}.totals", [21], "Round 1, table 2: Give 2 totals"),
    (f"{DECLARED}.totals", [-1, 21], "Round 1, table 2: Give 2 totals"),
    ("rounds.1.tables.0.declared", {"winner": 1}, "Round 2, table 1: Only a finished table"),
    ("handover.guest", "Zed", "handover: 'Zed' is an unknown guest"),
    ("history.0.at", "0001-01-01T00:00:00+10:00", "history 1: The year 1 cannot be right"),
    ("history.0.text", "\0", "history 1: The line has a control character"),
    ("guests", [{"name": f"G{n}"} for n in range(5001)], "5,001 guests is over the limit of 5,000"),
    ("awards", [{"category": "draw"}] * 101, "101 awards is over the limit of 100"),
    ("rounds.0.entries", [POINT] * 1001, "Round 1, table 1: 1,001 entries is over the limit"),
    ("rounds", FULL_PARTY["rounds"][:1] * 241, "there are 241, but the games hold 240 at most"),
]


@pytest.mark.parametrize(("path", "value", "cause"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_fault_is_refused_by_its_place_and_nothing_is_stored(path, value, cause):
    with refused(re.escape(cause)):
        load(changed(path, value))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON: it is empty"),
        (b"Ann\nBea", "not JSON"),
        (b'{\n"name": "x",\n"guests": [,]}', r"not JSON.*\(line 3"),
        (json.dumps(FULL_PARTY).encode()[:-20], "cut short"),
        (b"[]", "not a party file"),
        (b'"Name","Paid"\n"Ann","yes"', "not a party file.*If it is a guest list"),
        (b'{"notes": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"name": "Zo\0\0\0', "damaged"),
        (b'{"format": "bunco-night/1", "round": []}', "Did you mean 'rounds'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_that_is_no_party_file_is_refused_with_the_cause(data, cause):
    with refused(cause):
        read_party_file(io.BytesIO(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_names_are_read_however_the_file_was_saved(encoding):
    text = json.dumps(party_file(["Zoë", "Peña"]), ensure_ascii=False)
    assert read_party_file(io.BytesIO(text.encode(encoding))).guests.names == ["Zoë", "Peña"]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (changed(DECLARED, {"winner": 3, "totals": [5, 21]}), "table 2 has the lower total, 5 to"),
        (party_file(["Ann", "\u200b"]), "guest 2 has an invisible name"),
    ],
)
def test_a_likely_slip_is_accepted_with_a_warning(content, warning):
    (given,) = read_party_file(io.BytesIO(json.dumps(content).encode())).warnings
    assert warning in given


def test_a_file_over_100_mb_is_refused(tmp_path):
    with (tmp_path / "party.json").open("w+b") as file:
        file.truncate(MAX_PARTY_FILE_BYTES + 1)
        with refused("over the limit of 100 MB"):
            read_party_file(file)


def test_three_ones_cannot_be_a_wipeout_when_the_target_is_one():
    content = changed(f"{ENTRY}.kind", "wipeout", changed("rules.wipeout", True))
    with refused("no wipeout when the target is 1"):
        load(content)


@pytest.mark.parametrize(
    ("seats", "cause"),
    [(["Ann"], "at least 2 guests"), (["Ann", "Bea", None], "Singles has no ghosts")],
)
def test_a_singles_table_needs_two_guests_and_no_ghost(seats, cause):
    with refused(f"Round 1, table 1: .*{cause}"):
        load(party_file(3, rules={"format": "singles"}, rounds=[{"tables": [{"seats": seats}]}]))


def test_a_file_at_every_limit_loads():
    content = party_file(["N" * 80, "Bea"], awards=[{"category": "draw"}] * 100)
    content["guests"] += [{"name": f"Guest {number}"} for number in range(4998)]
    content["rounds"][0]["entries"] = [POINT] * 1000
    evening = Evening(load(content))

    assert len(evening.night.guests) == 5000
    assert evening.party.awards.count() == 100
    assert evening.totals() == (1000, 0)
