"""A Chromium that keeps its storage from one start to the next, and can be killed."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

import psutil
from playwright.sync_api import Error

from tests.browser.conftest import BROWSERS
from tests.browser.steps import follow, press

SECONDS_TO_START = 180
FLAGS = (
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    "--window-size=1024,768",
    "--remote-debugging-address=127.0.0.1",
    "--remote-debugging-port=0",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


class Tablet:
    def __init__(self, playwright, profile, url):
        self._playwright, self._profile, self.url = playwright, Path(profile), url
        self._process = None

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *exception):
        self.kill()

    def switch_on(self):
        program = os.environ.get("BUNCO_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)))
        port_file = self._profile / "DevToolsActivePort"
        port_file.unlink(missing_ok=True)
        self._process = subprocess.Popen(
            [program, *FLAGS, f"--user-data-dir={self._profile}", "about:blank"],
            start_new_session=True,
            stderr=subprocess.DEVNULL,
        )
        while not (port_file.exists() and "\n" in port_file.read_text()):
            assert self._process.poll() is None, "The browser did not start"
            time.sleep(0.05)
        port = port_file.read_text().split()[0]
        self._browser = self._playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
        self.context = self._browser.contexts[0]
        self.context.set_default_timeout(SECONDS_TO_START * 1000 / 3)

    def kill(self):
        """Every one of its processes, with no warning."""
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with suppress(Error):
            self._browser.close()

    def processes(self):
        browser = psutil.Process(self._process.pid)
        return [browser, *browser.children(recursive=True)]

    def open(self, path=""):
        """In a new tab, once the start page has made way."""
        page = self.context.new_page()
        page.goto(urljoin(self.url, path), wait_until="commit")
        arrived = page.locator("body:not(:has(#again)) :is(main, #content)").first
        arrived.wait_for(timeout=SECONDS_TO_START * 1000)
        page.wait_for_load_state()
        return page

    def load(self, content):
        return Uploaded(self, content)


class Uploaded:
    """A party file that has been brought in, with a tab at its console."""

    def __init__(self, tablet, content):
        self.console = tablet.open()
        follow(self.console, "Upload a party file")
        file = {"name": "a.json", "mimeType": "text/json", "buffer": json.dumps(content).encode()}
        self.console.locator("[type=file]").set_input_files(file)
        press(self.console, "Upload")
        self.console.wait_for_url("**/console/**")
        self._console_url = self.console.url
        self._file_url = self._console_url.replace("/console/", "/device/") + "save/"

    def pad_url(self, table):
        """As a host finds it, from the table's own page."""
        page = self.console.context.new_page()
        page.goto(f"{self._console_url}round/1/table/{table}/")
        address = page.locator("a[href*='/pad/']").first.evaluate("link => link.href")
        page.close()
        return address

    def exported(self, page):
        return page.evaluate("url => fetch(url).then(reply => reply.json())", self._file_url)

    def entries(self, page):
        entries = self.exported(page)["rounds"][0].get("entries", [])
        return [(entry["seat"], entry["kind"]) for entry in entries]
