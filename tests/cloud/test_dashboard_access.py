import re
import ssl
import time
from urllib.parse import urlsplit

import pytest
import requests

from lapel_cloud.cloud import Cloud
from lapel_cloud.dashboard.app import create_dashboard
from lapel_cloud.service.node import Ports, serving
from lapel_edge.device import Device
from lapel_edge.intake.notes import remember
from lapel_edge.sync.exchange import sync
from tests.support.dashboard import Visit, link_for, words_of
from tests.support.world import files_holding, pair, texts

one_database = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def routes(cloud, memory_id):
    for template, methods in create_dashboard(cloud, print).openapi()["paths"].items():
        path = re.sub(r"{\w+}", "x", template.replace("{memory_id}", memory_id))
        yield from ((method.upper(), path) for method in methods if path != "/sign-in")


def test_a_link_works_once_and_is_not_spent_by_a_preview(paired, cloud, lapel, lapel_cloud):
    for link in (lapel("dashboard")["link"], lapel_cloud("login", "ada")["link"]):
        assert requests.get(link, timeout=10).status_code == 200
        visit = Visit(link)
        assert "Your days will appear here" in visit.read("/")
        assert Visit(link).signed_in.status_code == 403
        cookie = visit.signed_in.history[0].headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=strict" in cookie
        assert not files_holding(visit.browser.cookies["lapel-dashboard-session"], cloud.home)
    assert "no user 'bob'" in lapel_cloud.fails("login", "bob")


def test_links_and_sessions_end(paired, cloud, lapel, lapel_cloud, monkeypatch):
    by_device, by_operator = Visit(lapel("dashboard")["link"]), Visit(link_for(cloud))
    lapel_cloud("revoke", "ada", lapel_cloud("devices", "ada")[0]["id"])
    assert (by_device.get("/").status_code, by_operator.get("/").status_code) == (401, 200)

    leaving = Visit(link_for(cloud))
    stolen = leaving.browser.cookies.copy()
    leaving.post("/sign-out")
    leaving.browser.cookies = stolen
    assert leaving.get("/").status_code == 401

    link, now = link_for(cloud), time.time
    monkeypatch.setattr(time, "time", lambda: now() + 16 * 60)
    assert "has expired" in words_of(Visit(link).signed_in)
    assert by_operator.get("/").status_code == 200


@one_database
def test_guessing_at_links_is_limited(paired, cloud):
    wrong = link_for(cloud) + "x"
    statuses = [Visit(wrong).signed_in.status_code for _ in range(12)]
    assert statuses[0] == 403 and statuses[-1] == 429


@one_database
def test_every_route_needs_a_session_and_every_form_its_token(paired, cloud):
    note = remember(paired, "The kayak is in the shed.")
    sync(paired, wait=True)
    visit = Visit(link_for(cloud))
    for method, path in routes(cloud, note.id):
        stranger = requests.request(method, visit.origin + path, timeout=10)
        assert stranger.status_code == 401, path
        assert "default-src 'none'" in stranger.headers["content-security-policy"]
        assert stranger.headers["cache-control"] == "no-store"
        if method == "POST":
            assert visit.post(path, csrf="").status_code == 403, path
    visit.browser.headers["Origin"] = "https://elsewhere.example"
    assert visit.post(f"/memory/{note.id}/forget").status_code == 403
    assert "kayak" in visit.read("/")


def test_no_route_shows_or_changes_another_users_memories(paired, cloud, tmp_path):
    note = remember(paired, "My kayak is called Puffin.")
    sync(paired, wait=True)
    with Device(tmp_path / "bob") as bobs:
        remember(pair(bobs, cloud, "bob"), "My canoe is red.")
        sync(bobs, wait=True)
    bob = Visit(link_for(cloud, "bob"))
    fields = {"q": "kayak", "question": "What is my kayak called?", "summary": "Changed."}
    for method, path in (each for each in routes(cloud, note.id) if "sign-out" not in each[1]):
        response = bob.get(path, **fields) if method == "GET" else bob.post(path, **fields)
        assert "Puffin" not in response.text and response.status_code < 500, path
        assert response.status_code == 404 or note.id not in path
    sync(paired, wait=True)
    assert texts(paired.store, "episodic") == ["My kayak is called Puffin."]


@one_database
def test_plain_http_is_for_this_machine_and_tls_for_the_rest(database, device, lapel):
    cloud = Cloud()
    with serving(cloud, "127.0.0.1", Ports(0, 0, 0)) as ports:
        pair(device, cloud, "ada")
        link = urlsplit(lapel("dashboard")["link"])
        assert (link.scheme, link.port) == ("https", ports.https)
        served = ssl.get_server_certificate(("127.0.0.1", ports.https))
        assert served in (cloud.home / "web.pem").read_text()

        # As a proxy on this machine would pass on a stranger's plain request.
        plain, forwarded = f"http://127.0.0.1:{ports.http}", {"X-Forwarded-For": "192.0.2.1"}
        refused = requests.get(f"{plain}/sign-in", headers=forwarded, timeout=10)
        assert refused.status_code == 403 and "https://" in refused.text
        assert requests.get(f"{plain}/healthz", headers=forwarded, timeout=10).ok
        secure = requests.post(
            f"{plain}/sign-in",
            data={"code": link.query.removeprefix("code=")},
            headers=forwarded | {"X-Forwarded-Proto": "https"},
            allow_redirects=False,
            timeout=10,
        )
        assert re.match("__Host-.*Secure", secure.headers["set-cookie"])
    cloud.close()


@one_database
def test_links_name_the_proxy_if_one_is_set(database, lapel_cloud, tmp_path):
    lapel_cloud("invite", "ada")
    settings = tmp_path / "cloud" / "settings.toml"
    settings.write_text('[dashboard]\nurl = "https://lapel.example.org/"')
    assert lapel_cloud("login", "ada")["link"].startswith("https://lapel.example.org/sign-in?")
    settings.write_text('[dashboard]\nurl = "lapel.example.org"')
    assert "dashboard.url" in lapel_cloud.fails("login", "ada")
