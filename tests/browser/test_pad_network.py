import signal
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    STREAM,
    bell,
    button,
    cut,
    expect_totals,
    follow,
    middle_of,
    notice,
    press,
    set_locked,
    wait_until_sent,
)
from tests.party_files import party_file
from tests.real_server import ServedParty

TAPS = "**/taps/"


@pytest.fixture
def party(server):
    return server.load(party_file(4))


@pytest.fixture
def pad(party, device):
    return device(party.links["tables"][0])


def counted(party):
    entries = party.exported()["rounds"][0]["entries"]
    return [(entry["seat"], entry["kind"]) for entry in entries]


def test_taps_made_without_wifi_outlive_the_tab_and_land_once_in_order(party, pad):
    phone = pad.context
    phone.set_offline(True)
    press(pad, "Ann +1", "Bea +2", "Cleo Mini", "Dee +1", "Ann Bunco", "Undo…")
    expect_totals(pad, 6, 3)
    expect(pad.locator("#unsent")).to_contain_text("6 unsent")
    pad.close()
    phone.set_offline(False)
    pad = phone.new_page()
    pad.goto(party.links["tables"][0])
    wait_until_sent(pad)
    assert counted(party) == [(1, "one"), (2, "two"), (3, "mini"), (4, "one")]


def test_finish_without_wifi_waits_for_the_taps_and_then_finishes(pad):
    pad.context.set_offline(True)
    press(pad, "Ann Bunco", "Finish", "Finish")
    expect(notice(pad)).to_contain_text("Waiting for a signal")
    pad.context.set_offline(False)
    expect(pad.locator("#result")).to_contain_text("Ann & Cleo won!")


def test_a_bunco_whose_reply_is_lost_counts_once(party, pad):
    pad.evaluate(
        """() => {
            const send = fetch;
            window.fetch = async (...request) => {
                window.fetch = send;
                await send(...request);
                throw new TypeError("The reply was lost");
            };
        }"""
    )
    press(pad, "Ann Bunco")
    wait_until_sent(pad)
    assert counted(party) == [(1, "bunco")]


def test_a_tap_stays_queued_while_the_server_cannot_save(party, pad):
    full = '<p class="notice">The disk is full.</p>'
    pad.route(TAPS, lambda route: route.fulfill(status=503, body=full))
    press(pad, "Ann Mini")
    expect(notice(pad)).to_have_text("The disk is full. Your taps are kept on this phone.")
    pad.unroute(TAPS)
    wait_until_sent(pad)
    assert counted(party) == [(1, "mini")]


def test_an_unreadable_tap_does_not_hold_up_the_rest(party, pad):
    pad.route(TAPS, cut)
    button(pad, "Ann +1").evaluate("key => key.dataset.kind = 'smudge'")
    press(pad, "Ann +1", "Bea +2")
    pad.unroute(TAPS)
    wait_until_sent(pad)
    expect(pad.locator("#uncounted li")).to_contain_text(["Ann smudge"])
    assert counted(party) == [(2, "two")]


def test_taps_on_a_phone_that_slept_through_a_round_go_to_the_host(party, pad, device):
    pad.route(STREAM, cut)
    pad.reload()
    console = device(party.links["host"])
    press(console, "Ann & Cleo won")
    expect(console.get_by_role("heading", name="Round 2 of 6")).to_be_visible()
    pad.route(TAPS, cut)
    press(pad, "Ann Mini", "Bea +1", "Cleo +2", "Undo…")
    pad.unroute_all()
    expect(pad.locator("#uncounted li")).to_have_count(2)
    pad.reload()
    expect(pad.locator("#uncounted li")).to_have_count(2)
    press(pad, "Dee +1", "Undo Dee +1", "Dismiss")
    expect(pad.locator("#uncounted")).to_be_hidden()
    expect(pad.get_by_role("img", name="Target 2")).to_be_visible()
    expect_totals(pad, 0, 0)
    expect(button(console, "Count it")).to_have_count(2)
    button(console, "Count it").first.click()
    expect(button(console, "Count it")).to_have_count(1)
    press(console, "Dismiss")
    expect(button(console, "Count it")).to_have_count(0)
    assert party.results()["cards"]["Ann"]["minis"] == 1


def test_a_phone_lets_go_of_its_stream_while_locked_and_catches_up_on_waking(party, pad, device):
    set_locked(pad, True)
    other = device(party.links["tables"][0])
    press(other, "Ann Bunco")
    expect(bell(other)).to_be_visible()
    expect_totals(pad, 0, 0)
    set_locked(pad, False)
    expect_totals(pad, 21, 0)


def test_a_stream_that_falls_silent_is_opened_again(party, device):
    pad = device("about:blank")
    pad.clock.install()
    pad.goto(party.links["tables"][0])
    press(pad, "Ann Bunco")
    expect(bell(pad)).to_be_visible()
    pad.route(STREAM, cut)
    pad.clock.fast_forward("00:13")
    expect(pad.locator("#signal")).to_contain_text("Out of touch")
    pad.unroute(STREAM)
    expect(pad.locator("#signal")).to_have_text("")


def test_other_phones_carry_on_when_the_scorekeepers_and_the_hosts_die(party, pad, device):
    console = device(party.links["host"])
    press(pad, "Ann Mini", "Bea +2")
    wait_until_sent(pad)
    for page in (pad, console):
        page.context.close()
    pad, console = device(party.links["tables"][0]), device(party.links["host"])
    press(pad, "Undo Bea +2", "Dee +1")
    expect_totals(pad, 5, 1)
    press(console, "Ring the bell")
    expect(bell(pad)).to_be_visible()
    press(pad, "Finish")
    expect(console.get_by_role("heading", name="Round 2 of 6")).to_be_visible()
    assert counted(party) == [(1, "mini"), (4, "one")]


def test_taps_queued_on_a_replaced_link_land_through_the_new_one(server, party, pad, device):
    console = device(party.links["host"])
    console.on("dialog", lambda question: question.accept())
    console.get_by_text("More", exact=True).click()
    follow(console, "Links and QR codes")
    press(console, "Replace the scorekeeper link")
    expect(pad.locator("#signal")).to_contain_text("This link has been replaced")
    press(pad, "Ann Mini")
    pad.goto(ServedParty(server, party.id).links["tables"][0])
    wait_until_sent(pad)
    assert counted(party) == [(1, "mini")]


def test_every_page_says_when_the_server_dies_and_catches_up_after(new_server, device):
    links = new_server.load(party_file(4)).links
    pages = pad, *_ = [device(url) for url in (*links["tables"], links["board"], links["host"])]
    press(pad, "Bea Mini")
    wait_until_sent(pad)
    new_server.stop(signal.SIGKILL)
    for page in pages:
        expect(page.locator("#signal")).to_contain_text("Out of touch")
    press(pad, "Ann Bunco")
    new_server.start()
    for page in pages:
        expect(bell(page)).to_be_visible()
        expect(page.locator("#signal")).to_have_text("")
    expect_totals(device(links["tables"][0]), 21, 5)


def test_taps_left_on_a_phone_are_shown_and_sent_by_any_page_of_the_party(party, pad):
    phone = pad.context
    phone.route(TAPS, cut)
    press(pad, "Ann Mini", "Bea +2")
    pad.close()
    page = phone.new_page()
    page.goto(party.links["everyone"])
    expect(page.get_by_text("2 taps are still to be sent")).to_be_visible()
    page.goto(f"{party.links['guests']}rules/")
    phone.unroute(TAPS)
    expect(page.get_by_text("have been sent")).to_be_visible()
    assert counted(party) == [(1, "mini"), (2, "two")]


def test_a_woken_pad_takes_no_tap_until_it_has_caught_up_or_found_no_signal(party, pad):
    spot = middle_of(button(pad, "Ann Mini"))
    pad.clock.install()
    pad.clock.pause_at(datetime.now() + timedelta(seconds=5))
    set_locked(pad, True)
    pad.route(STREAM, lambda unanswered: None)
    set_locked(pad, False)
    pad.mouse.click(*spot)
    expect_totals(pad, 0, 0)
    expect(pad.get_by_text("Catching up")).to_be_visible()
    pad.clock.run_for(3000)
    press(pad, "Ann Mini")
    expect_totals(pad, 5, 0)
    pad.unroute_all(behavior="ignoreErrors")


def test_a_second_undo_that_is_taken_for_a_double_tap_says_so(pad):
    press(pad, "Ann +1", "Ann +1")
    spot = middle_of(button(pad, "Undo…"))
    pad.clock.install()
    pad.clock.pause_at(datetime.now() + timedelta(seconds=5))
    for _ in range(2):
        pad.mouse.click(*spot)
    expect(pad.get_by_text("Second tap ignored")).to_be_in_viewport(ratio=1)
    expect_totals(pad, 1, 0)
    pad.clock.run_for(2000)
    expect(pad.get_by_text("Second tap ignored")).to_have_count(0)
