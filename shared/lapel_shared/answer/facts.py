"""A fact, a list of compatible facts, or else the best sentence."""

import re

from lapel_shared.answer import secrets, steps
from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import OF_ITS_KIND, WHOLE, Evidence
from lapel_shared.answer.question import Question
from lapel_shared.answer.wording import Answer, listed, quoted, stated
from lapel_shared.answer.words import COLOUR, HAN, term_set
from lapel_shared.language.when import is_plan
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import PLACEHOLDER

_MOST_ITEMS = 8

_DENIAL = re.compile(
    r"\b(?:not|never|no longer|stopped|quit|gave up|used to)\b|n['’]t\b|[不没]", re.I
)
_OBJECT_END = re.compile(
    r"[,;:] (?=\w+ \w+ \w)|[.!。！，]+(?:\s|$)|，| (?:because|but|so|which|when|too|now|as well|-) "
)


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind == "colour":
        clue = evidence.best(lambda clue: _colour(question, clue))
        return stated(question, _colour(question, clue), clue) if clue else None
    if question.kind not in ("thing", "whether", "reason", "steps"):
        return None
    if secrets.asked_for(question):
        # No vault entry fitted, and a near miss would give away the wrong secret.
        clue = evidence.best(lambda c: c.coverage >= WHOLE and not PLACEHOLDER.search(c.sentence))
        return quoted(question, clue) if clue else None
    if question.kind == "thing" and (gathered := _gathered(evidence)):
        return gathered
    if not (clue := evidence.best(lambda clue: _has_the_detail(evidence, clue))):
        return None
    if question.kind == "thing" and _is_a_heading(clue) and (told := steps.of_topic(evidence)):
        return told
    # A reason or a short remark often runs on into the next sentence.
    runs_on = question.kind == "reason" or (clue.origin.thread and len(evidence.news(clue)) < 4)
    following = clue.memory.text.partition(clue.sentence)[2].strip()
    more = next((near for near in clue.nearby if following.startswith(near)), "")
    return quoted(question, clue, more if runs_on and not more.endswith("?") else "")


def _is_a_heading(clue: Clue) -> bool:
    """It only names what was asked about."""
    opening = clue.memory.text.partition("\n")[0]
    return clue.memory.type in ("procedural", "resource") and clue.sentence.lstrip("# ") == opening


def _colour(question: Question, clue: Clue) -> str:
    """A colour of the thing asked about, not of something else in the sentence."""
    for match in COLOUR.finditer(clue.sentence):
        before, after = clue.sentence[: match.start()], clue.sentence[match.end() :]
        following = re.split(r"[,.;]| (?:and|in|on|by|at|with|next|near)\b", after)[0]
        attached = re.search(r"\b(?:the|a|an|my) $", before) and not re.search(
            r"\b(?:is|drive) an? $", before
        )
        if not attached or term_set(following) & question.stems:
            return match[0]
    return ""


def _has_the_detail(evidence: Evidence, clue: Clue) -> bool:
    """ "What breed is my dog?" needs a breed, or the word itself."""
    question = evidence.question
    if not (
        question.focus and question.says(rf"{re.escape(question.focus)} (?:is|are)\b(?!.*ing\b)")
    ):
        return True
    if clue.origin.thread or clue.holds(term_set(question.focus)):
        return True
    if re.search(r"\b(?:is|are) (?:called|named) \w+\W*$", clue.sentence):
        return False
    return any(
        evidence.similarity(question.focus, word) >= OF_ITS_KIND for word in evidence.news(clue)
    )


def _gathered(evidence: Evidence) -> Answer | None:
    """Things that can all be true at once: what someone plays, likes, has read or must buy."""
    question = evidence.question
    plural = question.focus.endswith("s") or question.says(r"^(?:list|what are)\b|\ball\b|哪些")
    plural = plural or bool(question.span and not question.terms)
    open_ended = question.says(r"^what (?:\w+ )?(?:do|does|have|has|am)\b|^what is .* to\W*$|什么")
    if not (plural or open_ended or question.span) or question.says(r"\bfavou?rite\b|最|是什么"):
        return None
    items: dict[frozenset[str], tuple[str, Clue]] = {}
    enough = 0.7 if plural else WHOLE
    clues = [c for c in evidence.leading(0.4) if c.coverage >= enough]
    for clue in sorted(clues, key=lambda clue: (clue.memory.time, -len(clue.sentence))):
        if question.tense == "past" and is_plan(clue.sentence):
            continue
        item = _object(question, clue)
        if not item and not plural:
            if clue == clues[0]:
                return None
            continue
        key = term_set(item or clue.sentence) - {"the", "a", "an"}
        if _DENIAL.search(clue.sentence):
            items = {known: each for known, each in items.items() if not known <= key}
        elif not any(key <= known for known in items):
            items[key] = (item or f"“{shorten(clue.sentence, 110)}”", clue)
    chosen = sorted(items.values(), key=lambda each: -each[1].score)[:_MOST_ITEMS]
    chosen = [each for each in items.values() if each in chosen]
    if len(chosen) < 2 and not (
        chosen and chosen[0][1].coverage >= WHOLE and chosen[0][0][0] != "“"
    ):
        return None
    cited = sorted(
        (clue for _, clue in chosen), key=lambda c: (c.coverage, c.memory.time), reverse=True
    )
    return stated(question, listed(question, [item for item, _ in chosen]), *cited)


def _object(question: Question, clue: Clue) -> str:
    """What follows the question's verb: "cello" in "Mia plays cello"."""
    verbs = [term for term in question.terms if term.word not in question.focus.split()]
    sentence = clue.sentence
    if not verbs:
        return ""
    if HAN.search(sentence):
        found = re.search(r"对(.+?)过敏", sentence) if question.says("过敏") else None
        found = found or re.search(rf"{re.escape(verbs[-1].word)}[了过]?([^，。！]+)", sentence)
        return found[1] if found else ""
    for span in clue.spans:
        sentence = re.sub(rf" ?(?:\b(?:on|at|in) )?{re.escape(span.text)}", "", sentence)
    for match in re.finditer(r"\w+", sentence):
        if term_set(match[0]) & verbs[-1].forms:
            rest = (
                re.sub(r"^ (?:to|of)\b", "", sentence[match.end() :])
                if question.says(r"\b(?:to|of)\W*$")
                else sentence[match.end() :]
            )
            item = _OBJECT_END.split(rest + " ")[0].strip()
            vague = re.match(r"(?:it|that|this|them|is|was|are|you)\b|\W", item)
            return item if len(item.split()) <= 8 and not vague else ""
    return ""
