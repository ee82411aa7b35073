"""A procedure as a `SKILL.md`, in the Agent Skills format."""

import hashlib
import json
import re

from lapel_shared.packs.contents import Procedure
from lapel_shared.text.passages import shorten
from lapel_shared.text.terms import fold

SKILL_FILE = "SKILL.md"
_NAME_CHARACTERS, _DESCRIPTION_CHARACTERS = 64, 1024


def skill_name(words: str) -> str:
    """Lower-case letters and digits, joined by single hyphens. Empty if the words have none."""
    name = "-".join(re.findall("[a-z0-9]+", fold(words)))
    if len(name) > _NAME_CHARACTERS:
        name = name[: _NAME_CHARACTERS + 1].rsplit("-", 1)[0][:_NAME_CHARACTERS]
    return name


def skill_card(procedure: Procedure, *, name: str = "", author: str = "") -> str:
    goal = " ".join(procedure.goal.split()) or "A procedure"
    name = skill_name(name) or skill_name(goal)
    name = name or f"procedure-{hashlib.sha256(goal.encode()).hexdigest()[:8]}"
    use = f". Use this {procedure.entry_type} when asked to do that, or how it is done."
    # Some agents put descriptions inside XML, and refuse one with angle brackets.
    what = shorten(re.sub("[<>]", " ", goal), _DESCRIPTION_CHARACTERS - len(use)).rstrip(".。:")
    steps = (
        f"{number}. " + step.replace("\n", "\n" + " " * len(f"{number}. "))
        for number, step in enumerate(procedure.steps, 1)
    )
    lines = ["---", f"name: {_quoted(name)}", f"description: {_quoted(what + use)}"]
    lines += ["metadata:", f"  author: {_quoted(author)}"] if author else []
    lines += ["---", "", f"# {goal}", "", *([f"By {author}.", ""] if author else []), *steps]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """A JSON string is a YAML one. Many readers end the front matter at any three hyphens."""
    printable = "".join(filter(str.isprintable, text))
    return json.dumps(re.sub("-{3,}", "—", printable), ensure_ascii=False)
