"""A web server that only hands out files, from a subfolder, and can be cut off."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

BUILT = Path(__file__).parents[2] / "dist/web"
SUBFOLDER = "/our club/bunco/"


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        # WebKit has this server as its proxy, and so sends whole addresses.
        self.path = urlsplit(self.path).path
        return super().send_head()

    def copyfile(self, source, outputfile):
        self.server.sent.append((self.path, outputfile.write(source.read())))

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        """A browser that is killed hangs up."""


class PlainServer:
    def __init__(self, folder, built=BUILT):
        if not (built / "index.html").exists():
            pytest.fail(f"{built} is missing. Run: installers/build web", pytrace=False)
        self.folder = Path(folder)
        self._link = self.folder / "site" / SUBFOLDER.strip("/")
        self._link.parent.mkdir(parents=True)
        self.publish(built)
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, directory=self.folder / "site"))
        self.sent = self._server.sent = []
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUBFOLDER.replace(' ', '%20')}"

    def publish(self, built):
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(built)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.cut_off()

    def cut_off(self):
        self._server.shutdown()
        self._server.server_close()
