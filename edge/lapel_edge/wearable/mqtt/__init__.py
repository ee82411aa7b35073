"""Status, events and commands over MQTT, with Home Assistant discovery. Off until a host is set."""

from lapel_edge.wearable.mqtt.bridge import Bridge
from lapel_edge.wearable.mqtt.commands import Commands

__all__ = ["Bridge", "Commands"]
