"""Prizes that were written for twelve, on a night when ten come."""

from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.steps import button, create_first_host, follow, press

TWELVE = made_up_names(12)
PRIZES = ["25", "20", "15", "12"]


def amount_boxes(page):
    return page.locator(".award:visible [name$=-worth]:visible")


def expect_amounts(page, amounts):
    expect(amount_boxes(page)).to_have_count(len(amounts))
    for box, amount in zip(amount_boxes(page).all(), amounts, strict=True):
        expect(box).to_have_value(amount)


def open_the_prizes(host):
    follow(host, "Change rules and prizes")
    host.locator("summary").get_by_text("Awards and prizes").click()


def set_up_the_group(host):
    host.locator("[name=name]").fill("Elm Street")
    host.get_by_label("Your next night").fill("2061-01-13")
    host.locator("[name=members]").fill("\n".join(TWELVE))
    press(host, "Start the group")
    open_the_prizes(host)
    host.get_by_label("Just the winners").check()
    host.get_by_label("Buy-in").fill("6")
    expect_amounts(host, ["25", "19", "14", "4", "7", "3"])
    expect(host.get_by_label("The amounts are for this many players")).to_have_value("12")
    for box, amount in zip(amount_boxes(host).all(), PRIZES, strict=False):
        box.fill(amount)
    for prize in host.locator(".award:visible [name$=-prize_kind]").all()[len(PRIZES) :]:
        prize.select_option("")
    press(host, "Save")
    expect(host.get_by_role("heading", name="Who is coming?")).to_be_visible()


def test_prizes_for_twelve_need_no_editing_when_ten_come_and_are_the_same_next_month(
    new_server, device
):
    host = device(new_server.welcome_url)
    create_first_host(host)
    expect(host.get_by_role("link", name="New party")).to_be_visible()
    host.goto(f"{new_server.url}/groups/")
    follow(host, "Start a group")
    set_up_the_group(host)
    console = host.url

    host.goto(f"{new_server.url}/groups/night/1/")
    press(host, "Everyone is coming")
    for name in TWELVE[10:]:
        press(host, f"{name} No")
        expect(button(host, f"{name} No")).to_have_attribute("aria-pressed", "true")
    host.goto(f"{console}guests/")
    host.on("dialog", lambda question: question.accept())
    press(host, "Everyone has paid")
    expect(button(host, "Ann paid")).to_have_attribute("aria-pressed", "true")
    host.goto(console)
    press(host, "Seat the guests")
    expect(host.locator("#won-1-1")).to_be_visible()
    expect(host.get_by_text("more than the pot")).to_have_count(0)
    host.goto(f"{console}awards/")
    expect(host.locator(".prize")).to_have_text(["$20.00", "$16.00", "$12.00", "$10.00"])

    host.goto(f"{new_server.url}/groups/1/")
    press(host, "Plan that one too")
    open_the_prizes(host)
    expect_amounts(host, PRIZES)
    expect(host.get_by_label("The amounts are for this many players")).to_have_value("12")
