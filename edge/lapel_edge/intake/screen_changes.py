"""Noticing that a setting has another value than when its page was last on the screen."""

import re
from collections import deque
from dataclasses import dataclass, replace
from datetime import timedelta
from difflib import SequenceMatcher

from lapel_edge.device import Device
from lapel_edge.journal import writes
from lapel_shared.answer.records.changes import LineChange
from lapel_shared.memory import Episodic, Memory, derive
from lapel_shared.text.placeholders import without_ids

_SAME_PAGE = 0.6  # the share of the shorter screen's rows that the other has too
_MOST_CHANGES = 4  # More at once is another record in the same form.
_RECENT_SCREENS = 12
_TYPING = timedelta(seconds=6)  # A value replaced this soon was only on the way to the next.
_LONGEST_ROW = 300

_NAME = r"""["']?(?P<name>[^\W\d][\w.-]*(?: [^\W\d][\w.-]*){0,%d})["']?"""
_OFF = r"(?P<off>[#;]|//)? ?"
_FORMS = {
    "=": re.compile(rf"{_OFF}{_NAME % 0} ?=(?![=>]) ?(?P<value>.*)"),
    ":": re.compile(rf"^(?:- )?{_OFF}{_NAME % 3} ?[:：](?!//) ?(?P<value>.*)"),
    " ": re.compile(rf"^{_OFF}{_NAME % 0} (?P<value>\S+)$"),
}
_VALUE = re.compile(r"""".*?"|'.*?'|.*?(?= #| //|[,;]?$)""")
_GUTTER = re.compile(r"^\d{1,5}(?: |$|(?=[^\W\d]{2}|[\[\"#]))")
_CURSOR = re.compile(r"[|│▏▎▌█▮■]|_$|(?:(?<=[\d\"'])|(?<=true)|(?<=false))[lI]$")
_CLOCK = re.compile(r"\b\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m\b)?", re.I)
_GAUGE = re.compile(r"(?i)ln|line|col|column|page|time|clock|date|now|battery|uptime|elapsed")
_SECTION = re.compile(r"\[+[\w. -]+\]+")
_FILE = re.compile(r"[\w.-]*\.(?:toml|ya?ml|json|ini|conf|cfg|env|properties|xml|txt|py)\b")
_LOOKALIKES = str.maketrans("oli", "011")


@dataclass(frozen=True)
class _Row:
    text: str
    form: str = ""  # what parts name from value, if it is a setting
    name: str = ""
    value: str = ""
    section: str = ""

    @property
    def identity(self) -> str:
        """What stays the same when its value is edited."""
        return _plain(self.name or _CLOCK.sub("", self.text))


def changed_lines(previous: str, current: str) -> list[LineChange] | None:
    """The settings whose values differ between two guarded readings. None for another page."""
    before, after = _rows(previous), _rows(current)
    was, now = ([row.identity for row in rows] for rows in (before, after))
    blocks = SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()
    pairs = [(before[i + n], after[j + n]) for i, j, size in blocks for n in range(size)]
    if not pairs or len(pairs) < _SAME_PAGE * min(len(before), len(after)):
        return None
    file, former_file = _file_name(after), _file_name(before)
    if file and former_file and _differs(former_file, file):
        return None
    edited = [
        (old, new)
        for old, new in pairs
        if old.form and new.form and _differs(old.value, new.value)
        if not (old.section and new.section and _differs(old.section, new.section))
    ]
    if len(edited) > min(_MOST_CHANGES, max(1, len(pairs) // 2)):
        return None
    return [
        LineChange(new.name, old.value, new.value, new.text, f"{file} {new.section}".strip())
        for old, new in edited
    ]


class ScreenChanges:
    """Holds only the ids of recent screens, so one that is forgotten is compared with nothing."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._recent: deque[str] = deque(maxlen=_RECENT_SCREENS)

    def is_change_back(self, memory_id: str | None) -> bool:
        """Whether showing this earlier screen again means that an edit was undone."""
        earlier = self._device.store.get(memory_id or "")
        return bool(earlier and self._compare(earlier, self._screens())[1])

    def note(self, screen: Memory) -> None:
        """Remember what changed on a screen that has just been recorded."""
        before, changes = self._compare(screen, self._screens())
        if any(not _plain(change.new) for change in changes):
            return  # The old value is deleted and the new one not yet typed.
        self._recent.appendleft(screen.id)
        for change in changes:
            self._remember(change, before, screen)

    def _remember(self, change: LineChange, before: Memory, screen: Memory) -> None:
        store, replaced = self._device.store, []
        if draft := self._draft(change, before, screen):
            origin, wholes = self._compare(screen, store.get_many(draft.sources[:1]))
            if whole := next((each for each in wholes if each.line == change.line), None):
                change, before, replaced = whole, origin, [draft.id]
        key = f"{change.page} {change.line}"
        memory = derive(
            change.as_event(), [before, screen], maker="rules", key=key, supersedes=replaced
        )
        # It quotes the earlier screen, which may still be held back, so it waits as long.
        writes.change(self._device, [memory], ambient=True)

    def _draft(self, change: LineChange, before: Memory, screen: Memory) -> Memory | None:
        """The change that the screen before made to this setting, if it was still being typed."""
        if abs(screen.time - before.time) > _TYPING:
            return None
        for memory in self._device.store.derived_from([before.id]):
            ours = memory.maker == "rules" and memory.sources[1:] == (before.id,)
            if ours and _parse(_text(memory)).name == change.name:
                return memory
        return None

    def _screens(self) -> list[Memory]:
        return self._device.store.get_many(self._recent)

    def _compare(self, screen: Memory, earlier: list[Memory]) -> tuple[Memory, list[LineChange]]:
        """The last view of the same page, and what has changed since."""
        for before in earlier:
            if (changes := changed_lines(_text(before), _text(screen))) is not None:
                return before, changes
        return screen, []


def _text(screen: Memory) -> str:
    return screen.body.details if isinstance(screen.body, Episodic) else ""


def _file_name(rows: list[_Row]) -> str:
    """The file that the title bar names, if it does."""
    titles = (_FILE.search(row.text) for row in rows[:3] if row.form != "=")
    return next((title[0] for title in titles if title), "")


def _rows(text: str) -> list[_Row]:
    lines = [" ".join(line.split())[:_LONGEST_ROW] for line in without_ids(text).splitlines()]
    lines = [_GUTTER.sub("", line) for line in lines]  # OCR reads only some of the line numbers.
    rows = [_parse(line) for each in lines if (line := _CURSOR.sub("", each).strip())]
    section, kept = "", []
    for n, row in enumerate(rows):
        section = row.text if _SECTION.fullmatch(row.text) else section
        # "Inbox 4" and "Status: away" are settings only among others of their form.
        alone = sum(near.form == row.form for near in rows[max(n - 2, 0) : n + 3]) < 3
        kept.append(_Row(row.text) if alone and row.form != "=" else replace(row, section=section))
    return kept


def _parse(line: str) -> _Row:
    for form, pattern in _FORMS.items():
        if match := pattern.search(line):
            value = found[0] if (found := _VALUE.match(match["value"])) else ""
            if "[" not in value:  # A bar cursor can read as a bracket.
                value = value.removesuffix("]")
            clock = form == " " and _CLOCK.fullmatch(value)
            if clock or (form != "=" and _GAUGE.fullmatch(match["name"])):
                break
            value = f"{value} (commented out)" if match["off"] else value
            return _Row(line[match.start() :].strip(), form, match["name"], value.strip())
    return _Row(line)


def _plain(text: str) -> str:
    """Without what OCR reads unsteadily: case, spaces, most punctuation and lookalike letters."""
    text = text.casefold().translate(_LOOKALIKES)
    return "".join(re.findall(r"[^\W_]|^-(?=\d)|(?<=\d)\.(?=\d)", text))


def _differs(old: str, new: str) -> bool:
    """Whether they differ by more than one misread letter inside a word."""
    if _plain(old) == _plain(new):
        return False
    short, long = sorted((old.casefold(), new.casefold()), key=len)
    if long in (f"{short}l", f"{short}i") and short:
        return False  # A bar cursor after a word reads as a letter.
    at = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    one_slip = long[at + 1 :] == short[at + (len(short) == len(long)) :]
    around = long[max(at - 1, 0) : at + 2]
    return not (one_slip and len(long) >= 5 and len(around) == 3 and around.isalpha())
