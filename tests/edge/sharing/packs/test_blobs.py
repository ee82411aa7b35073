"""Putting, fetching and removing, on folders and web servers."""

import gzip
import os
import socket
import ssl
import subprocess

import httpcore2
import pytest

from lapel_edge.sharing.packs import blobs
from lapel_edge.sharing.packs.storage import addresses, chosen, network
from lapel_edge.sharing.packs.storage.store import Store
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.packs.file import MOST_ENCRYPTED_BYTES, digest
from tests.support.programs import need
from tests.support.web_store import WebStore

BLOB = b"age-encryption.org/v1\n" + bytes(range(256)) * 1000
NAME = digest(BLOB)


@pytest.fixture
def web(tmp_path):
    with WebStore(tmp_path / "served") as server:
        yield server


@pytest.fixture
def good(tmp_path):
    (tmp_path / "good").mkdir()
    (tmp_path / "good" / NAME).write_bytes(BLOB)
    return (tmp_path / "good").as_uri()


def add(device, url, **options):
    chosen.add(device, Store.from_typed(str(url), **options))


def failure(device, *mirrors):
    with pytest.raises(LapelError, match="No mirror gave the pack") as raised:
        blobs.fetch(mirrors, NAME)
    (line,) = str(raised.value).splitlines()
    return line


def test_a_blob_goes_to_every_store_and_outlives_one(device, web, tmp_path):
    folder = tmp_path / "my [pâcks]* #1"
    add(device, web.login_url)
    add(device, folder)
    stored = blobs.put(device, BLOB)
    assert stored == (NAME, [web.url, folder.as_uri()], [])
    assert [each.name for each in (*folder.iterdir(), *web.folder.iterdir())] == [NAME, NAME]
    assert blobs.fetch([web.url], NAME) == BLOB
    assert all("Authorization" not in sent for method, _, sent in web.requests if method == "GET")
    web.stop()
    assert blobs.fetch(stored.mirrors, NAME) == BLOB
    assert blobs.remove(device, NAME) == [f"{web.url}: it cannot be reached"]
    assert not any(folder.iterdir())


def test_removing_twice_is_no_problem_but_an_unplugged_drive_is(device, web, tmp_path):
    add(device, web.login_url)
    add(device, tmp_path / "drive")
    blobs.put(device, BLOB)
    assert blobs.remove(device, NAME) == blobs.remove(device, NAME) == []
    assert not any(web.folder.iterdir())
    (tmp_path / "drive").rmdir()
    assert len(blobs.remove(device, NAME)) == len(blobs.put(device, BLOB).problems) == 1
    assert not (tmp_path / "drive").exists()


def test_only_a_store_that_gives_the_bytes_back_is_a_mirror(device, web, tmp_path):
    add(device, web.login_url)
    web.overrides["GET"] = lambda request: request.answer(200, b"<html>Sign in</html>")
    with pytest.raises(LapelError, match=r"No store took the pack.*does not match the hash"):
        blobs.put(device, BLOB)
    add(device, tmp_path / "folder")
    stored = blobs.put(device, BLOB)
    assert stored.mirrors == [(tmp_path / "folder").as_uri()]
    assert len(stored.problems) == 1 and "hunter2" not in stored.problems[0]


def test_a_failed_write_leaves_nothing_in_the_folder(device, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    add(device, tmp_path / "folder")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LapelError, match="no space left"):
        blobs.put(device, BLOB)
    assert not any((tmp_path / "folder").iterdir())


def test_what_cannot_be_put(device):
    with pytest.raises(BadInput, match="Only an encrypted pack"):
        blobs.put(device, b"lapel-pack/1\n")
    with pytest.raises(BadInput, match="up to 8 MB"):
        blobs.put(device, BLOB + bytes(MOST_ENCRYPTED_BYTES))
    with pytest.raises(LapelError, match="lapel pack stores add"):
        blobs.put(device, BLOB)


@pytest.mark.parametrize("name", ["", "*", "../" + NAME, NAME + "\n"])
def test_a_digest_cannot_name_another_file(device, good, name):
    with pytest.raises(BadInput, match="not a pack's hash"):
        blobs.fetch([good], name)
    with pytest.raises(BadInput, match="not a pack's hash"):
        blobs.remove(device, name)


def endless(opening, piece, pause=0):
    def answer(request):
        request.wfile.write(opening)
        while not request.server.store.stopped.wait(pause):
            request.wfile.write(piece)

    return answer


def redirect(to):
    return lambda request: request.answer(302, Location=to)


FAULTS = {
    "missing": (lambda r: r.answer(404), "not there"),
    "failing": (lambda r: r.answer(500), "HTTP 500"),
    "lying": (lambda r: r.answer(200, BLOB[::-1]), "does not match"),
    "zipped": (
        lambda r: r.answer(200, gzip.compress(BLOB), **{"Content-Encoding": "gzip"}),
        "hash",
    ),
    "cut short": (lambda r: r.answer(200, BLOB[:9], **{"Content-Length": 99}), "broken"),
    "not HTTP": (lambda r: r.wfile.write(b"\x1b[2J\r\n\r\n"), "broken"),
    "oversized": (endless(b"HTTP/1.0 200 OK\r\n\r\n", bytes(1 << 20)), "larger than any pack"),
    "looping": (redirect("/again"), "redirects too often"),
    "to a file": (redirect(f"file:///{NAME}"), "other than a web address"),
    "to nonsense": (redirect("http://[/"), "broken"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_mirror_is_passed_over(device, web, good, fault):
    web.overrides["GET"], told = FAULTS[fault]
    assert told in failure(device, web.url)
    assert blobs.fetch([web.url, good], NAME) == BLOB


@pytest.mark.parametrize(
    ("limit", "answer", "told"),
    [
        ("QUIET_SECONDS", lambda r: r.server.store.stopped.wait(), "stopped answering"),
        ("MOST_SECONDS", endless(b"HTTP/1.0 200 OK\r\n\r\n", b"x", 0.01), "too slow"),
        ("MOST_SECONDS", endless(b"HTTP/1.0 200 OK\r\nName: ", b"x", 0.01), "too slow"),
    ],
    ids=["hanging", "dripping its body", "dripping its headers"],
)
def test_a_slow_mirror_is_given_up(device, web, good, monkeypatch, limit, answer, told):
    monkeypatch.setattr(network, limit, 0.1)
    web.overrides["GET"] = answer
    assert told in failure(device, web.url)
    assert blobs.fetch([web.url, good], NAME) == BLOB


def test_a_folder_gives_only_a_regular_file_of_a_packs_size(device, good, tmp_path):
    def oversized(path):
        with path.open("wb") as file:
            file.truncate(1 << 36)

    makers = [os.mkfifo, os.mkdir, lambda path: path.symlink_to(tmp_path / "good" / NAME)]
    for number, make in enumerate([*makers, oversized]):
        (folder := tmp_path / str(number)).mkdir()
        make(folder / NAME)
        told = "larger than any pack" if make is oversized else "not a regular file"
        assert told in failure(device, str(folder))
    (folder / NAME).unlink()


def test_addresses_are_never_chained_or_globbed(device, good, web):
    for mirror in (f"simplecache::{good}", f"zip://::{good}", "memory://packs", "good", ""):
        assert "must be a folder, or begin with" in failure(device, mirror)
    assert "no such file" in failure(device, good[:-2] + "*")
    assert "not there" in failure(device, f"{web.url}::{good}")
    assert "None is listed" in failure(device)


def test_a_mirror_gets_none_of_the_readers_credentials(device, web, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ada password from-netrc\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "key")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    add(device, web.login_url)
    blobs.put(device, BLOB)
    web.requests.clear()
    assert blobs.fetch([web.url], NAME) == BLOB
    assert [set(sent) for *_, sent in web.requests] == [{"Host", "User-Agent", "Accept-Encoding"}]
    told = failure(device, web.login_url)
    assert "no user or password" in told and "hunter2" not in told


def test_reads_follow_a_redirect_and_writes_do_not(device, web, tmp_path):
    (web.folder / NAME).write_bytes(BLOB)
    with WebStore(tmp_path / "front") as front:
        front.overrides = dict.fromkeys(["GET", "PUT"], redirect(f"{web.url}/{NAME}?sig=a%2Fb"))
        assert blobs.fetch([front.url], NAME) == BLOB
        with pytest.raises(LapelError, match="HTTP 302"):
            add(device, front.login_url)
    assert [each[:2] for each in web.requests] == [("GET", f"/packs/{NAME}?sig=a%2Fb")]


def test_https_needs_a_trusted_certificate(device, tmp_path, monkeypatch):
    make = "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=store -addext"
    command = [need("openssl"), *make.split(), "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with WebStore(tmp_path / "served", tls) as web:
        assert "certificate is not trusted" in failure(device, web.url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        add(device, web.login_url)
        assert blobs.fetch(blobs.put(device, BLOB).mirrors, NAME) == BLOB


def test_which_addresses_are_forbidden():
    forbidden = "169.254.0.7 fe80::1 fe80::1%eth0 ::ffff:169.254.0.7 64:ff9b::a9fe:7 fd00:ec2::254"
    assert all(map(network.is_forbidden, forbidden.split()))
    assert not any(map(network.is_forbidden, ["127.0.0.1", "::1", "192.168.1.9", "203.0.113.5"]))


@pytest.fixture
def dialled(monkeypatch):
    """A mock resolver, and what was then dialled. Nothing but loopback ever is."""
    hosts = {"near.test": ["127.0.0.1"], "mixed.test": ["127.0.0.1", "169.254.0.7"]}
    seen, connect = [], httpcore2.SyncBackend.connect_tcp

    def look_up(host, port, *_, **__):
        found = hosts.get(host, [host])
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (each, port)) for each in found]

    def dial(backend, host, *arguments, **options):
        seen.append(host)
        assert host == "127.0.0.1"
        return connect(backend, host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(httpcore2.SyncBackend, "connect_tcp", dial)
    return seen


def test_a_name_with_a_link_local_address_is_refused_after_a_redirect_too(device, web, dialled):
    assert "link-local" in failure(device, f"http://mixed.test:{web.port}/packs")
    assert dialled == []
    web.overrides["GET"] = redirect(f"http://mixed.test:{web.port}/packs")
    assert "link-local" in failure(device, f"http://near.test:{web.port}/packs")
    assert dialled == ["127.0.0.1"]  # the address that was checked, and not the name again
    assert [sent["Host"] for *_, sent in web.requests] == [f"near.test:{web.port}"]


def test_a_bucket_is_read_at_its_web_address():
    def on_web(text):
        return addresses.bucket_on_web(addresses.parse(text))

    assert on_web("s3://packs/a b/") == "https://packs.s3.amazonaws.com/a%20b"
    assert on_web("s3://my.packs") == "https://s3.amazonaws.com/my.packs"
