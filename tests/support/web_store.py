"""A web server on loopback that serves a folder, and takes PUT and DELETE as WebDAV does."""

import base64
import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote


class WebStore:
    """Runs for a `with` block, or until `stop()`. Owners add `login_url`; anyone reads `url`.

    `overrides` maps a method to a function that answers in the server's stead.
    """

    USER, PASSWORD = "ada", "hunter2/@ß"

    def __init__(self, folder, tls=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.overrides, self.requests = folder, {}, []
        self.stopped = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.store = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/packs"
        self.login_url = self.url.replace("//", f"//{self.USER}:{quote(self.PASSWORD, safe='')}@")

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.stopped.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        store = self.server.store
        store.requests.append((self.command, self.path, dict(self.headers)))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with contextlib.suppress(ConnectionError):
            if override := store.overrides.get(self.command):
                override(self)
            else:
                self.answer(*self._outcome(store, body))

    do_PUT = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass

    def _outcome(self, store, body):
        parent, _, name = self.path.partition("?")[0].rpartition("/")
        file = store.folder / name
        login = base64.b64encode(f"{store.USER}:{store.PASSWORD}".encode()).decode()
        if self.command != "GET" and self.headers["Authorization"] != f"Basic {login}":
            return (401,)
        if parent != "/packs" or not (self.command == "PUT" or file.is_file()):
            return (404,)
        if self.command == "GET":
            return 200, file.read_bytes()
        if self.command == "PUT":
            file.write_bytes(body)
            return (201,)
        file.unlink()
        return (204,)
