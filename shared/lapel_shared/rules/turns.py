"""Who says what in a transcript that came as a document, such as an exported chat."""

import re

from lapel_shared import language

_CLOCK = r"\d+:\d\d(?::\d\d)?"
_LABEL = re.compile(
    rf"^(?:\[?[\d/., -]*{_CLOCK}(?:\s?[AaPp][Mm])?\]? (?:- )?)?\**"
    r"(?P<name>[^\W\d_][\w.'’-]{0,24}(?: [\w.'’-]{1,24}){0,2}?)\**"
    rf"(?: +[\[(]?{_CLOCK}[\])]?\**(?::|$)|:\**(?=\s)|：)",
    re.MULTILINE,
)
_OPENING = 4000  # characters, by which a document is judged


def turns(text: str) -> list[tuple[str, str]]:
    """Each speaker with their words. None unless two speak: "Goal:" and "Mood:" are headings."""
    labels = {match["name"] for match in _LABEL.finditer(text[:_OPENING])}
    if len(labels) < 2 or sum(map(_is_speaker, labels)) < max(2, len(labels) / 2):
        return []
    lead, *parts = _LABEL.split(text)
    found = [("", lead)]
    for label, said in zip(parts[::2], parts[1::2], strict=True):
        if _is_speaker(label):
            found.append((label, said))
        else:
            found[-1] = (found[-1][0], f"{found[-1][1]}{label}:{said}")
    return [(speaker, " ".join(said.split())) for speaker, said in found if said.strip()]


def _is_speaker(label: str) -> bool:
    return any(is_speaker(label) for is_speaker in language.every("claims.is_speaker"))
