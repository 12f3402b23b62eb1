import json
import re
from pathlib import Path

import pytest

from tests.evening import Evening, load

MANUAL = Path(__file__).parents[3] / "docs" / "commands.md"


@pytest.mark.django_db
def test_the_manuals_party_file_gives_the_manuals_results():
    file, results = re.findall(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert Evening(load(file)).results == json.loads(results)
