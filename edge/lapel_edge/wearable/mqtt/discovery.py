"""What Home Assistant needs in order to show the device."""

from collections.abc import Collection, Iterator
from typing import Any

from lapel_shared import language

_NEAR = f"{language.DEFAULT.say('unknown')} {language.DEFAULT.say('closest', '')}"
# Home Assistant refuses a state of more than 255 characters.
ANSWER_TEMPLATE = (
    "{{ (value_json.answer or value_json.asks"
    f' or (value_json.closest and "{_NEAR}" ~ value_json.closest.text)'
    ' or "I don\'t know")[:255] }}'
)
_COUNTER = {"state_class": "total_increasing", "entity_category": "diagnostic"}
_SENSORS: dict[str, dict[str, str]] = {
    "state": {"name": "State"},
    "battery": {"name": "Battery", "device_class": "battery", "unit_of_measurement": "%"},
    "celsius": {"name": "Temperature", "device_class": "temperature", "unit_of_measurement": "°C"},
    "pending": {"name": "Backlog", "state_class": "measurement"},
    "frames_seen": {"name": "Frames seen", **_COUNTER},
    "frames_kept": {"name": "Frames kept", **_COUNTER},
    "frames_shed": {"name": "Frames shed", **_COUNTER},
}


def configs(
    prefix: str, node: str, topic: str, allowed: Collection[str]
) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """Each entity's topic and its configuration, which is None if the entity should be removed."""
    for component, key, fields in _entities(topic):
        common = {
            "unique_id": f"{node}_{key}",
            "availability_topic": f"{topic}/availability",
            "device": {"identifiers": [node], "name": "Lapel", "model": "Wearable memory"},
            "origin": {"name": "Lapel"},
        }
        wanted = "command_topic" not in fields or key in allowed
        yield f"{prefix}/{component}/{node}/{key}/config", (common | fields if wanted else None)


def _entities(topic: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    def from_status(expression: str) -> dict[str, str]:
        return {"state_topic": f"{topic}/status", "value_template": f"{{{{ {expression} }}}}"}

    for key, fields in _SENSORS.items():
        yield "sensor", key, fields | from_status(f"value_json.{key}")
    paused = from_status("'ON' if value_json.paused else 'OFF'")
    yield "binary_sensor", "paused", {"name": "Paused", **paused}
    problem = from_status("'ON' if value_json.problems else 'OFF'")
    yield "binary_sensor", "problem", {"name": "Problem", "device_class": "problem", **problem}
    for key in ("pause", "resume", "capture"):
        yield "button", key, {"name": key.title(), "command_topic": f"{topic}/command/{key}"}
    yield "text", "ask", {"name": "Ask", "command_topic": f"{topic}/command/ask"}
    yield (
        "sensor",
        "answer",
        {"name": "Answer", "state_topic": f"{topic}/answer", "value_template": ANSWER_TEMPLATE},
    )
