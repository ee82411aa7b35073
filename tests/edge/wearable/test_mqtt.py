"""The bridge against a real Mosquitto on loopback, with TLS and a password file."""

import queue
import socket
import threading
from contextlib import contextmanager

import pytest

from lapel_edge.settings import MqttSettings
from lapel_edge.wearable.mqtt.bridge import MOST_UNSENT, Bridge
from lapel_edge.wearable.mqtt.commands import MOST_WAITING
from lapel_shared.errors import LapelError
from lapel_shared.system.ids import new_id
from lapel_shared.text.placeholders import placeholder
from tests.support.broker import PATIENCE, Broker
from tests.support.waiting import eventually

STATUS = {
    "state": "recording",
    "paused": False,
    "battery": 80,
    "celsius": 51.5,
    "pending": 2,
    "frames_seen": 9,
    "frames_kept": 3,
    "frames_shed": 0,
    "problems": [],
}


class Agent:
    def __init__(self):
        self.calls, self.free = queue.Queue(), threading.Event()
        self.free.set()

    def next(self):
        return self.calls.get(timeout=PATIENCE)

    def pause(self, minutes):
        self.calls.put(("pause", minutes))

    def resume(self):
        self.calls.put("resume")

    def capture(self):
        self.calls.put("capture")

    def ask(self, question):
        self.calls.put(question)
        self.free.wait(PATIENCE)
        if question == "break":
            raise RuntimeError("a private memory")
        said = f"It is {placeholder('email', new_id())}." if "email" in question else None
        return {"answer": said}


@pytest.fixture
def broker(tmp_path):
    running = Broker(tmp_path)
    running.start()
    yield running
    running.stop()


@pytest.fixture
def watcher(broker):
    with broker.watched() as watching:
        yield watching


@pytest.fixture
def agent():
    return Agent()


@contextmanager
def online(broker, watcher, agent, **changes):
    with Bridge(broker.settings(**changes), agent, "pin") as bridge:
        eventually(lambda: watcher.on("/availability"))
        yield bridge


@pytest.fixture
def bridge(broker, watcher, agent):
    with online(broker, watcher, agent) as connected:
        yield connected


def test_it_does_nothing_until_a_host_is_set(agent, monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("opened a socket"))
    with Bridge(MqttSettings(), agent, "pin") as bridge:
        bridge.publish_status(STATUS)
        bridge.publish_event("reminder", "Call Bo")
        bridge.check()


def test_status_is_retained_and_memories_are_not(broker, watcher, agent):
    with online(broker, watcher, agent) as bridge:
        bridge.publish_status(STATUS)
        bridge.publish_event("reminder", f"Ring {placeholder('phone', new_id())}")
        assert watcher.first("/event") == {"kind": "reminder", "text": "Ring [phone]"}
    eventually(lambda: watcher.on("/availability") == ["online", "offline"])
    with broker.watched() as late:
        late.send("last")
        eventually(lambda: late.on("/last"))
        assert late.first("pin/status") == STATUS
        assert (late.on("/availability"), late.on("/event")) == (["offline"], [])


def test_a_lost_link_leaves_the_will_and_is_mended(bridge, watcher, agent):
    bridge._client.socket().shutdown(socket.SHUT_RDWR)
    eventually(lambda: watcher.on("/availability") == ["online", "offline", "online"])
    watcher.send("capture")
    assert agent.next() == "capture"


def test_commands(bridge, watcher, agent):
    for name, payload in [("pause", "7.5"), ("resume", ""), ("pause", "PRESS"), ("capture", "")]:
        watcher.send(name, payload)
    assert [agent.next() for _ in range(4)] == [
        ("pause", 7.5),
        "resume",
        ("pause", None),
        "capture",
    ]
    watcher.send("ask", "What is Bo's email?")
    assert watcher.first("/answer") == {"answer": "It is [email]."}


def test_a_retained_command_is_ignored(broker, watcher, agent):
    watcher.send("resume", "PRESS", retain=True)
    with online(broker, watcher, agent):
        watcher.send("capture")
        assert agent.next() == "capture"


def test_bad_payloads_are_refused_and_harm_nothing(bridge, watcher, agent):
    bad = [("pause", text) for text in ("soon", "-1", "0", "nan", "inf", b"\xff")]
    bad += [("ask", " "), ("ask", "x" * 100_000), ("resume", "false"), ("dance", "")]
    for name, payload in bad:
        watcher.send(name, payload)
    eventually(lambda: len(watcher.on("/event")) == len(bad))
    watcher.send("capture")
    assert agent.next() == "capture"


def test_a_failing_command_tells_nothing_private(bridge, watcher, caplog):
    watcher.send("ask", "break")
    watcher.send("ask", "Who?")
    assert watcher.first("/answer") == {"answer": None}
    assert "private" not in watcher.first("/event")["text"] + caplog.text


def test_slow_questions_are_bounded_and_never_delay_a_pause(bridge, watcher, agent):
    agent.free.clear()
    watcher.send("ask", "First?")
    assert agent.next() == "First?"
    for _ in range(MOST_WAITING + 1):
        watcher.send("ask", "More?")
    watcher.send("pause")
    assert agent.next() == ("pause", None)
    assert "Too many" in watcher.first("/event")["text"]
    agent.free.set()
    eventually(lambda: len(watcher.on("/answer")) == MOST_WAITING + 1)


def test_commands_can_be_withheld(broker, watcher, agent):
    with online(broker, watcher, agent, commands=["pause"]):
        watcher.send("resume")
        watcher.send("pause")
        assert agent.next() == ("pause", None)
        assert watcher.on("/resume/config") == [""]


def test_discovery_is_sent_again_when_home_assistant_starts(bridge, watcher, agent):
    assert watcher.first("/battery/config")["state_topic"] == "lapel/pin/status"
    watcher.client.publish(watcher.first("/capture/config")["command_topic"], "PRESS")
    assert agent.next() == "capture"
    watcher.client.publish("homeassistant/status", "online")
    eventually(lambda: len(watcher.on("/battery/config")) == 2)


def test_little_is_queued_while_the_broker_is_down(broker, agent):
    broker.stop()
    with Bridge(broker.settings(), agent, "pin") as bridge:
        assert "cannot be reached" in eventually(lambda: bridge.problem)
        for count in range(500):
            bridge.publish_status(STATUS | {"pending": count})
            bridge.publish_event("reminder", "Call Bo")
        assert len(bridge._client._out_messages) == MOST_UNSENT
        broker.start()
        with broker.watched() as watcher:
            assert watcher.first("pin/status")["pending"] == 499
        assert bridge.problem is None


def test_the_password_in_the_environment_comes_first(broker, agent, monkeypatch):
    monkeypatch.setenv("LAPEL_MQTT_PASSWORD", "hunter2")
    Bridge(broker.settings(password="stale"), agent, "pin").check()


def test_check_names_the_cause(broker, agent):
    for changes, cause in [
        ({"password": "wrong"}, "refused the device"),
        ({"username": ""}, "no user"),
        ({"ca_file": ""}, "not trusted"),
        ({"ca_file": str(broker.config)}, "PEM file"),
        ({"host": "localhost"}, "not trusted"),
        ({"host": "mqtt://127.0.0.1"}, "name or address alone"),
        ({"port": broker.plain_port}, "does not speak TLS"),
        ({"tls": False}, "mqtt.port"),
    ]:
        with pytest.raises(LapelError, match=cause):
            Bridge(broker.settings(**changes), agent, "pin").check()


@pytest.mark.parametrize(
    ("changes", "cause"), [({"password": "wrong"}, "refused"), ({"ca_file": ""}, "not trusted")]
)
def test_a_running_bridge_says_why_it_is_not_connected(broker, agent, changes, cause):
    with Bridge(broker.settings(**changes), agent, "pin") as bridge:
        assert cause in eventually(lambda: bridge.problem)
