"""The board as a room sees it, with nothing else to go by."""

import io
import re
from random import Random

from django.utils import timezone
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import button, press
from tests.logos import sponsor
from tests.party_files import party_file

LONG = "Thank you all for coming out tonight, and for mending the roof of our old library. " * 2
READ_OUT = """tables => tables.map(table => [
    table.querySelector("h2").firstChild.data.trim(),
    ...[...table.querySelectorAll(".signpost p")].map(line => line.textContent),
])"""
NOT_IN_VIEW = """boxes => boxes.filter(box => {
    const page = document.getElementById("pages").getBoundingClientRect();
    const { top, bottom } = box.getBoundingClientRect();
    return top < page.top - 1 || bottom > page.bottom + 1 || box.scrollWidth > box.clientWidth + 1;
}).length"""
# Headless Chromium has no voices, so the device's are stood in for.
VOICES = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => [
        { name: "Online", lang: "en-US", localService: false, default: true },
        { name: "Own", lang: "en-GB", localService: true },
    ];
    speechSynthesis.speak = ({ text, voice }) => spoken.push(`${voice.name}: ${text}`);
"""


def let_the_time_pass(party_id):
    """The server's own timekeeper then finds that the clock has run out."""
    from scoring.models import Clock

    running = Clock.objects.filter(round__party=party_id).exclude(ends_at=None)
    assert running.update(ends_at=timezone.now()) == 1


def open_board(device, party, **options):
    board = device("about:blank", LAPTOP, **options)
    # Stopped, so that a slow machine cannot miss what is shown for only a few seconds.
    board.clock.install(time=0)
    board.clock.pause_at(3_600)
    board.add_init_script(VOICES)
    board.goto(party.links["board"])
    return board


def fills_the_screen(board, text):
    screenful = board.locator("#screenful")
    expect(screenful).to_contain_text(text)
    assert screenful.bounding_box() == {"x": 0, "y": 0, **LAPTOP}
    board.clock.run_for(4_000)
    expect(screenful).to_be_hidden()


def change_tables(room, directions, rng):
    following = {table: [] for table in room}
    for table, *lines in directions:
        guests = rng.sample(room[table], 4)
        for who, pair, line in zip(
            ("Winners", "Losers"), (guests[:2], guests[2:]), lines, strict=True
        ):
            following[re.fullmatch(f"{who} (?:stay|go to (.*))", line)[1] or table] += pair
    return following


def test_160_guests_on_paper_are_directed_by_the_board_and_signs_with_no_click(server, device):
    rules = {"scoring": "cards", "bell": "timer", "change_seconds": 90, "section_tables": 5}
    party = server.load(party_file(160, seated=False, rules=rules | {"targets": [1, 2, 3]}))
    console = device(f"{party.links['host']}print/signs/", LAPTOP)
    signs = console.locator(".sign").evaluate_all(READ_OUT)
    room = {sign[0]: list(range(4 * n, 4 * n + 4)) for n, sign in enumerate(signs)}
    assert signs[5] == ["Table 6", "Winners stay", "Losers go to Table 10"]
    board, rng = open_board(device, party), Random(0)
    console.goto(party.links["host"])
    press(console, "Start the first round")
    console.close()

    for number in (1, 2):
        fills_the_screen(board, f"Round {number} of 3")
        expect(board.get_by_role("heading", name=f"Rolling for {number}s")).to_be_in_viewport()
        server.beside(let_the_time_pass, party.id)
        fills_the_screen(board, "Bell!")
        expect(board.get_by_text("Change tables")).to_be_in_viewport()
        assert board.locator(".tile").evaluate_all(READ_OUT) == signs
        assert board.locator(".tile").evaluate_all(NOT_IN_VIEW) == 0
        room = change_tables(room, signs, rng)
        for n, guests in enumerate(room.values()):
            assert [guest // 20 for guest in guests] == [n // 5] * 4, "four, of its own section"
        server.beside(let_the_time_pass, party.id)

    fills_the_screen(board, "Roll for 3s")
    server.beside(let_the_time_pass, party.id)
    fills_the_screen(board, "Bell!")
    expect(board.get_by_text("That was the last round. Add up your cards.")).to_be_in_viewport()
    assert board.evaluate("spoken") == []


def test_by_choice_the_round_is_spoken_and_nothing_moves_for_those_who_ask(server, device):
    party = server.load(party_file(4))
    board = open_board(device, party, reduced_motion="reduce")
    expect(board.locator("#screenful")).to_be_hidden()
    press(board, "Say each round aloud")
    expect(button(board, "Say each round aloud")).to_have_attribute("aria-pressed", "true")
    device(party.links["host"], LAPTOP).locator("#won-1-1").click()
    expect(board.locator("#screenful")).to_have_css("animation-name", "none")
    fills_the_screen(board, "Roll for 2s")
    assert board.evaluate("spoken") == [
        "Own: Round 1 of 6. Rolling for ones.",
        "Own: Round 2 of 6. Rolling for twos.",
    ]


def white_logo():
    logo, saved = Image.new("RGBA", (300, 180)), io.BytesIO()
    ImageDraw.Draw(logo).ellipse((60, 20, 240, 160), "white")
    logo.save(saved, "PNG")
    return saved.getvalue()


def test_sponsors_and_a_long_message_hide_no_table_finalist_or_target(server, device):
    sponsors = [sponsor("Elm Bakery", white_logo()), sponsor("Oak"), sponsor("Ash")]
    sponsors.append(sponsor("Friends of the Library", message=LONG[:140]))
    names = [f"{name} Kowalski" for name in made_up_names(44)]
    between = party_file(names, sponsors=sponsors)
    for table in between["rounds"][0]["tables"]:
        table.update(finished=True, declared={"winner": 1})
    final = between | {"ended": True, "awards": [{"title": "Champion", "category": "final"}]}
    paper = party_file(names, seated=False, sponsors=sponsors, rules={"scoring": "cards"})
    paper |= {"message": LONG[:140], "break_after": 1, "called": {"round": 2}}

    board = open_board(device, server.load(between))
    picture = Image.open(io.BytesIO(board.locator(".logo").first.screenshot()))
    assert picture.convert("L").getextrema()[0] < 180, "a white logo has an outline"
    for content, boxes, count in (
        (between, ".tiles > .tile", 11),
        (final, ".finalists li", 22),
        (paper, ".called > *", 3),
    ):
        board.goto(server.load(content).links["board"])
        expect(board.locator(boxes)).to_have_count(count)
        for turn in ("Elm Bakery", "Friends of the Library"):
            expect(board.get_by_text(turn)).to_be_visible()
            assert board.locator(boxes).evaluate_all(NOT_IN_VIEW) == 0, (boxes, turn)
            board.clock.run_for(8_000)
