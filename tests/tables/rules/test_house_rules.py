import pytest

from tables.rules.house_rules import HouseRules
from tables.rules.options import Kind
from tables.rules.refusal import Refusal

BOUNDS = [
    ("games", 1, 20),
    ("goal", 1, 200),
    ("bunco_points", 0, 200),
    ("mini_points", 0, 200),
    ("two_points", 0, 200),
    ("timer_seconds", 10, 3600),
]


@pytest.mark.parametrize(("option", "least", "most"), BOUNDS)
def test_a_number_is_allowed_up_to_its_bounds_and_refused_by_name_beyond(option, least, most):
    for allowed in (least, most):
        assert getattr(HouseRules(**{option: allowed}), option) == allowed
    for refused in (least - 1, most + 1):
        with pytest.raises(Refusal, match=f"{option} must be from {least} to {most}"):
            HouseRules(**{option: refused})


@pytest.mark.parametrize("targets", [(), (0,), (7,), (1,) * 13])
def test_targets_are_one_to_twelve_faces(targets):
    with pytest.raises(Refusal, match="targets"):
        HouseRules(targets=targets)


def test_an_ordinary_roll_cannot_move_the_traveler():
    with pytest.raises(Refusal, match="traveler"):
        HouseRules(traveler=(Kind.TWO,))


def test_each_game_passes_through_the_targets_again():
    rules = HouseRules(games=2, targets=(2, 4, 6))
    assert [rules.target_of(n) for n in range(1, rules.round_count + 1)] == [2, 4, 6, 2, 4, 6]
