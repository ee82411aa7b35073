"""Every way that Gemini can fail, through the real SDK."""

import time
from contextlib import closing

import pytest

from lapel_cloud.agents.model import Model, Shown
from lapel_cloud.agents.operations import Routing
from lapel_cloud.cloud import Cloud
from lapel_cloud.providers import ModelError
from lapel_cloud.settings import ModelSettings, Settings
from lapel_edge.intake.notes import remember
from lapel_edge.manage import inventory
from lapel_edge.sync.exchange import sync
from tests.support.fake_gemini import Raw, answer, episode, error, route
from tests.support.world import in_cloud, texts

BAD_REPLIES = {
    "unavailable": error(503),
    "daily quota": error(429, details=[{"violations": [{"quotaId": "RequestsPerDayPerModel"}]}]),
    "cut off": Raw(answer('{"scenes": [', "MAX_TOKENS")),
    "did not fit": Raw(answer("Sure! Here is what I found.")),
    "its schema": {"scenes": [], "managers": ["everything"]},
    "blocked": Raw({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}),
    "SPII": Raw({"candidates": [{"finishReason": "SPII"}]}),
    "empty": Raw({}),
    "usual form": Raw(b"<html>Bad gateway</html>"),
    "retired": error(404, "NOT_FOUND"),
    "refused the key": error(403, "PERMISSION_DENIED"),
}


@pytest.mark.parametrize("complaint", BAD_REPLIES)
def test_a_failing_batch_is_kept_shown_and_retried_and_blocks_nothing(
    gemini, paired, cloud, complaint
):
    gemini.always["meta"] = lambda call: (
        BAD_REPLIES[complaint] if "cello" in call.text.partition("NEW CAPTURES")[2] else route()
    )
    remember(paired, "Mia plays cello")
    sync(paired, wait=True)
    remember(paired, "The lake was calm")
    sync(paired, wait=True)

    status = inventory.status(paired)
    assert status["pending"] == 1
    assert complaint in status["cloud_problem"]
    assert {each["type"] for each in in_cloud(cloud)} == {"episodic", "semantic"}

    gemini.always["meta"] = route("episodic")
    gemini.script("episodic", episode("Heard of Mia's cello.", ["c1"]))
    assert sync(paired, wait=True).pending == 0
    assert "Heard of Mia's cello." in texts(paired.store)
    assert inventory.status(paired)["cloud_problem"] is None


def test_one_failed_manager_commits_nothing_of_the_others(gemini, paired):
    gemini.always |= {
        "meta": route("episodic", "semantic"),
        "episodic": episode("A swim.", ["c1"]),
        "semantic": error(500),
    }
    remember(paired, "Swam")
    assert sync(paired, wait=True).pending == 1
    assert texts(paired.store) == ["Swam"]


def ask(**settings):
    with closing(Cloud(settings=Settings(model=ModelSettings(**settings)))) as cloud:
        cloud.ledger.accounts.invite("ada")
        model = Model(cloud, cloud.ledger.accounts.find("ada"))
        return model.ask("meta", "You are the meta", ["x"], Routing, Shown())


def test_retries_back_off_and_obey_the_wait_hint(gemini, monkeypatch):
    waits = []
    monkeypatch.setattr("lapel_cloud.agents.model.time.sleep", waits.append)
    gemini.script("meta", error(503), error(503), error(429, details=[{"retryDelay": "7s"}]))
    assert ask().managers == []
    assert waits == [1, 2, 7]


def test_a_silent_server_times_out(gemini):
    gemini.always["meta"] = lambda call: time.sleep(0.5) or route()
    with pytest.raises(ModelError, match="in time"):
        ask(timeout_seconds=0.05, retry_seconds=0)


def test_a_retired_model_is_named_and_not_retried(gemini):
    with pytest.raises(ModelError, match=r"no model 'gemini-1\.5-flash'"):
        ask(name="gemini-1.5-flash")
