"""Procedures: lists of steps under a heading, and steps told in a sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lapel_shared import language
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.memory import Procedural
from lapel_shared.text.prose import HAN, HEADING, ITEM, capitalised, lines, sentences, unmarked

_NOTES = language.Patterns("notes")
_LEAD_IN = re.compile(f"^(?:{language.either('notes.LEAD_IN')})+", re.I)
_PRICE = re.compile(r"\d[.,]\d\d\s*\w?$|\.{3,}\s*\d+$")
_GOAL_FIRST = re.compile(
    r"(?:(?:here(?:'s| is) |this is )?how (?:to|I|you) |(?:in order )?to )(?P<goal>[^:,.]{3,80})"
    r"[:,.] ?(?P<steps>.+)|(?P<title>[^:：。.]{2,60})[:：] ?(?P<listed>.+)",
    re.I,
)
_NUMBERED = re.compile(r"(?:^|(?<=[ :：;；，]))\(?\d[.)、](?!\d) ?")


@dataclass
class _List:
    goal: str
    numbered: bool
    indent: int
    announced: bool  # its heading says that steps follow
    steps: list[str] = field(default_factory=list)


def listed_procedures(text: str, title: str = "") -> Iterator[Procedural]:
    """Each list in a document, a note or a photographed page whose items are things to do."""
    for found in _lists(text, title):
        steps = [step for step in found.steps if step]
        if len(steps) < 2 or not found.goal or _NOTES.NOT_STEPS.search(found.goal):
            continue
        if sum(bool(_PRICE.search(step)) for step in steps) * 2 >= len(steps):
            continue
        needed = 0.25 if found.announced else 0.5 if found.numbered else 0.75
        named = found.numbered and _NOTES.NAMES_STEPS.search(found.goal)
        is_action = _may_be_numbered_action if named else _is_action
        if sum(map(is_action, steps)) >= needed * len(steps):
            yield _procedure(found.goal, steps)


def told_procedure(paragraph: str) -> Procedural | None:
    """Steps in running text: "To descale it: fill it, boil it, then rinse"."""
    if not _NOTES.STEPS_CUE.search(paragraph):
        return None
    if re.search(r"[:：] ?1[.)] .* 2[.)] ", paragraph) and (found := _told(paragraph, [])):
        return found  # whole, since each number's dot would end a sentence
    told = sentences(paragraph)
    for index, sentence in enumerate(told):
        following = told[index + 1 : index + 12]
        count = next((n for n, s in enumerate(following) if not _continues(s)), len(following))
        passage = " ".join([sentence, *following[:count]])
        if not re.search("[?？]", passage) and (found := _told(passage, told[index - 1 : index])):
            return found
    return None


def _told(passage: str, previous: list[str]) -> Procedural | None:
    first = _NOTES.FIRST_STEP.search(passage)
    ordered = bool(_NOTES.LATER_STEP.search(passage))
    is_action = _is_action
    if framed := _GOAL_FIRST.match(passage):
        goal, body = framed["goal"] or framed["title"], framed["steps"] or framed["listed"]
        announced = _NOTES.NAMES_STEPS.search(goal) or _NOTES.HOW_TO.search(goal)
        if framed["title"] and not (ordered or announced or _NUMBERED.search(body)):
            return None
        if _NOTES.NO_GOAL.match(framed["goal"] or ""):
            return None  # "to be honest, …"
        if framed["goal"] or announced:
            loosely = _may_be_action if ordered else _is_action
            is_action = _may_be_numbered_action if _NUMBERED.match(body) else loosely
    elif first and ordered:
        goal, body = passage[: first.start()] or "".join(previous), passage[first.end() :]
    else:
        return None
    steps = _split_steps(body, is_action)
    if len(steps) < 2 or _NOTES.NOT_STEPS.search(goal):
        return None
    done = _NOTES.ALREADY_DONE.search(steps[0])
    if done or not is_action(steps[0]) or sum(map(is_action, steps)) * 2 <= len(steps):
        return None
    return _procedure(goal or steps[0], steps)


def _split_steps(body: str, is_action: Callable[[str], bool]) -> list[str]:
    pieces = _NUMBERED.split(body) if _NUMBERED.match(body) else _NOTES.STEP_BREAK.split(body)
    steps: list[str] = []
    for piece in pieces:
        # A comma starts a step only before a verb: "add salt, pepper and oil" is one.
        for n, part in enumerate(re.split(", |，", _LEAD_IN.sub("", piece.strip()))):
            if n and steps and not (is_action if _is_clause(part) else _is_action)(part):
                steps[-1] += f"{'，' if HAN.search(part) else ', '}{part}"
            elif step := _LEAD_IN.sub("", part).strip(" ,.;；"):
                steps.append(step)
    return [step.rstrip(" ,，") for step in steps]


def _is_clause(part: str) -> bool:
    """Long enough not to be one item of "salt, black pepper and oil"."""
    return len(part.split()) > 2 and not re.search(r" (?:and|or) ", part)


def _lists(text: str, title: str) -> list[_List]:
    found: list[_List] = []
    current: _List | None = None
    headings = [(0, title)]  # those above the current line, with their depths
    label, opening, gap = "", "", False
    for line, code in _with_dots(list(lines(text))):
        item = None if code else ITEM.match(line)
        plain = unmarked(line)
        if not plain:
            gap = True
            continue
        if item:
            numbered, indent = not item["bullet"], len(item["indent"])
            if current and indent > current.indent + 1:
                current.steps[-1] += f" {unmarked(item['text'])}"
            else:
                restarts = (item["number"] or item["step"]) == "1" and gap and label
                if not current or current.numbered != numbered or restarts:
                    names = [label, *(name for _, name in reversed(headings)), opening]
                    current = _new_list(names, numbered, indent)
                    found.append(current)
                current.steps.append(unmarked(item["text"]))
            label = ""
        elif not code and (mark := HEADING.match(line)):
            depth = mark[0].count("#")
            headings = [*(h for h in headings if h[0] < depth), (depth, plain.strip("# "))]
            current, label = None, ""
        elif current and (code or line[0].isspace() or (not gap and plain[0].islower())):
            current.steps[-1] += f" {line.strip() if code else plain}"
        elif not code:
            current, last = None, sentences(plain)[-1]
            is_label = len(last) < 80 and last[-1] not in ".!。！"
            # Under a Markdown heading, "Do the following:" adds nothing to the heading.
            named = len(headings) == 1 or re.match("(?i)(?:how )?to ", last) or last.count(" ") < 3
            label = last if is_label and named else ""
            if not opening and is_label:
                opening = last
            if len(headings) == 1 and label[:1].isdigit():
                label = ""  # an ingredient, not a heading
        gap = False
    return found


def _with_dots(rows: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """OCR drops the dots of "1." and "2.". A till receipt's numbers are quantities, and stay."""
    bare = [n for n, (row, code) in enumerate(rows) if not code and re.match(r"\d\d? [A-Z]", row)]
    counting = [rows[n][0].split()[0] for n in bare] == [str(n + 1) for n in range(len(bare))]
    if counting and not any(_PRICE.search(row) for row, _ in rows):
        for n in bare:
            rows[n] = rows[n][0].replace(" ", ". ", 1), False
    return rows


def _new_list(names: list[str], numbered: bool, indent: int) -> _List:
    """`names` are what the list may be called, nearest first."""
    names = [name.strip(" :：") for name in names if name]
    goal = next(
        (name for name in names if not _NOTES.GENERIC_HEADING.fullmatch(name)),
        names[0] if names else "",
    )
    announced = bool(
        names and (_NOTES.GENERIC_HEADING.fullmatch(names[0]) or _NOTES.HOW_TO.search(names[0]))
    )
    return _List(goal, numbered, indent, announced)


def _continues(sentence: str) -> bool:
    return bool(_LEAD_IN.match(sentence)) or _is_action(sentence)


def _is_action(step: str) -> bool:
    if HAN.search(step):
        return bool(_NOTES.UNSPACED_ACTION.search(step))
    bare = _LEAD_IN.sub("", step)
    if _NOTES.VERB_AND_OBJECT.match(bare):
        return True
    openings = (
        re.split(r"[ ,.:]", each.lower())[0] for each in (bare, _NOTES.CONDITION.sub("", bare))
    )
    actions = language.words("words.ACTIONS")
    return any(word in actions or word.removeprefix("re") in actions for word in openings)


def _may_be_action(step: str) -> bool:
    """Where steps are announced and in order, any trade's verb will do: "shard", "proof"."""
    word = _NOTES.BARE_WORD.match(_LEAD_IN.sub("", step))
    return _is_action(step) or bool(word and word[0] not in STOP_WORDS)


def _may_be_numbered_action(step: str) -> bool:
    """After a number, a capital is no sign of a name."""
    return _may_be_action(step[:1].lower() + step[1:])


def _procedure(goal: str, steps: list[str]) -> Procedural:
    goal = capitalised(re.sub(r"(?i)^(?:how )?to ", "", goal).strip(" .:：，。?"))
    routine = _NOTES.ROUTINE.search(goal)
    return Procedural(
        entry_type="routine" if routine else "workflow" if "workflow" in goal.lower() else "guide",
        goal=goal,
        steps=tuple(map(capitalised, steps)),
    )
