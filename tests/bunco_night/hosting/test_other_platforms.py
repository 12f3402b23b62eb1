"""What Windows and macOS do differently, played here."""

import asyncio
import os
import plistlib
import runpy
import socket
import subprocess
import sys
from zoneinfo import ZoneInfoNotFoundError

import tzlocal
import uvicorn
from uvicorn.server import ServerState

from bunco_night import settings
from bunco_night.hosting.stalls import DropsStalledRequests
from tests.real_server import MANAGE


def test_replies_are_not_held_back_on_a_socket_that_names_no_protocol():
    async def no_delay(accepted):
        config = uvicorn.Config(print, log_config=None, ws="none", interface="asgi3")
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: DropsStalledRequests(config, ServerState(), {}), accepted
        )
        option = accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        transport.close()
        return option

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        accepted, _ = listener.accept()
        assert accepted.proto == 0
        assert asyncio.run(no_delay(accepted))


def test_a_time_zone_that_is_unknown_does_not_stop_the_start(monkeypatch):
    def unknown():
        raise ZoneInfoNotFoundError("Lunar Standard Time")

    monkeypatch.setattr(tzlocal, "get_localzone_name", unknown)
    assert runpy.run_path(settings.__file__)["TIME_ZONE"] == "UTC"


def test_a_mac_hands_the_launcher_to_launchd_to_run_once(tmp_path):
    launchctl = tmp_path / "launchctl"
    launchctl.write_text('#!/bin/sh\n[ "$1" = bootstrap ] && /bin/cat "$3"\n')
    launchctl.chmod(0o755)
    command = ["/Users/A & B/python", "-m", "bunco_night.launcher"]
    script = MANAGE.parent / "installers/mac/hand_to_launchd.py"
    environment = {**os.environ, "PATH": str(tmp_path), "BUNCO_HOST": "127.0.0.1"}
    job = plistlib.loads(
        subprocess.check_output([sys.executable, script, *command], env=environment)
    )
    assert (job["ProgramArguments"], job["RunAtLoad"]) == (command, True)
    assert job["EnvironmentVariables"]["BUNCO_HOST"] == "127.0.0.1"
    assert "KeepAlive" not in job
