"""One guard stands on every page, so one button of each kind is tapped twice."""

from itertools import cycle
from typing import NamedTuple

import pytest

from tests.browser.button_finder import BUTTONS, fresh_page, kinds_of_button
from tests.browser.steps import SECONDS_SHIELDED, double_tap
from tests.real_server import RealServer

pytestmark = pytest.mark.slow
GAPS = (0.1, 0.6, 0.2, 0.35, 0.1, 0.5)
# Fewer would mean that the search is broken.
FEWEST_THAT_WRITE = 6
WITHIN_REACH = """button => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    const dialog = button.closest("dialog");
    if (dialog) document.querySelector(`[data-opens="${dialog.id}"]`)?.click();
    if (button.form) button.form.noValidate = true;
    const boxes = button.form?.querySelectorAll("input[required]:not([type]), textarea");
    for (const box of boxes ?? []) box.value ||= "Zoe";
    return !button.disabled && button.checkVisibility({ visibilityProperty: true });
}"""

TELL_OF_PRESSES = """addEventListener("click", ({ target, detail }) => {
    if (detail && target.closest("a, button, input, label, summary")) console.debug("pressed");
})"""


class Outcome(NamedTuple):
    allowed: int
    presses: int
    writes: int


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """The shared one must keep its first-launch page, which a host's account would close."""
    with RealServer(tmp_path_factory.mktemp("buttons")) as running:
        yield running


class Finger:
    def __init__(self, server, page):
        self.server, self.page, self.presses, self.writes = server, page, 0, set()
        page.add_init_script(TELL_OF_PRESSES)
        page.on("console", self._note_press)
        page.on("dialog", lambda question: question.accept())
        page.on("request", self._note_write)

    def _note_press(self, message):
        if message.text == "pressed":
            self.presses += 1

    def _note_write(self, request):
        if request.method != "POST":
            return
        queued = request.headers.get("content-type") == "application/json"
        self.writes |= {item["key"] for item in request.post_data_json} if queued else {request}

    def open(self, stage, route, position):
        path, session = self.server.beside(fresh_page, stage, route)
        cookie = {"name": "sessionid", "value": session, "url": self.server.url}
        self.page.context.add_cookies([cookie])
        self.page.goto(self.server.url + path)
        button = self.page.locator(BUTTONS).nth(position)
        return button if button.count() and button.evaluate(WITHIN_REACH) else None

    def tap_twice(self, place, gap):
        """None if the button is out of reach."""
        for _ in range(5):
            if not (button := self.open(*place)):
                return None
            allowed = 2 if button.evaluate("button => !!button.closest('[data-repeats]')") else 1
            self.presses, self.writes = 0, set()
            seconds = double_tap(button, gap)
            self.page.wait_for_timeout(50)
            # On a busy machine the taps may have been too far apart to be a double tap.
            if self.presses <= allowed or seconds < SECONDS_SHIELDED:
                break
            gap = min(GAPS)
        return Outcome(allowed, self.presses, len(self.writes))


def test_only_scoring_keys_act_twice(own_server, device):
    kinds, unguarded = own_server.beside(kinds_of_button)
    assert unguarded == set()

    finger, gaps, outcomes = Finger(own_server, device("about:blank")), cycle(GAPS), {}
    for kind, places in kinds.items():
        tries = (finger.tap_twice(place, next(gaps)) for place in (places[0], places[-1]))
        if outcome := next(filter(None, tries), None):
            outcomes[kind] = outcome

    twice = {kind: it for kind, it in outcomes.items() if max(it.presses, it.writes) > it.allowed}
    assert twice == {}
    assert sum(it.writes > 0 for it in outcomes.values()) >= FEWEST_THAT_WRITE
