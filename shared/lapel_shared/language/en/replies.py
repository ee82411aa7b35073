"""What Lapel says in English. `Language.say` looks these up by name."""

from collections.abc import Sequence
from datetime import datetime

from lapel_shared.system.clock import spell_day

sentence = "{}. "


def day(time: datetime) -> str:
    return spell_day(time)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
