import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.outside_a_write import bypasses
from tests.stale_nights import stale_nights

# At Python's default, a tenth of the tests' time goes on looking for garbage.
gc.set_threshold(50_000, 20, 20)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def every_change_is_a_write():
    with bypasses() as found:
        yield found
    assert found == [], "Mark the service @writes"


@pytest.fixture(autouse=True)
def no_night_goes_stale():
    with stale_nights() as found:
        yield found
    assert found == [], "A write changed more than it told its readers"
