"""Status, events and commands over MQTT, with Home Assistant discovery. Off until a host is set."""

from lapel_edge.mqtt.bridge import Bridge
from lapel_edge.mqtt.commands import Commands

__all__ = ["Bridge", "Commands"]
