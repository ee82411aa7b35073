"""Listing by asking for it, and saying yes."""

import json

from lapel_edge.device import Device
from lapel_edge.device.passphrase import Passphrase
from lapel_edge.dialogue.conversation import Conversation
from lapel_edge.ui.app import serving
from tests.support.dashboard import Visit
from tests.support.trading import TOPIC, on_both


@on_both
def test_the_spoken_request_waits_for_a_yes(ada):
    request = "list last month's federated-learning workflow for $5"

    def chat(*lines):
        said = ada.run("chat", "--json", "--now", "2026-03-10", input="\n".join(lines))
        return [json.loads(line)["answer"] for line in said.stdout.splitlines()]

    assert "lapel market publish" in ada("ask", request)["answer"]
    asked, declined, *_ = chat(request, "no", request, "What is the time?", "yes")
    assert all(part in asked for part in ("5 credits", "1 procedure", "4 steps", "Say yes"))
    assert declined == "Nothing was listed."
    assert "nothing like that" in chat("sell my kayaking guide for 2 credits", "yes")[0]
    assert not ada.blobs() and not ada.states()

    with Device(ada.home) as device:
        talk = Conversation(device, spoken=True)
        assert talk.say("I sold the bike for $50.").answer == "Remembered."
        talk.say("Sell my federated learning workflow for five dollars.")
        assert talk.say("Yes.").answer == "Listed “Federated learning workflow” for 5 credits."
    assert [each["price"] for each in ada("market", "search")] == [500]


def test_the_devices_page_takes_the_request_too(ada, monkeypatch):
    monkeypatch.setenv("LAPEL_HOME", str(ada.home))
    with serving(Passphrase(), "127.0.0.1", 0) as sessions:
        visit = Visit(sessions.new_link().link)
        assert "Say yes" in visit.post("/ask", question=f"Sell {TOPIC} for 2 credits").text
        assert not ada.blobs()
        assert "Listed" in visit.post("/ask", question="yes").text
    assert ada.states() == ["open"]
