"""Pausing and resuming in plain words."""

import math
import re
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.life import pause
from lapel_shared.answer import Answer
from lapel_shared.language.when import find_spans
from lapel_shared.text.display import count

_PAUSE = re.compile(
    r"\W*(?:please )?(?:pause(?: (?:the )?recording)?|stop recording|暂停(?:记录|录制)?)"
    r"(?: for (?P<length>[\w ]+))?\W*",
    re.IGNORECASE,
)
_RESUME = re.compile(
    r"\W*(?:please )?(?:resume(?: recording)?|start recording(?: again)?|继续(?:记录|录制))\W*",
    re.IGNORECASE,
)


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    return None


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    if order := _PAUSE.fullmatch(text):
        ends = find_spans(f"in {order['length']}", now) if order["length"] else []
        minutes = math.ceil((ends[0].start - now).total_seconds() / 60) if ends else 0
        pause.pause(device, minutes if minutes > 0 else None)
        return Answer(f"Paused for {count(minutes, 'minute')}." if minutes > 0 else "Paused.", ())
    if _RESUME.fullmatch(text):
        pause.resume(device)
        return Answer("Recording.", ())
    return None
