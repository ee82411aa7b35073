"""A document's gist, in its own sentences."""

import re
from collections import Counter

from lapel_shared.text.placeholders import PLACEHOLDER, without_ids
from lapel_shared.text.prose import HAN, HEADING, lines, paragraphs, sentences, unmarked

_TERM = re.compile(r"(?=([\u3400-\u9fff]{2}))|([^\W\d_\u3400-\u9fff]{5,})")
_MOST_READ = 200_000  # characters: a book's gist is in its opening


def summarise(text: str, limit: int = 300) -> str:
    """The opening sentence, then those richest in recurring terms, within `limit` characters."""
    text = text[:_MOST_READ]
    found = list(dict.fromkeys(s for block in paragraphs(text) for s in sentences(block)))
    whole = [s for s in found if s[-1] in ".!。！" and (s.count(" ") > 2 or HAN.search(s))]
    if not whole:  # a list, a table or bare headings
        rows = (unmarked(HEADING.sub("", line).replace("|", " ")) for line, _ in lines(text))
        return _cut("; ".join(found or (row for row in rows if row.strip("-: "))), limit)
    terms = [{a or b for a, b in _TERM.findall(without_ids(s).lower())} for s in whole]
    counts = Counter(term for each in terms for term in each)

    def weight(index: int) -> float:
        shared = sum((counts[term] - 1) ** 0.5 for term in sorted(terms[index]))
        return float(shared / (len(terms[index]) + 5) * (1 + 1 / index))

    chosen, room = [0], limit - len(whole[0])
    for index in sorted(range(1, len(whole)), key=weight, reverse=True):
        if len(whole[index]) < room:
            chosen.append(index)
            room -= len(whole[index]) + 1
    return _cut(re.sub("(?<=[。！]) ", "", " ".join(whole[i] for i in sorted(chosen))), limit)


def _cut(text: str, limit: int) -> str:
    """Shorten between words, and never inside a placeholder."""
    if len(text) <= limit:
        return text
    end = max(limit - 1, 0)
    if (space := text.rfind(" ", 0, end + 1)) > end // 2:
        end = space
    end = next((m.start() for m in PLACEHOLDER.finditer(text) if m.start() < end < m.end()), end)
    return f"{text[:end].rstrip(' ,;')}…"[: max(limit, 0)]
