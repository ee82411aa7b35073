"""What Lapel says in Chinese. `Language.say` looks these up by name."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from lapel_shared.language.base.span import Span

sentence = "{}。"


def day(time: datetime) -> str:
    return f"{time.year}年{time.month}月{time.day}日"


def listed(items: Sequence[str]) -> str:
    return "、".join(items)


# The day, and what recurs in it.
this_place = "这里是{}。"
familiar_place = "这里看起来眼熟。"
no_earlier_visit = "我没有你以前来过这里的记录。"
last_time = "上一次是{}。"
at_place = "在{}：{}"
like_scene = ""
more_quotes = "另有{}条"
between_quotes = "；"
more_events = "另有{}件事"
views = "{}个画面"


def talk(voices: Sequence[str], line: str) -> str:
    return "交谈" + (f"（{listed(voices)}）" if voices else "") + f"：“{line}”"


def recap(span: Span, summary: str) -> str:
    return f"{span.text or day(span.start)}：{summary}"


def tally(count: int, span: Span | None, first: datetime, weekly: int) -> str:
    since = span.text if span else f"{day(first)}以来"
    return f"{since}共{count}次" + (f"，大约每周{weekly}次。" if weekly else "。")


def visit_time(time: datetime, told: Span | None) -> str:
    if not told:
        return f"{day(time)}{time:%H:%M}"
    vague = told.end - told.start > timedelta(days=1)
    return day(time) + (f"至{day(told.end - timedelta(seconds=1))}之间" if vague else "")
