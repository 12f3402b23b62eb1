"""Starts WebKit, Firefox or Chromium with the test's server as its proxy.

So a browser reaches nothing else, and knows the server by a name that it does not treat as secure.
"""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.engines.device import SECONDS_TO_WAIT, Device, wait_until
from tests.real_server import free_port

# Beyond the updates and reports that geckodriver turns off by itself.
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
WEBKIT_TOOLBAR_HEIGHT = 38


def _program(name):
    return shutil.which(name) or pytest.fail(f"{name} is missing. Run .ci/engines.", pytrace=False)


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _session(command, options, server, **environment):
    port, proxy = free_port(), f"127.0.0.1:{server.port}"
    options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy})
    environment = {**os.environ, "HOME": str(server.folder), **environment}
    with _running(*command, "--host=127.0.0.1", f"--port={port}", env=environment):
        wait_until(lambda: is_connectable(port, "127.0.0.1"), "the driver to start")
        client = ClientConfig(f"http://127.0.0.1:{port}", timeout=SECONDS_TO_WAIT * 2)
        with webdriver.Remote(RemoteConnection(client_config=client), options=options) as driver:
            yield driver


@contextmanager
def firefox(server, width, height):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    command = [_program("geckodriver"), f"--websocket-port={free_port()}"]
    with _session(command, options, server) as driver:
        # Only a pop-up window goes as narrow as a phone.
        first = driver.current_window_handle
        driver.execute_script(f"open('about:blank', '', 'width={width},height={height}')")
        (pop_up,) = wait_until(lambda: set(driver.window_handles) - {first}, "the window")
        driver.switch_to.window(pop_up)
        yield Device(driver, driver.save_screenshot)


@contextmanager
def chromium(server, width, height):
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium")
    for flag in ("--headless", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(flag)
    screen = {"width": width, "height": height, "pixelRatio": 1, "touch": False}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    with _session([_program("chromedriver"), "--silent"], options, server) as driver:
        yield Device(driver, driver.save_screenshot)


@contextmanager
def webkit(server, width, height):
    """On an X screen of its own, since its driver hangs on a resize or a screenshot."""
    size = f"{width}x{height + WEBKIT_TOOLBAR_HEIGHT}"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    x_server = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0"]
    fill_the_screen = [_program("matchbox-window-manager"), "-use_titlebar", "no"]
    command = [_program("dbus-run-session"), "--", _program("WebKitWebDriver")]
    with _running(*x_server, f"{size}x24", stdout=subprocess.PIPE, text=True) as screen:
        display = f":{screen.stdout.readline().strip()}"
        with (
            _running(*fill_the_screen, "-display", display),
            _session(command, options, server, DISPLAY=display, NO_AT_BRIDGE="1") as driver,
        ):
            yield Device(driver, lambda path: ImageGrab.grab(xdisplay=display).save(path))
