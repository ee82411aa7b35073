"""Status, events and commands over MQTT, with Home Assistant discovery. Off until a host is set."""
