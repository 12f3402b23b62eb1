"""Hands a browser's request to a WSGI application, with no socket between them."""

import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from http.cookies import SimpleCookie
from io import BytesIO
from typing import Any
from urllib.parse import unquote, urlsplit

Headers = list[tuple[str, str]]


class Gateway:
    def __init__(self, wsgi: Callable[..., Any], folder_path: str) -> None:
        self._wsgi, self._script_name = wsgi, folder_path.rstrip("/")
        # A service worker can neither read a cookie nor set one, so they are kept here.
        self._cookies = SimpleCookie()

    def answer(
        self, method: str, url: str, headers: Iterable[tuple[str, str]], body: bytes
    ) -> tuple[int, Headers, bytes]:
        started: list[tuple[str, Headers]] = []
        environ = self._environ(method, url, headers, body)
        with closing(self._wsgi(environ, lambda *start: started.append(start))) as chunks:
            content = b"".join(chunks)
        status, reply_headers = started[0]
        for name, value in reply_headers:
            if name == "Set-Cookie":
                self._cookies.load(value)
        return int(status[:3]), reply_headers, content

    def _environ(
        self, method: str, url: str, headers: Iterable[tuple[str, str]], body: bytes
    ) -> dict[str, Any]:
        address = urlsplit(url)
        path = unquote(address.path).removeprefix(self._script_name)
        sent = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers}
        cookies = (f"{c.key}={c.coded_value}" for c in self._cookies.values() if c.value)
        return sent | {
            "REQUEST_METHOD": method,
            "SCRIPT_NAME": _as_wsgi_has_it(self._script_name),
            "PATH_INFO": _as_wsgi_has_it(path),
            "QUERY_STRING": address.query,
            "CONTENT_TYPE": sent.get("HTTP_CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": address.netloc,
            "HTTP_COOKIE": "; ".join(cookies),
            "wsgi.url_scheme": address.scheme,
            "wsgi.input": BytesIO(body),
            "wsgi.errors": sys.stderr,
        }


def _as_wsgi_has_it(path: str) -> str:
    return path.encode().decode("latin-1")
