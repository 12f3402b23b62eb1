"""Runs Django in a few threads, beside the event loop.

A request crosses to a thread once and its reply comes back once. A general adapter crosses for
each piece of both, which took a fifth of a tap's time.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any

from bunco_night.hosting.stalls import Message, Send


class InThreads:
    def __init__(self, wsgi: Callable[..., Any], threads: int) -> None:
        self._wsgi, self._threads = wsgi, ThreadPoolExecutor(threads, "django")

    async def __call__(self, scope: Message, body: IO[bytes], send: Send) -> None:
        environ = _environ(scope, body)
        loop = asyncio.get_running_loop()
        for message in await loop.run_in_executor(self._threads, self._reply, environ):
            await send(message)

    def _reply(self, environ: object) -> list[Message]:
        """The whole of it, so that no thread waits for a phone to take its reply."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status.split()[0])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        with closing(self._wsgi(environ, start_response)) as chunks:
            return [start, {"type": "http.response.body", "body": b"".join(chunks)}]


def _environ(scope: Message, body: IO[bytes]) -> dict[str, Any]:
    """The request, as PEP 3333 has it."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": (scope["client"] or [""])[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
    }
    for name, value in scope["headers"]:
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        environ[key] = value.decode("latin-1")
    return environ
