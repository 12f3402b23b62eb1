"""What people do and look for, through WebDriver."""

import os
import time
from contextlib import suppress
from pathlib import Path

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

SECONDS_TO_WAIT = 30
# A live page may replace an element at any time, and the last tap's shield may still lie over it.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
AS_KEYS = str.maketrans({"\n": Keys.RETURN, "\t": Keys.TAB})
FIND_CONTROL = """
    const tidy = (text) => text.trim().replace(/\\s+/g, " ");
    const name = (control) =>
        control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent;
    return [...document.querySelectorAll("a, button, input, select, summary, textarea")].find(
        (control) =>
            control.getClientRects().length && !control.disabled &&
            tidy(name(control) || control.value).startsWith(arguments[0]),
    );
"""
READ = """
    return [...document.querySelectorAll(arguments[0])]
        .filter((element) => element.getClientRects().length)
        .map((element) => element.innerText).join(" ").trim().replace(/\\s+/g, " ");
"""
# A pad's keys are dimmed and take no tap until its script has run.
TAKES_A_TAP = """
    arguments[0].scrollIntoView({block: "center"});
    return !document.documentElement.classList.contains("shielded") &&
        getComputedStyle(arguments[0]).pointerEvents !== "none";
"""


def wait_until(attempt, what, seconds=SECONDS_TO_WAIT):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*NOT_YET):
            if outcome := attempt():
                return outcome
        time.sleep(0.05)
    raise AssertionError(f"Gave up waiting for {what}")


class Device:
    def __init__(self, driver, save_screenshot):
        self.driver, self.save_screenshot = driver, save_screenshot

    def open(self, url):
        self.driver.get(url)

    def control(self, name):
        """The first whose name starts so."""
        return wait_until(lambda: self.driver.execute_script(FIND_CONTROL, name), repr(name))

    def _ready(self, name):
        def if_it_takes_a_tap():
            control = self.control(name)
            return self.driver.execute_script(TAKES_A_TAP, control) and control

        return wait_until(if_it_takes_a_tap, f"{name!r} to take a tap")

    def press(self, *names):
        for name in names:
            wait_until(lambda name=name: self._ready(name).click() is None, f"a tap on {name!r}")

    def double_tap(self, name):
        """Two taps on one spot, whatever arrives there."""
        finger = ActionChains(self.driver, duration=0).move_to_element(self._ready(name))
        finger.click().pause(0.15).click().perform()

    def type(self, name, text):
        control = self._ready(name)
        control.clear()
        control.send_keys(text.translate(AS_KEYS))

    def keys(self, text):
        """Typed wherever the focus is."""
        ActionChains(self.driver).send_keys(text.translate(AS_KEYS)).perform()

    def text(self, selector):
        return self.driver.execute_script(READ, selector)

    def expect(self, selector, words):
        try:
            wait_until(lambda: words in self.text(selector), f"{words!r} in {selector}")
        except AssertionError as error:
            error.add_note(f"It says {self.text(selector)!r}")
            raise

    def expect_exactly(self, selector, words):
        wait_until(lambda: self.text(selector) == words, f"only {words!r} in {selector}")

    def look_at(self, screen):
        """Nothing runs off the side. With BUNCO_SCREENSHOTS set, a picture goes in that folder."""
        if folder := os.environ.get("BUNCO_SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            time.sleep(2)  # For the X screen to be painted.
            self.save_screenshot(f"{folder}/{screen}-{self.driver.name.lower()}.png")
        page = self.driver.find_element(By.TAG_NAME, "html")
        assert page.get_property("scrollWidth") <= page.get_property("clientWidth"), screen
