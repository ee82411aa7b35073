"""The device's presence on an MQTT broker."""

from __future__ import annotations

import json
import re
import sys
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from lapel_edge.settings import MqttSettings
from lapel_edge.wearable.mqtt import discovery
from lapel_edge.wearable.mqtt.commands import Commands, Dispatcher
from lapel_shared.text.placeholders import without_ids

if TYPE_CHECKING:
    from paho.mqtt.client import Client, MQTTMessage
    from paho.mqtt.reasoncodes import ReasonCode

MOST_UNSENT = 32
_KEEPALIVE_SECONDS = 30
_CLOSE_SECONDS = 2


class Bridge:
    """A context manager. It connects and reconnects in the background; publishing never waits.

    Entering raises LapelError only for settings that cannot work, such as an unreadable CA file.
    `problem` says why the broker is out of reach, and is None while all is well.
    """

    def __init__(self, settings: MqttSettings, commands: Commands, device_id: str) -> None:
        self._settings, self._commands = settings, commands
        name = re.sub(r"[^A-Za-z0-9_-]", "_", device_id)
        self._node = f"lapel_{name}"
        self._prefix = settings.discovery_prefix.rstrip("/")
        self.topic = settings.topic.rstrip("/") or f"lapel/{name}"
        self.problem: str | None = None
        self._client: Client | None = None
        self._status: str | None = None
        self._status_lock = threading.Lock()  # or a resent status could overtake a newer one

    def __enter__(self) -> Self:
        if not self._settings.host:
            return self
        from lapel_edge.wearable.mqtt import connection

        client = self._client = connection.new_client(self._settings, self._node)
        self._dispatcher = Dispatcher(
            self._commands, self._settings.commands, self._answered, self._refused
        )
        client.on_connect = self._on_connect
        client.on_connect_fail = self._on_connect_fail
        client.on_disconnect = self._on_disconnect
        client.on_message = self._on_message
        client.max_queued_messages_set(MOST_UNSENT)
        client.will_set(f"{self.topic}/availability", "offline", qos=1, retain=True)
        port = connection.port_of(self._settings)
        client.connect_async(self._settings.host, port, _KEEPALIVE_SECONDS)
        client.loop_start()
        return self

    def __exit__(self, *_: object) -> None:
        if not (client := self._client):
            return
        self._dispatcher.close()
        self._retain(f"{self.topic}/availability", "offline")  # a clean goodbye sends no will
        self._client = None
        client.disconnect()
        # paho waits out a handshake with a stalled broker, and stopping the device must not.
        stopping = threading.Thread(target=client.loop_stop, daemon=True)
        stopping.start()
        stopping.join(_CLOSE_SECONDS)

    def publish_status(self, status: Mapping[str, object]) -> None:
        """Only a changed status is sent, and only the latest is kept while offline."""
        with self._status_lock:
            if self._client and (payload := _json(dict(status))) != self._status:
                self._status = payload
                self._retain(f"{self.topic}/status", payload)

    def publish_event(self, kind: str, text: str) -> None:
        self._deliver("event", {"kind": kind, "text": text})

    def check(self) -> None:
        """Connect once, or raise LapelError. A bridge that is running elsewhere is undisturbed."""
        if self._settings.host:
            from lapel_edge.wearable.mqtt import connection

            connection.check(self._settings, f"{self._node}_check")

    def _answered(self, answer: dict[str, object]) -> None:
        # The question is not echoed: it has not passed the guard, and could hold a secret.
        self._deliver("answer", answer)

    def _refused(self, why: str) -> None:
        self.publish_event("error", why)

    def _deliver(self, leaf: str, message: dict[str, object]) -> None:
        """Never retained, so that no memory rests on the broker."""
        if client := self._client:
            client.publish(f"{self.topic}/{leaf}", _json(message), qos=1)

    def _retain(self, topic: str, payload: str) -> None:
        """Dropped while offline, since all that is retained is sent again on connecting."""
        if (client := self._client) and client.is_connected():
            client.publish(topic, payload, retain=True)

    def _announce(self) -> None:
        if self._prefix:
            allowed = self._settings.commands
            for topic, config in discovery.configs(self._prefix, self._node, self.topic, allowed):
                self._retain(topic, _json(config) if config else "")
        with self._status_lock:
            if self._status:
                self._retain(f"{self.topic}/status", self._status)
        self._retain(f"{self.topic}/availability", "online")

    def _on_connect(
        self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _: Any
    ) -> None:
        from lapel_edge.wearable.mqtt import connection

        if reason.is_failure:
            self.problem = connection.refusal(self._settings, reason)
            return
        self.problem = None
        client.subscribe(f"{self.topic}/command/+", qos=1)
        if self._prefix:
            client.subscribe(f"{self._prefix}/status")
        self._announce()

    def _on_connect_fail(self, *_: Any) -> None:
        from lapel_edge.wearable.mqtt import connection

        # paho calls this while it handles the error, but does not pass it.
        self.problem = connection.unreachable(self._settings, sys.exception())

    def _on_disconnect(self, *_: Any) -> None:
        if self._client and not self.problem:
            self.problem = "The MQTT broker hung up. If that lasts, run lapel doctor."

    def _on_message(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        if message.retain:
            return  # A stored command would be obeyed again at every connection.
        parent, _, name = message.topic.rpartition("/")
        if parent == f"{self.topic}/command":
            self._dispatcher.submit(name, bytes(message.payload))
        elif message.payload == b"online":
            self._announce()


def _json(message: object) -> str:
    return without_ids(json.dumps(message))
