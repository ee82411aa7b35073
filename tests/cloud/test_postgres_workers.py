"""Several workers on one ledger."""

import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from datetime import datetime, timedelta

import pytest

from lapel_cloud.agents import worker
from lapel_cloud.agents.worker import Worker
from lapel_cloud.cloud import Cloud
from lapel_shared.system.ids import new_id
from tests.support.fake_gemini import episode, route
from tests.support.postgres import on_postgres, query
from tests.support.waiting import eventually
from tests.support.world import in_cloud, note


@pytest.fixture
def idle(gemini, database, tmp_path):
    """A cloud with no worker yet."""
    with (tmp_path / "cloud" / "settings.toml").open("w") as settings:
        settings.write("[worker]\ntakeover_seconds = 2\n")
    with closing(Cloud()) as cloud:
        for name in ("ada", "bob"):
            cloud.ledger.accounts.invite(name)
        yield cloud


def send(cloud, user, text, due=0):
    """From a device of its own, so that it is not merged with another batch."""
    source = note(text)
    with cloud.ledger.open(cloud.ledger.accounts.find(user), writing=True) as user_ledger:
        user_ledger.receive(new_id(), new_id(), [source], {source.id: None}, due=due)


def all_done(cloud):
    return not query(cloud.ledger, "SELECT id FROM batches WHERE stage <> 'done'")


def test_a_killed_workers_batch_is_taken_over_and_applied_once(idle, gemini):
    held, killed = threading.Event(), threading.Event()

    def hold(call):
        held.set()
        killed.wait(60)
        return route("episodic")

    gemini.script("meta", hold, route("episodic"))
    gemini.always["episodic"] = episode("A swim in the lake.", ["c1"])
    send(idle, "ada", "Swam")
    with subprocess.Popen([sys.executable, "-m", "lapel_cloud", "worker"]) as doomed:
        try:
            assert held.wait(60)
            with Worker(idle):
                doomed.kill()
                doomed.wait()
                killed.set()
                eventually(lambda: all_done(idle))
        finally:
            doomed.kill()
    assert sorted(each["text"] for each in in_cloud(idle)) == ["A swim in the lake.", "Swam"]
    assert (len(gemini.calls_to("meta")), len(gemini.calls_to("episodic"))) == (2, 1)


def test_each_users_batches_are_worked_once_and_in_order(idle, gemini):
    sent = {user: [f"{user} walked {n} miles" for n in range(4)] for user in ("ada", "bob")}
    with Worker(idle), Worker(idle):
        for pair in zip(*sent.values(), strict=True):
            for text in pair:
                send(idle, text[:3], text)
        eventually(lambda: all_done(idle))
    worked = [call.items[-1]["text"] for call in gemini.calls_to("meta")]
    assert {user: [text for text in worked if text.startswith(user)] for user in sent} == sent


def test_a_quiet_batch_is_worked_when_its_time_comes(idle, gemini):
    send(idle, "bob", "Not yet", due=time.time() + 600)
    send(idle, "ada", "Soon", due=time.time() + 0.5)
    with Worker(idle):
        eventually(lambda: query(idle.ledger, "SELECT id FROM batches WHERE stage = 'done'"))
    assert [call.items[-1]["text"] for call in gemini.calls_to("meta")] == ["Soon"]


@on_postgres
def test_each_user_is_consolidated_once_a_night(idle, monkeypatch):
    tidied = []
    monkeypatch.setattr("lapel_cloud.agents.queue.consolidate", lambda _, user: tidied.append(user))
    early, late = Worker(idle), Worker(idle)
    tomorrow = datetime.now().astimezone() + timedelta(days=1)
    monkeypatch.setattr(worker, "_now", lambda: tomorrow)
    with ExitStack() as running:
        running.enter_context(early)
        eventually(lambda: len(tidied) == 2)
        running.enter_context(late)
        eventually(lambda: len(query(idle.ledger, "SELECT id FROM procrastinate_workers")) == 2)
        eventually(lambda: not query(idle.ledger, "SELECT id FROM procrastinate_jobs"))
    assert sorted(tidied) == sorted(idle.ledger.accounts.names())
