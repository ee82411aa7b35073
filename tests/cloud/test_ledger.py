import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lapel_cloud.ledger import Ledger, tables
from lapel_cloud.ledger.log import Cursor
from lapel_shared.errors import LapelError
from lapel_shared.memory import Tombstone
from lapel_shared.system.ids import new_id
from tests.support.world import fact, note


@pytest.fixture
def ledger(tmp_path, database):
    opened = Ledger(tmp_path)
    opened.accounts.invite("ada")
    yield opened
    opened.close()


@pytest.fixture
def user_ledger(ledger):
    with ledger.open(ledger.accounts.find("ada"), writing=True) as opened:
        yield opened


def test_the_migrations_make_the_tables(user_ledger):
    ours = {"include_name": lambda name, *_: not str(name).startswith("procrastinate_")}
    context = MigrationContext.configure(user_ledger.rows.connection, opts=ours)
    assert compare_metadata(context, tables.metadata) == []


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_forgotten_payload_is_erased_from_the_files(ledger, tmp_path):
    user, source = ledger.accounts.find("ada"), note("Zorblat")
    with ledger.open(user, writing=True) as user_ledger:
        user_ledger.receive(new_id(), "d", [source], {source.id: b"picture"})
        sealed = [
            user_ledger.rows.first(table).sealed for table in (tables.entries, tables.pictures)
        ]
    with ledger.open(user, writing=True) as user_ledger:
        user_ledger.write([Tombstone(id=source.id)], "d")
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("ledger.db*"))
    assert not any(payload in on_disk for payload in sealed)


def test_a_merged_memory_is_queued_to_be_rebuilt_from_what_remains(user_ledger):
    gone, kept = note("a"), note("b")
    user_ledger.write([gone, kept, fact("ab", gone, kept)], "d")
    user_ledger.write([Tombstone(id=gone.id)], "d")
    assert [batch.captures for batch in user_ledger.inbox.open_batches()] == [(kept.id,)]


def test_a_cursor_from_another_history_is_not_known(user_ledger):
    user_ledger.write([note("a")], "d")
    cursor = user_ledger.log.after(Cursor()).cursor
    assert user_ledger.log.knows(cursor)
    assert not user_ledger.log.knows(cursor._replace(token="other"))


def test_a_lost_master_key_is_never_replaced(ledger, tmp_path):
    (tmp_path / "master.key").unlink()
    with pytest.raises(LapelError, match="Put that file back"):
        Ledger(tmp_path)
