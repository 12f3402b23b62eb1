"""The real program in its own process, on loopback, with its own data folder."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.warm_process import call_warm, printed_by

MANAGE = Path(__file__).parents[1] / "manage.py"
# Browsers treat localhost as secure, which would hide what plain HTTP on party Wi-Fi forbids.
HOST_NAME = "bunco.test"
SECONDS_TO_START = 60
# Our own settings, and one that would have each of dozens of processes compile Django afresh.
UNSET = ("DJANGO_", "BUNCO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def token_in(link):
    return re.search("[0-9a-f]{32}", link)[0]


def seating_on(pad_page):
    return re.search(r'name="seating" value="([\d-]+)"', pad_page)[1]


class RealServer:
    def __init__(self, folder, *flags, checkout=MANAGE.parent, **environment):
        self.checkout = checkout
        self.folder, self.flags, self.port = Path(folder), flags, free_port()
        self.url = f"http://{HOST_NAME}:{self.port}"
        self.log = self.folder / "server.log"
        self.process = None
        self.program = [sys.executable, checkout / "manage.py"]
        self.is_ordinary = checkout == MANAGE.parent and not environment
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(UNSET)},
            "BUNCO_DATA_DIR": str(self.folder / "data"),
            "BUNCO_PUBLIC_URL": self.url,
            # So that no test keeps this machine awake.
            "WAKEPY_FAKE_SUCCESS": "yes",
            **environment,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser", *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", *flags],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + SECONDS_TO_START
        while not self._answers():
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, "The server did not start"
            time.sleep(0.05)

    def _answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
                connection.sendall(b"HEAD / HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
                return bool(connection.recv(1))
        except OSError:
            return False

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(timeout=20)

    def stall(self, seconds):
        """Requests wait until the time is up. Returns at once, with a timer to join."""
        self.process.send_signal(signal.SIGSTOP)
        waking = threading.Timer(seconds, self.process.send_signal, [signal.SIGCONT])
        waking.start()
        return waking

    def run(self, *arguments):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def beside(self, function, *arguments):
        """Calls it in another process, on this server's database."""
        return call_warm(self.environment, function, *arguments)

    def output(self, *arguments):
        if self.is_ordinary and self.process and self.process.poll() is None:
            return self.beside(printed_by, *map(str, arguments))
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @property
    def welcome_url(self):
        return self.url + re.search(r"/welcome/\w+/", self.log.read_text())[0]

    def load(self, content):
        """Import a party file, given as a dict."""
        path = self.folder / "party.json"
        path.write_text(json.dumps(content))
        return ServedParty(self, self.output("import_party", path).split()[-1])


class ServedParty:
    def __init__(self, server, party_id):
        self.server, self.id = server, party_id
        self.links = json.loads(server.output("links", party_id, "--json"))

    def results(self):
        return json.loads(self.server.output("results", self.id, "--json"))

    def exported(self):
        return json.loads(self.server.output("export_party", self.id))
