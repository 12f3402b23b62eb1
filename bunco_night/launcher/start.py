"""Opens the server that is running, or else becomes it."""

import logging
import os
import subprocess
import sys
import time
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread

from django.db import connection
from django.urls import reverse

from bunco_night.hosting import addresses, backups, server, stopping
from bunco_night.hosting.damage import database_file, is_damaged
from bunco_night.hosting.database import DamagedDatabase, check_database, prepare_database
from bunco_night.hosting.running import claim_data_folder
from bunco_night.hosting.tickets import issue_ticket
from bunco_night.hosting.trouble import trouble_as_refusal
from bunco_night.launcher.ports import free_port
from scoring.services.bell import pause_clocks_after_restart
from tables.rules.refusal import Refusal

SECONDS_TO_START = 120
SECONDS_TO_STOP = 20
SECONDS_BETWEEN_LOOKS = 0.004

logger = logging.getLogger("bunco_night")


def launch(*, with_browser: bool) -> None:
    with trouble_as_refusal():
        try:
            check_database(thoroughly=True)
        except DamagedDatabase as damage:
            logger.error("%s", damage)
            if not _agrees_to_mend(damage):
                return
            _mend(damage.backup)
        _open_or_serve(with_browser)


def stop_running_server() -> None:
    stopping.ask_to_stop()
    with claim_data_folder(SECONDS_TO_STOP) as claimed:
        stopping.forget_request()
        if not claimed:
            raise Refusal("Bunco Night is running in a terminal. Press Ctrl-C there to stop it.")


def _open_or_serve(with_browser: bool) -> None:
    """The server that has the folder may still be starting, or be about to stop."""
    deadline = time.monotonic() + SECONDS_TO_START
    while True:
        with claim_data_folder(SECONDS_BETWEEN_LOOKS) as claimed:
            if claimed:
                restored = _serve(with_browser)
                break
        if not stopping.is_requested() and _answers():
            if with_browser:
                _open_signed_in()
            return
        if time.monotonic() > deadline:
            raise Refusal("It is already running, but does not answer. Restart the computer.")
    if restored:
        # A new process remembers nothing of the database that was replaced.
        subprocess.Popen([sys.executable, *sys.orig_argv[1:], "--no-browser"])


def _serve(with_browser: bool) -> bool:
    """Until it is stopped. Returns whether it then restored a backup."""
    stopping.forget_request()
    host = os.environ.get("BUNCO_HOST") or addresses.ANY_ADDRESS
    port = free_port(host)
    addresses.note_listening(host, port)
    prepare_database()
    pause_clocks_after_restart()
    connection.close()
    Thread(target=stopping.stop_when_asked, daemon=True).start()
    if with_browser:
        Thread(target=_open_once_it_answers, daemon=True).start()
    logger.info("Started on %s, port %s.", host, port)
    server.run("bunco_night.asgi:application", host, port, workers=1)
    logger.info("Stopped.")
    backup = stopping.backup_to_restore()
    stopping.forget_request()
    if backup:
        backups.restore(Path(backup))
        logger.info("Restored %s.", backup)
        return True
    try:
        with trouble_as_refusal():
            backups.back_up("stopped")
    except Refusal as refusal:
        logger.error("No backup was made: %s", refusal)
    return False


def _answers() -> bool:
    try:
        with closing(HTTPConnection(*addresses.own_address(), timeout=5)) as site:
            # The one name that is allowed whatever the public address.
            site.request("GET", "/health/", headers={"Host": "localhost"})
            return site.getresponse().read() == b"ok\n"
    except (OSError, HTTPException):
        return False


def _open_once_it_answers() -> None:
    while not _answers():
        time.sleep(SECONDS_BETWEEN_LOOKS)
    _open_signed_in()


def _open_signed_in() -> None:
    if not webbrowser.open(addresses.local_url(reverse("laptop-sign-in", args=[issue_ticket()]))):
        logger.error("No browser could be opened. Install one, or choose a default browser.")


def _agrees_to_mend(damage: DamagedDatabase) -> bool:
    from bunco_night.launcher.message_page import show_message

    remedy, button = "There is no backup of it.", "Start with no parties"
    if backup := damage.backup:
        remedy, button = f"The latest backup is from {backup}.", "Restore that backup"
    text = f"The file that holds your parties cannot be read. {remedy} Nothing is thrown away."
    return show_message(f"Your parties' file is {damage.trouble}", text, button)


def _mend(backup: backups.Backup | None) -> None:
    # Another double-click may have mended it while this one's page waited.
    if database_file().exists() and not is_damaged(database_file()):
        return
    stop_running_server()
    if backup:
        backups.restore(backup.path)
    else:
        backups.set_aside_damaged_database()
