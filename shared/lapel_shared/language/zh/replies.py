"""What Lapel says in Chinese. `Language.say` looks these up by name."""

from collections.abc import Sequence
from datetime import datetime

sentence = "{}。"


def day(time: datetime) -> str:
    return f"{time.year}年{time.month}月{time.day}日"


def listed(items: Sequence[str]) -> str:
    return "、".join(items)
