"""Search caches: bounded, shared between processes, and swept for deletions made elsewhere."""

import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger.tables import users
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import CacheSettings, Settings
from lapel_shared.memory import Tombstone
from lapel_shared.store.database import Database
from tests.support.waiting import eventually
from tests.support.world import all_rows, note, texts

CHURN = """
import sys
from lapel_cloud.cloud import Cloud
replicas = Cloud().replicas
print(flush=True)
for _ in range(5):
    with replicas.open(sys.argv[1], embedded=False) as store:
        assert store.db.value("PRAGMA integrity_check") == "ok"
    replicas.discard(sys.argv[1])
"""


@pytest.fixture
def node(database):
    with ExitStack() as opened:
        yield lambda **cache: opened.enter_context(
            closing(Cloud(settings=Settings(cache=CacheSettings(**cache))))
        )


def write(cloud, name, change):
    cloud.ledger.accounts.invite(name)
    user = cloud.ledger.accounts.find(name)
    with cloud.ledger.open(user, writing=True) as user_ledger:
        user_ledger.write([change], "d")
    return user


def search(cloud, user):
    with cloud.replicas.open(user, embedded=False) as store:
        return texts(store)


def cached(cloud):
    return {path.name for path in (cloud.home / "cache").iterdir()}


def test_a_node_honours_deletions_that_it_was_never_told_of(node):
    here, elsewhere, secret = node(sweep_seconds=0.05), node(), note("Zorblat")
    ada, bob = write(here, "ada", secret), write(here, "bob", note("Hello"))
    assert (search(here, ada), search(here, bob)) == (["Zorblat"], ["Hello"])
    with here.ledger.open(ada) as user_ledger:
        (file,) = (here.home / "cache" / ada).glob("*.db")
        on_disk = Database(file, user_ledger.rows.key.derive("cache"))

    with on_disk, serving(here, "127.0.0.1", Ports(0, 0), work=False):
        assert "orblat" in all_rows(on_disk)
        write(elsewhere, "ada", Tombstone(id=secret.id))
        with elsewhere.ledger.db.transaction(writing=True) as connection:
            connection.execute(users.delete().where(users.c.id == bob))
        eventually(lambda: cached(here) == {ada} and "orblat" not in all_rows(on_disk))


def test_the_least_recently_used_caches_make_room(node):
    cloud = node(open_users=0)
    ada, bob, eve = (write(cloud, name, note(name)) for name in ("ada", "bob", "eve"))
    for user in (ada, bob, ada):
        search(cloud, user)
    assert not list(cloud.home.glob("cache/*/*-wal"))  # none is held open
    two = sum(file.stat().st_size for file in cloud.home.glob("cache/*/*"))

    small = node(open_users=0, disk_mb=1.2 * two / 1e6)
    search(small, eve)
    assert cached(small) == {ada, eve}
    assert search(small, bob) == ["bob"]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_two_processes_share_a_folder_while_one_evicts(node):
    cloud, written = node(), ["first"]
    ada = write(cloud, "ada", note("first"))
    with subprocess.Popen([sys.executable, "-c", CHURN, ada], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        while other.poll() is None:
            written.append(f"note {len(written)}")
            write(cloud, "ada", note(written[-1]))
            assert sorted(search(cloud, ada)) == sorted(written)
    assert other.returncode == 0
