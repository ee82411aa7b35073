"""The ledger in a real PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from lapel_cloud.cloud import Cloud
from lapel_cloud.identity import make_invite
from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.log import Cursor
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import Settings
from lapel_cloud.tools.bench.local_cloud import bench_cloud
from lapel_edge.intake.notes import remember
from lapel_edge.sync.exchange import sync
from lapel_shared.errors import LapelError
from lapel_shared.system.ids import new_id
from tests.support.postgres import on_postgres, query
from tests.support.waiting import eventually
from tests.support.world import in_cloud, note, pair


@pytest.fixture
def ledger(tmp_path, database):
    with closing(Ledger(tmp_path)) as opened:
        opened.accounts.invite("ada")
        opened.ada = opened.accounts.find("ada")
        yield opened


def write(ledger, user, text):
    with ledger.open(user, writing=True) as user_ledger:
        user_ledger.write([note(text)], "d")


def read(ledger, cursor):
    (page,) = ledger.pages(ledger.ada, cursor)
    return [change.text for change in page.changes], page.cursor


@on_postgres
def test_a_reader_cannot_pass_a_row_that_commits_late(ledger):
    blocked = "SELECT pid FROM pg_locks WHERE NOT granted"
    ledger.accounts.invite("bob")
    with ThreadPoolExecutor() as pool:
        with ledger.open(ledger.ada, writing=True) as slow:
            slow.write([note("begun first")], "d")
            quick = pool.submit(write, ledger, ledger.ada, "begun second")
            eventually(lambda: quick.done() or query(ledger, blocked))
            write(ledger, ledger.accounts.find("bob"), "another user does not wait")
            early, cursor = read(ledger, Cursor())
        quick.result()
    assert early == []
    assert read(ledger, cursor)[0] == ["begun first", "begun second"]


def test_a_reader_that_follows_several_writers_misses_nothing(ledger):
    written, seen, cursor = [f"note {number}" for number in range(40)], [], Cursor()
    with ThreadPoolExecutor(4) as pool:
        writes = [pool.submit(write, ledger, ledger.ada, text) for text in written]
        finished = False
        while not finished:
            finished = all(each.done() for each in writes)
            news, cursor = read(ledger, cursor)
            seen += news
    assert sorted(seen) == sorted(written)


def test_a_reader_sees_one_moment(ledger):
    with ledger.open(ledger.ada) as user_ledger:
        write(ledger, ledger.ada, "later")
        assert (user_ledger.log.head(), user_ledger.log.after(Cursor()).changes) == (0, [])


@on_postgres
def test_a_job_commits_with_its_batch_and_holds_only_an_id(ledger):
    def receive(*, due=0, fail=False):
        with ledger.open(ledger.ada, writing=True) as user_ledger:
            source = note("Zorblat")
            user_ledger.receive(new_id(), "d", [source], {source.id: None}, due=due)
            assert not fail

    queued = "SELECT args FROM procrastinate_jobs"
    with pytest.raises(AssertionError):
        receive(fail=True)
    receive(due=time.time() + 600)
    assert query(ledger, queued) == []
    receive()
    receive()
    assert query(ledger, queued) == [{"user": ledger.ada}]


def test_nodes_that_start_together_migrate_once(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("LAPEL_DATABASE_URL", postgres.fresh())
    with ThreadPoolExecutor() as pool:
        ledgers = list(pool.map(Ledger, [tmp_path] * 4))
    ledgers[0].accounts.invite("ada")
    for each in ledgers:
        with closing(each):
            assert list(each.accounts.names().values()) == ["ada"]


@on_postgres
def test_nodes_share_their_keys_through_named_files(database, tmp_path, monkeypatch):
    def fingerprint(name):
        with closing(Cloud(tmp_path / name)) as node:
            return make_invite(node, "ada").fingerprint

    first = fingerprint("one")
    with pytest.raises(LapelError, match="Put that file back"):
        fingerprint("two")
    (tmp_path / "two" / "master.key").write_text("ab" * 32)
    with pytest.raises(LapelError, match="Give every node the same key"):
        fingerprint("two")
    monkeypatch.setenv("LAPEL_MASTER_KEY_FILE", str(tmp_path / "one" / "master.key"))
    monkeypatch.setenv("LAPEL_TLS_FILE", str(tmp_path / "one" / "tls.pem"))
    assert fingerprint("two") == first


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://lapel:zorblat@127.0.0.1:{port}/postgres",
        "postgres://lapel@127.0.0.1:{port}/postgres?password=zorblat",
        "postgresql://lapel:a@zorblat@127.0.0.1:{port}/postgres",
        "postgresql://lapel:zorblat",
        "mysql://lapel:zorblat@127.0.0.1:{port}/postgres",
        "password=zorblat",
    ],
)
def test_a_bad_url_is_explained_without_its_password(postgres, lapel_cloud, monkeypatch, url):
    monkeypatch.setenv("LAPEL_DATABASE_URL", url.format(port=postgres.port))
    complaint = lapel_cloud.fails("invite", "ada")
    assert "LAPEL_DATABASE_URL" in complaint
    assert "zorblat" not in complaint


def test_devices_carry_on_after_a_migration(postgres, device, lapel_cloud, monkeypatch):
    url = postgres.fresh()
    assert "Set LAPEL_DATABASE_URL" in lapel_cloud.fails("migrate")
    with closing(Cloud()) as old, serving(old, "127.0.0.1", Ports(0, 0), work=False) as ports:
        remember(pair(device, old, "ada"), "Mia plays cello")
        assert sync(device).pending == 1
        (page,) = old.ledger.pages(old.ledger.accounts.find("ada"))
        monkeypatch.setenv("LAPEL_DATABASE_URL", url)
        assert "is in use" in lapel_cloud.fails("migrate")

    assert lapel_cloud("migrate")["copied"]["batches"] == 1
    assert "already has users" in lapel_cloud.fails("migrate")
    (old.home / "ledger.db").unlink()
    with closing(Cloud()) as new, serving(new, "127.0.0.1", Ports(ports.grpc, 0)):
        with new.ledger.open(new.ledger.accounts.find("ada")) as user_ledger:
            assert user_ledger.log.knows(page.cursor)
        remember(device, "The lake was calm")
        assert sync(device, wait=True).pending == 0
        assert sorted(each["type"] for each in in_cloud(new)) == [*["episodic"] * 2, "semantic"]


def test_a_plain_role_with_an_awkward_password_is_enough(postgres, device, monkeypatch):
    postgres.execute("CREATE ROLE plain LOGIN PASSWORD 'p@ss w/%'")
    postgres.execute("CREATE DATABASE plain OWNER plain")
    url = f"postgresql://plain:p%40ss%20w%2F%25@127.0.0.1:{postgres.port}/plain"
    monkeypatch.setenv("LAPEL_DATABASE_URL", url)
    with closing(Cloud()) as node, serving(node, "127.0.0.1", Ports(0, 0)):
        remember(pair(device, node, "ada"), "The lake was calm")
        assert sync(device, wait=True).pending == 0


@on_postgres
def test_a_benchmark_keeps_out_of_the_real_database(ledger, tmp_path):
    with bench_cloud(tmp_path / "bench", Settings(), work=False) as bench:
        assert bench.ledger.accounts.names() == {}


@on_postgres
def test_a_node_outlives_its_connections(paired, cloud):
    eventually(lambda: query(cloud.ledger, "SELECT id FROM procrastinate_workers"))
    with cloud.ledger.db.transaction(writing=True) as connection:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        connection.execute(
            sa.text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        )
    remember(paired, "The lake was calm")
    assert sync(paired, wait=True).pending == 0
