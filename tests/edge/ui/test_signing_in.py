import hashlib
import json
import re
import ssl
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
import requests
from starlette.testclient import TestClient

from lapel_edge.device.passphrase import Passphrase
from lapel_edge.ui.app import ROUTERS, opened, serving
from lapel_shared.formats import qr
from lapel_shared.web.sessions import LINK_SECONDS, SESSION_SECONDS
from tests.support.dashboard import Visit
from tests.support.world import all_rows

ROUTES = [
    (method, re.sub(r"\{\w+\}", "a" * 16, route.path))
    for router in ROUTERS
    for route in router.routes
    for method in route.methods
]


def test_every_route_needs_a_session(visit):
    visit.browser.cookies.clear()
    answers = {visit.browser.request(m, visit.origin + path).status_code for m, path in ROUTES}
    assert answers == {401}


def test_every_form_needs_its_token_and_its_own_site(visit, lapel):
    forms = [path for method, path in ROUTES if method == "POST"]
    assert {visit.post(path, csrf="wrong").status_code for path in forms} == {403}
    visit.browser.headers["Origin"] = "http://elsewhere.invalid"
    assert {visit.post(path).status_code for path in forms} == {403}
    assert not lapel("status")["paused"]


def test_pages_are_strict_and_never_cached(visit):
    cookie = visit.signed_in.history[0].headers["Set-Cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    for path in ("/", "/vault", "/core", "/device", "/cloud"):
        response = visit.get(path)
        assert response.status_code == 200
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert response.headers["Cache-Control"] == "no-store"


def test_a_link_works_once_and_only_hashes_are_kept(sessions, device):
    used, unused = sessions.new_link().link, sessions.new_link().link
    (cookie,) = Visit(used).browser.cookies
    assert Visit(used).signed_in.status_code == 403
    for secret in (cookie.value, unused.partition("=")[2]):
        assert secret.lower() not in all_rows(device.db)


@pytest.mark.parametrize("direction", [1, -1])
def test_links_and_sessions_lapse_whichever_way_the_clock_goes(sessions, monkeypatch, direction):
    first, second = (sessions.new_link().link.partition("=")[2] for _ in range(2))
    token, now = sessions.redeem(first), time.time()
    monkeypatch.setattr(time, "time", lambda: now + direction * (LINK_SECONDS + 60))
    assert sessions.identify(token) and not sessions.redeem(second)
    monkeypatch.setattr(time, "time", lambda: now + direction * (SESSION_SECONDS + 60))
    assert not sessions.identify(token)


def test_a_session_outlasts_a_restart_until_all_are_ended(lapel):
    with serving(Passphrase(), "127.0.0.1", 0):
        visit = Visit(lapel("ui", "--link")["link"])
    assert "Start it with `lapel ui`" in lapel.fails("ui", "--link")
    with serving(Passphrase(), "127.0.0.1", 0):
        unused = lapel("ui", "--link")
        visit.origin = unused["url"]
        assert "The vault is empty" in visit.read("/vault")
        assert lapel("ui", "--sign-out-all") == {"ended": 1}
        assert visit.get("/vault").status_code == 401
        assert Visit(unused["link"]).signed_in.status_code == 403


def test_signing_out_ends_only_that_session(sessions, visit):
    other, (cookie,) = Visit(sessions.new_link().link), visit.browser.cookies
    visit.post("/sign-out")
    assert not sessions.identify(cookie.value)
    assert other.get("/").status_code == 200


def test_plain_http_is_refused_from_the_network():
    with opened(Passphrase()) as (app, _):
        phone = ("192.0.2.7", 50000)  # only a label: this client opens no socket
        assert TestClient(app, "http://pi.local", client=phone).get("/sign-in").status_code == 403
        assert TestClient(app, "https://pi.local", client=phone).get("/sign-in").status_code == 200


def test_on_a_network_it_serves_tls_and_prints_a_qr_code(lapel, device, monkeypatch):
    seen = {}

    def be_the_phone():
        seen.update(lapel("ui", "--link"))
        port = urlsplit(seen["url"]).port
        seen["der"] = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("127.0.0.1", port)))
        with requests.Session() as phone:
            phone.trust_env = False
            seen["cookie"] = phone.post(
                f"https://localhost:{port}/sign-in",
                {"code": seen["link"].partition("=")[2]},
                verify=device.home / "web.pem",
                allow_redirects=False,
            ).headers["Set-Cookie"]
            with pytest.raises(requests.ConnectionError):
                phone.get(f"http://127.0.0.1:{port}/sign-in")

    monkeypatch.setattr("lapel_edge.ui.app.is_loopback", lambda _: False)
    monkeypatch.setattr("lapel_edge.cli.ui._wait_until_stopped", be_the_phone)
    printed = lapel.run("ui", "--port", 0).stdout
    assert hashlib.sha256(seen["der"]).digest().hex(":").upper() == seen["fingerprint"]
    assert seen["cookie"].startswith("__Host-") and "Secure" in seen["cookie"]
    assert seen["fingerprint"] in printed
    assert qr.as_text(re.search(r"https://\S+", printed)[0]) in printed


def test_the_command_prints_one_line_and_logs_nothing():
    command = [sys.executable, "-m", "lapel_edge", "ui", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            ready = json.loads(process.stdout.readline())
            assert "Nothing is remembered yet" in Visit(ready["link"]).read("/")
        finally:
            process.terminate()
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0
    assert ready["url"].startswith("http://127.0.0.1:") and ready["fingerprint"] is None


def test_a_taken_port_and_a_missing_extra_are_explained(sessions, lapel, monkeypatch):
    port = urlsplit(sessions.new_link().url).port
    assert "pass --port" in lapel.fails("ui", "--port", port)
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    assert "needs the 'ui' extra" in lapel.fails("ui")
