"""Phones drop off the Wi-Fi in the middle of a request. None of them may hold up another."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tables.rules.limits import MAX_PARTY_FILE_BYTES, MEGABYTE

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
# It is given the whole body.
Application = Callable[[Message, IO[bytes], Send], Awaitable[None]]

SECONDS_OF_SILENCE = 15
# The largest file, and the form around it.
MAX_UPLOAD_BYTES = MAX_PARTY_FILE_BYTES + MEGABYTE
BYTES_KEPT_IN_MEMORY = 64 * 1024


class DropsStalledRequests(HttpToolsProtocol):
    """uvicorn times the gap between two requests, but would wait for ever for the rest of one."""

    _request_is_whole = False
    _hang_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        _send_without_delay(transport)
        self._wait_for_more()

    def data_received(self, data: bytes) -> None:
        self._stop_waiting()
        self._request_is_whole = False
        super().data_received(data)
        if not self._request_is_whole:
            self._wait_for_more()

    def on_message_begin(self) -> None:
        self._request_is_whole = False
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._request_is_whole = True
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _wait_for_more(self) -> None:
        self._hang_up = self.loop.call_later(SECONDS_OF_SILENCE, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._hang_up:
            self._hang_up.cancel()


def _send_without_delay(transport: asyncio.Transport) -> None:
    """asyncio skips this on Windows, where a reply's second packet would wait about 40 ms."""
    # The phone may have hung up already.
    with suppress(OSError):
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


class WholeRequestsOnly:
    """Gathers a body on the event loop, so that none of Django's few threads waits for a phone."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        # Django reads no body whose length was not given.
        length = int(headers.get(b"content-length", 0))
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/")
        limit = MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length > limit:
            largest = MAX_PARTY_FILE_BYTES if is_upload else limit
            return await _refuse(send, 413, f"That is over the limit of {largest // MEGABYTE} MB.")
        with SpooledTemporaryFile(BYTES_KEPT_IN_MEMORY) as body:
            try:
                while body.tell() < length:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body.write(message["body"])
                body.seek(0)
            except OSError as error:
                return await _refuse(send, 503, f"That could not be stored: {error.strerror}.")
            return await self.application(scope, body, send)


async def _refuse(send: Send, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
