"""JSON, as people and programs write it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lapel_edge.intake.readers import limits
from lapel_shared.errors import BadInput

# Strings come first, so that nothing inside one is taken for a comment or a last comma.
_SLACK = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|(?://|#).*|,(?=\s*+(?:[\]}]|\Z))')


def read_json(text: str) -> Any:
    """Comments, and commas before a closing bracket, are forgiven."""
    try:
        try:
            value = json.loads(text, strict=False)
        except ValueError:
            value = json.loads(_SLACK.sub(lambda match: match[1] or "", text), strict=False)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        line = getattr(error, "lineno", 1)
        raise BadInput(f"line {line}: it is not valid JSON. Mend it, or export it again.") from None
    for depth, _ in enumerate(levels(value), 1):
        if depth > limits.NESTING:
            raise limits.too_deep()
    return value


def levels(value: Any) -> Iterator[list[Any]]:
    """The arrays and objects at each depth, outermost first."""
    level = [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        yield level
        level = [
            part for each in level for part in (each.values() if isinstance(each, dict) else each)
        ]
