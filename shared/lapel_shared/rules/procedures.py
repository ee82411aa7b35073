"""Procedures: lists of steps under a heading, and steps told in a sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lapel_shared.language.en.words import ACTIONS
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.memory import Procedural
from lapel_shared.text.prose import HAN, HEADING, ITEM, capitalised, lines, sentences, unmarked

_CHINESE_ACTION = re.compile(
    r"^(?:先|再|然后|最后|把|将|用)|打开|关闭|点击|选择|输入|按[下住]|[加放倒插]入|取出|等待|安装|运行|检查"
    r"|连接|重启|[切洗煮炒烧蒸烤拌搅煎炖冲擦]"
)
_LEAD_IN = re.compile(
    r"^(?:(?:and|first(?:ly)?|second(?:ly)?|third(?:ly)?|then|next|after that|finally|lastly|now"
    r"|you|just|please|should|need to|have to)\b[, ]*|首先|然后|接着|其次|最后|先|再|[，、])+",
    re.I,
)
_CONDITION = re.compile(r"^(?:(?:if|when|once|in|on|with|after|before|from)\b[^,]*, |\w+ly )", re.I)
_NOT_STEPS = re.compile(
    r"\b(?:shopping|grocer(?:y|ies)|to[- ]?dos?|to buy|contents|agenda|ingredients|receipt|invoice"
    r"|action items|tasks|errands|features|references|menu|goals|ideas|roadmap|changelog)\b"
    r"|^(?:added|changed|fixed|removed|(?:\w+ )?(?:changes|fixes|improvements))$|\d\.\d+\.\d"
    r"|购物|目录|待办|议程|[材原配]料|食材",
    re.I,
)
_GENERIC = re.compile(
    r"(?:the )?(?:steps|method|instructions|directions|procedure|preparation|步骤|做法|方法)", re.I
)
_HOW_TO = re.compile(r"^how (?:to|do|i)\b|如何|怎么|怎样|步骤|做法|流程", re.I)
_NAMES_STEPS = re.compile(r"\b(?:routine|recipe|steps|workflow)\b", re.I)
_PRICE = re.compile(r"\d[.,]\d\d\s*\w?$|\.{3,}\s*\d+$")
_GOAL_FIRST = re.compile(
    r"(?:(?:here(?:'s| is) |this is )?how (?:to|I|you) |(?:in order )?to )(?P<goal>[^:,.]{3,80})"
    r"[:,.] ?(?P<steps>.+)|(?P<title>[^:：。.]{2,60})[:：] ?(?P<listed>.+)",
    re.I,
)
_STEP_BREAK = re.compile(
    r"[;；。]|[.!](?: |$)|,? (?=(?:and )?(?:then|finally|after that)\b)"
    r"|，(?=然后|接着|其次|再|最后)",
    re.I,
)
# A verb that no list holds gives itself away by the object after it: "pluck a string".
_VERB_AND_OBJECT = re.compile(
    r"(?!(?:about|after|all|and|are|as|at|before|both|but|by|for|from|half|had|in|into|not|of|on|"
    r"only|or|over|so|such|that|to|under|what|when|where|while|with|without)\b)"
    r"[a-z]+(?<!ed)(?<!ing)(?<![^s]s)(?<!ly) (?:the|an?|your|it|them|each)\b",
    re.I,
)
_BARE_WORD = re.compile(
    r"[a-z][a-z-]+(?<![^e]ed)(?<!ing)(?<![^s]s)(?<!ly)(?= (?!(?:is|are|was|were|has|had)\b)|$)"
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
        if len(steps) < 2 or not found.goal or _NOT_STEPS.search(found.goal):
            continue
        if sum(bool(_PRICE.search(step)) for step in steps) * 2 >= len(steps):
            continue
        needed = 0.25 if found.announced else 0.5 if found.numbered else 0.75
        named = found.numbered and _NAMES_STEPS.search(found.goal)
        is_action = _may_be_numbered_action if named else _is_action
        if sum(map(is_action, steps)) >= needed * len(steps):
            yield _procedure(found.goal, steps)


def told_procedure(paragraph: str) -> Procedural | None:
    """Steps in running text: "To descale it: fill it, boil it, then rinse"."""
    if not re.search(r"(?i)(?:^|[.!] |how |order )to\b|\bfirst|how (?:I|you)|[先:：]", paragraph):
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
    first = re.search(
        r"(?:^|[,:] |\. )(?=first(?:ly)?\b)|(?=首先)|[，：](?=先)|^(?=先)", passage, re.I
    )
    ordered = bool(re.search(r"\bthen\b|\bfinally\b|然后|最后|接着|再", passage, re.I))
    is_action = _is_action
    if framed := _GOAL_FIRST.match(passage):
        goal, body = framed["goal"] or framed["title"], framed["steps"] or framed["listed"]
        announced = _NAMES_STEPS.search(goal) or _HOW_TO.search(goal)
        if framed["title"] and not (ordered or announced or _NUMBERED.search(body)):
            return None
        if re.match(r"be |me\b|my |tell |sum |start$|you\b|the |a ", framed["goal"] or "", re.I):
            return None  # "to be honest, …"
        if framed["goal"] or announced:
            loosely = _may_be_action if ordered else _is_action
            is_action = _may_be_numbered_action if _NUMBERED.match(body) else loosely
    elif first and ordered:
        goal, body = passage[: first.start()] or "".join(previous), passage[first.end() :]
    else:
        return None
    steps = _split_steps(body, is_action)
    if len(steps) < 2 or _NOT_STEPS.search(goal) or re.search("[了过]$", steps[0]):
        return None
    if not is_action(steps[0]) or sum(map(is_action, steps)) * 2 <= len(steps):
        return None
    return _procedure(goal or steps[0], steps)


def _split_steps(body: str, is_action: Callable[[str], bool]) -> list[str]:
    pieces = _NUMBERED.split(body) if _NUMBERED.match(body) else _STEP_BREAK.split(body)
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
    goal = next((name for name in names if not _GENERIC.fullmatch(name)), names[0] if names else "")
    announced = bool(names and (_GENERIC.fullmatch(names[0]) or _HOW_TO.search(names[0])))
    return _List(goal, numbered, indent, announced)


def _continues(sentence: str) -> bool:
    return bool(_LEAD_IN.match(sentence)) or _is_action(sentence)


def _is_action(step: str) -> bool:
    if HAN.search(step):
        return bool(_CHINESE_ACTION.search(step))
    bare = _LEAD_IN.sub("", step)
    if _VERB_AND_OBJECT.match(bare):
        return True
    openings = (re.split(r"[ ,.:]", each.lower())[0] for each in (bare, _CONDITION.sub("", bare)))
    return any(word in ACTIONS or word.removeprefix("re") in ACTIONS for word in openings)


def _may_be_action(step: str) -> bool:
    """Where steps are announced and in order, any trade's verb will do: "shard", "proof"."""
    word = _BARE_WORD.match(_LEAD_IN.sub("", step))
    return _is_action(step) or bool(word and word[0] not in STOP_WORDS)


def _may_be_numbered_action(step: str) -> bool:
    """After a number, a capital is no sign of a name."""
    return _may_be_action(step[:1].lower() + step[1:])


def _procedure(goal: str, steps: list[str]) -> Procedural:
    goal = capitalised(re.sub(r"(?i)^(?:how )?to ", "", goal).strip(" .:：，。?"))
    routine = re.search(r"(?i)routine|every (?:day|morning|night|week)|daily|每天", goal)
    return Procedural(
        entry_type="routine" if routine else "workflow" if "workflow" in goal.lower() else "guide",
        goal=goal,
        steps=tuple(map(capitalised, steps)),
    )
