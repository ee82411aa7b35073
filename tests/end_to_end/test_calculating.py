"""The chat agent's counting and time tool, through each provider's real client."""

import json
from datetime import timedelta

import pytest

from lapel_cloud.providers import choose_provider
from lapel_cloud.settings import ModelSettings
from lapel_edge.dialogue import asking
from lapel_edge.intake.notes import remember
from lapel_edge.sync.exchange import sync
from tests.support.fake_openai import FakeOpenAI
from tests.support.world import NOON

NOW = NOON + timedelta(days=60)
DONE = {"topic": "", "searches": [], "calculations": []}


def calculations_in(text):
    return [json.loads(line) for line in text.splitlines() if line.startswith('{"question"')]


@pytest.fixture(params=["gemini", "openai"])
def ask(request, gemini, cloud, paired):
    """Has the model ask for calculations and give a reply. Returns that, and what it was told."""

    def through_gemini(plan, reply):
        gemini.script("search", plan, DONE)
        gemini.script("chat", reply)
        told = asking.ask(paired, "Tell me", now=NOW)
        schema = gemini.calls_to("search")[0].body["generationConfig"]["responseJsonSchema"]
        return told, gemini.calls_to("chat")[0].text, schema

    def through_openai(plan, reply):
        with FakeOpenAI() as server:
            chosen = ModelSettings(provider="openai", base_url=server.url, name=server.MODEL)
            cloud.provider = choose_provider(chosen)
            server.script(json.dumps(plan), json.dumps(DONE), [reply])
            told = asking.ask(paired, "Tell me", now=NOW)
        content = server.requests[-1]["messages"][-1]["content"]
        text = content if isinstance(content, str) else "\n".join(p["text"] for p in content)
        return told, text, server.requests[0]["response_format"]["json_schema"]["schema"]

    def ask(questions, reply):
        sync(paired, wait=True)
        through = through_gemini if request.param == "gemini" else through_openai
        told, text, schema = through(DONE | {"calculations": questions}, reply)
        assert "calculations" in schema["required"]
        return told, calculations_in(text)

    return ask


def test_a_sum_covers_more_than_is_shown_and_cites_it_all(ask, paired):
    notes = [
        remember(paired, f"I spent {10 + day} dollars on fuel", NOON + timedelta(days=day))
        for day in range(45)
    ]
    remember(paired, "I spent 500 dollars on rent", NOON)
    told, (total, average, count) = ask(
        [
            "How much did I spend on fuel in total?",
            "How much did I spend on fuel on average?",
            "How many times did I spend on fuel in March?",
        ],
        "SOURCES: t1\n$1,440.",
    )
    assert "1,440" in total["result"] and "32" in average["result"]
    assert count["result"].startswith("22 times")
    assert (total["label"], total["memories_used"]) == ("t1", 45)
    assert (told.by, told.answer) == ("cloud", "$1,440.")
    assert {each.id for each in told.sources} == {each.id for each in notes}


def test_order_and_intervals(ask, paired):
    remember(paired, "I watered the ferns", NOON)
    last = remember(paired, "I watered the ferns", NOON + timedelta(days=20))
    sold = remember(paired, "I sold the bike", NOON + timedelta(days=50))
    told, (first, since, before) = ask(
        [
            "When did I first water the ferns?",
            "How long since I last watered the ferns?",
            "Did I sell the bike before I watered the ferns?",
        ],
        "SOURCES: t3\nNo.",
    )
    assert "10 March" in first["result"] and "40 days" in since["result"]
    assert before["result"].startswith("No")
    assert {each.id for each in told.sources} == {last.id, sold.id}


def test_a_calculation_that_found_nothing_cannot_be_cited(ask, paired):
    remember(paired, "I sold the bike", NOON)
    told, results = ask(["How many times did I go skiing?", ""], "SOURCES: t1\nNever.")
    assert [each["result"] for each in results] == [None, None]
    assert told.answer is None and "did not cite" in told.notice
