import itertools
import threading
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from lapel_edge.senses.cameras import CameraError, make_camera, url
from lapel_edge.settings import CameraSettings


def jpeg(grey):
    return cv2.imencode(".jpg", np.full((48, 64, 3), grey, np.uint8))[1].tobytes()


class Esp32(BaseHTTPRequestHandler):
    """Like CameraWebServer, it first hands over the frame that was left in its buffer."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        with suppress(ConnectionError):
            if self.headers["Authorization"] != f"Basic {b64encode(b'ada:s3@cret').decode()}":
                self.send_error(401)
            else:
                self.serve(self.path.partition("?")[0])

    def serve(self, path):
        match path:
            case "/capture":
                self.send("image/jpeg", [self.frame()])
            case "/stream" | "/unsized":
                self.send("multipart/x-mixed-replace;boundary=1234", self.parts(path == "/stream"))
            case "/page":
                self.send("text/html", [b"<html>"])
            case "/cut":
                self.send("image/jpeg", [jpeg(9)[:-40]])
            case "/endless":
                self.send("image/jpeg", itertools.repeat(bytes(1 << 16)))
            case "/silent":
                self.server.done.wait()
            case _:
                self.send_error(404)

    def frame(self):
        held, self.server.buffered = self.server.buffered, self.server.scene
        return jpeg(held)

    def parts(self, sized):
        for _ in range(3):
            frame = self.frame()
            length = b"Content-Length: %d\r\n" % len(frame) if sized else b""
            yield b"\r\n--1234\r\n"
            yield b"Content-Type: image/jpeg\r\n" + length + b"\r\n"
            yield from (frame[:100], frame[100:])

    def send(self, kind, chunks):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()
        for chunk in itertools.chain(chunks, [b""]):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Esp32) as esp:
        esp.scene, esp.buffered, esp.done = 100, 0, threading.Event()
        threading.Thread(target=esp.serve_forever, args=(0.01,)).start()
        yield esp
        esp.done.set()
        esp.shutdown()


def camera_at(server, path, login="ada:s3%40cret"):
    source = f"http://{login}@127.0.0.1:{server.server_port}{path}?key=s3cret"
    return make_camera(CameraSettings(kind="url", source=source))


@pytest.mark.parametrize("path", ["/capture", "/stream", "/unsized"])
def test_each_capture_shows_the_present(server, path):
    camera = camera_at(server, path)
    camera.open()
    for server.scene in (60, 200):
        assert camera.capture().mean() == pytest.approx(server.scene, abs=2)


@pytest.mark.parametrize(
    ("path", "login", "cause"),
    [
        ("/page", "ada:s3%40cret", "whole JPEG"),
        ("/cut", "ada:s3%40cret", "whole JPEG"),
        ("/endless", "ada:s3%40cret", "over 16 MB"),
        ("/silent", "ada:s3%40cret", "in time"),
        ("/nowhere", "ada:s3%40cret", "status 404"),
        ("/capture", "ada:wrongcret", "refused the login"),
        ("/capture", "ada:s3/cret", "not a web address"),
    ],
)
def test_a_failure_names_its_cause_and_no_credential(server, monkeypatch, path, login, cause):
    if path == "/silent":
        monkeypatch.setattr(url, "PATIENCE_SECONDS", 0.2)
    camera = camera_at(server, path, login)
    with pytest.raises(CameraError, match=cause) as caught:
        camera.capture()
    assert "cret" not in f"{caught.value} {camera.name}"
    assert "ada" not in f"{caught.value} {camera.name}"
