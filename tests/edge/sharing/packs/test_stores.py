"""`lapel pack stores`, and a real S3 server."""

import os
import socket
import sys

import pytest

from lapel_edge.sharing.packs import blobs
from lapel_shared.packs.file import MOST_ENCRYPTED_BYTES
from tests.support.s3 import S3
from tests.support.web_store import WebStore

ADD = ("pack", "stores", "add")
BLOB = b"age-encryption.org/v1\n"


@pytest.fixture(autouse=True)
def no_account(tmp_path, monkeypatch):
    for name in [each for each in os.environ if each.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "credentials"))


@pytest.fixture
def web(tmp_path):
    with WebStore(tmp_path / "served") as server:
        yield server


@pytest.fixture(scope="module")
def s3_server(tmp_path_factory):
    with S3(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def s3(s3_server, no_account, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_server.endpoint)
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", s3_server.KEY)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", s3_server.secret)
    return s3_server


def test_stores_are_added_listed_and_removed(lapel, web, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "No stores yet" in lapel.run("pack", "stores").output
    assert "give --public" in lapel.run(*ADD, "served").stderr
    lapel(*ADD, "served/", "--public", web.url + "/")
    assert lapel("pack", "stores") == [
        {"url": web.folder.as_uri(), "mirror": web.url, "endpoint": None}
    ]
    assert not any(web.folder.iterdir())
    assert lapel("pack", "stores", "remove", "served") == {"removed": [web.folder.as_uri()]}
    assert "not one of your stores" in lapel.fails("pack", "stores", "remove", "served")


def test_a_password_is_never_printed_or_kept_in_the_clear(lapel, web, tmp_path):
    shown = [lapel.run(*ADD, web.login_url).output, lapel.run("pack", "stores").output]
    shown.append(str(lapel("pack", "stores")))
    files = [each for each in (tmp_path / "device").rglob("*") if each.is_file()]
    assert files and not any(b"hunter2" in each.read_bytes() for each in files)
    shown.append(lapel.run("pack", "stores", "remove", web.url).output)
    shown.append(lapel.fails("pack", "stores", "remove", web.login_url))
    shown.append(lapel.fails(*ADD, web.login_url + "/elsewhere"))
    assert all(web.url in each and "hunter2" not in each for each in shown)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([""], "must be a folder"),
        (["ada:hunter2@127.0.0.1/packs"], "must be a folder"),
        (["http://ada:hunter2/x@127.0.0.1/packs"], "percent-encoded"),
        (["http://127.0.0.1:1/hunter2@127.0.0.1"], "percent-encoded"),
        (["http://127.0.0.1/packs?token=hunter2"], "no query"),
        (["http://"], "malformed"),
        (["file://server/packs"], "malformed"),
        (["file:///a%00b"], "malformed"),
        (["~no-such-user/packs"], "full path"),
        (["s3://key:hunter2@bucket"], "AWS variables"),
        (["s3://bucket", "--endpoint", "127.0.0.1:9000"], "An endpoint is"),
        (["packs", "--endpoint", "http://127.0.0.1"], "Only an s3://"),
        (["packs", "--public", "http://ada:hunter2@127.0.0.1"], "no user or password"),
    ],
)
def test_a_bad_address_gets_one_line(lapel, arguments, told):
    line = lapel.fails(*ADD, *arguments)
    assert told in line and "hunter2" not in line


def test_a_store_that_fails_its_probe_is_not_added(lapel, web, tmp_path):
    assert "refused (HTTP 401)" in lapel.fails(*ADD, web.url)
    assert "cannot be read back" in lapel.fails(*ADD, tmp_path / "other", "--public", web.url)
    web.overrides["GET"] = lambda request: request.answer(403)
    assert "not publicly readable" in lapel.fails(*ADD, web.login_url)
    assert not any(web.folder.iterdir()) and not any((tmp_path / "other").iterdir())
    assert lapel("pack", "stores") == []


def test_a_store_that_cannot_delete_is_added_with_a_warning(lapel, web):
    web.overrides["DELETE"] = lambda request: request.answer(405)
    warning = lapel.run(*ADD, web.login_url).stderr
    (probe,) = web.folder.iterdir()
    assert probe.name in warning and len(lapel("pack", "stores")) == 1


def test_s3_is_written_with_keys_and_read_with_neither_keys_nor_extra(lapel, device, s3):
    largest = BLOB.ljust(MOST_ENCRYPTED_BYTES)
    lapel(*ADD, "s3://open/my packs", "--endpoint", s3.endpoint)
    stored = blobs.put(device, largest)
    assert stored.mirrors == [f"{s3.endpoint}/open/my%20packs"]
    assert s3.names("open") == [f"my packs/{stored.digest}"]
    with pytest.MonkeyPatch.context() as reader:
        reader.delenv("AWS_SECRET_ACCESS_KEY")
        reader.setitem(sys.modules, "minio", None)
        assert blobs.fetch(stored.mirrors, stored.digest) == largest
        assert "needs the 's3' extra" in lapel.fails(*ADD, "s3://open")
    assert blobs.remove(device, stored.digest) == blobs.remove(device, stored.digest) == []
    assert s3.names("open") == []


def test_a_private_bucket_is_not_added(lapel, s3):
    assert "the bucket is not publicly readable" in lapel.fails(*ADD, "s3://closed")
    assert s3.names("closed") == []


def test_s3_keys_come_from_the_variables_or_the_file_alone(lapel, s3, tmp_path, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    assert "SignatureDoesNotMatch" in lapel.fails(*ADD, "s3://open")
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    with monkeypatch.context() as offline:
        offline.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("a host was sought"))
        assert "no S3 keys were found" in lapel.fails(*ADD, "s3://open")
    (tmp_path / "credentials").write_text(
        f"[packs]\naws_access_key_id = {s3.KEY}\naws_secret_access_key = {s3.secret}\n"
    )
    monkeypatch.setenv("AWS_PROFILE", "packs")
    assert lapel(*ADD, "s3://open")["endpoint"] == s3.endpoint


def test_an_endpoint_that_is_not_s3_gets_one_line(lapel, s3, web):
    arguments = (*ADD, "s3://open", "--endpoint", web.url.removesuffix("/packs"))
    web.overrides["GET"] = lambda request: request.answer(200, b"Welcome")
    assert "does not answer as S3 does" in lapel.fails(*arguments)
    web.stop()
    assert "cannot be reached" in lapel.fails(*arguments)
