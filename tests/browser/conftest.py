import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.real_server import HOST_NAME, RealServer

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}
# The headless shell first, since it is quicker.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
FEATURES_OFF = (
    # Each new phone would start a process for the address bar, and a spare one.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # With it, closing a page that is on its way to another can hang for ever.
    "RenderDocument",
    # This list replaces Playwright's own, so it repeats what matters here.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
)
FLAGS = [
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND",
    f"--disable-features={','.join(FEATURES_OFF)}",
    # Imitating a graphics card is slower than doing without one.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
# A full browser would open its print dialog, and nobody is there to close it.
NOTE_PRINTING = 'window.print = () => (sessionStorage.printed = "yes");'
NO_BROWSER = (
    "The browser tests need Chromium or Chrome. Install it (on Debian: apt install chromium; "
    "anywhere: uv run --group test playwright install chromium), or set BUNCO_BROWSER to its path."
)

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=os.environ.get("BUNCO_BROWSER", installed),
                args=FLAGS,
            )
        except Error as error:
            pytest.fail(f"{NO_BROWSER}\n{error.message.splitlines()[0]}", pytrace=False)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that only need a party of their own."""
    with RealServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def new_server(tmp_path):
    """A first launch, or a server to kill."""
    with RealServer(tmp_path) as running:
        yield running


@pytest.fixture
def device(browser):
    """Opens a link on a new phone. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_on_new_device(url, viewport=PHONE, **options):
        context = browser.new_context(viewport=viewport, has_touch=viewport == PHONE, **options)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_blocked)
        context.add_init_script(NOTE_PRINTING)
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_on_new_device
    for context in contexts:
        context.close()
    assert faults == []
