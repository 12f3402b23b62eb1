import json

import pytest

from bunco_night.party_file.exporting import export_party
from tests.evening import Evening, load
from tests.party_files import CASES

pytestmark = pytest.mark.django_db
NAMES = sorted(path.name.removesuffix(".expected.json") for path in CASES.glob("*.expected.json"))


@pytest.mark.parametrize("name", NAMES)
def test_a_case_gives_its_expected_results(name):
    results = Evening(load((CASES / f"{name}.json").read_text())).results
    expected = json.loads((CASES / f"{name}.expected.json").read_text())

    for key in ("finished", "cards", "traveler", "pot"):
        assert results[key] == expected[key]
    for award, wanted in zip(results["awards"], expected["awards"], strict=True):
        assert (award["category"], award["each"]) == (wanted["category"], wanted["each"])
        assert sorted(award["tied"]) == sorted(wanted["tied"])
        if "one_of" in wanted:
            assert award["winners"] in [[name] for name in wanted["one_of"]]
        else:
            assert sorted(award["winners"]) == sorted(wanted["winners"])


@pytest.mark.parametrize("name", NAMES)
def test_a_case_exports_the_same_after_a_round_trip(name):
    exported = export_party(load((CASES / f"{name}.json").read_text()))
    assert export_party(load(exported)) == exported
