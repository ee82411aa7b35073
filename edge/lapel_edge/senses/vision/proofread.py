"""A second opinion on email addresses, where one wrong character spoils the whole."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from lapel_edge.senses.vision import layout
from lapel_edge.senses.vision.frames import Pixels, Polygon
from lapel_edge.senses.vision.layout import Line
from lapel_edge.senses.vision.ocr import Ocr

_ADDRESS = re.compile(r"[\w.+-]+@([\w-]+(?:\.[\w-]+)+)")
_GLUED_LABEL = re.compile(r"\b(E-?mail|E-?MAIL)(?=[a-z][\w.+-]{2,}@)")
_MAX_LINES = 4  # A card has one or two; an inbox is not worth the time.
# Other crops to try, in box heights: how much longer at each end, and taller on each side.
_CROPS = ((0.5, 0.0), (0.3, -0.12), (1.5, -0.05), (0.3, 0.12))


def proofread(ocr: Ocr, image: Pixels, lines: list[Line]) -> list[Line]:
    """The lines, with those that hold an address read from several crops and put to a vote."""
    doubted = [line for line in lines if "@" in line.text][:_MAX_LINES]
    context = " ".join(line.text for line in lines if "@" not in line.text)
    return [_vote(ocr, image, line, context) if line in doubted else line for line in lines]


def _vote(ocr: Ocr, image: Pixels, line: Line, context: str) -> Line:
    readings = [(line.text, line.confidence)]
    readings += [ocr.recognise(image, _grown(line.box, *crop)) for crop in _CROPS]
    votes: Counter[str] = Counter()
    texts: dict[str, str] = {}
    for raw, confidence in readings:
        text = _GLUED_LABEL.sub(r"\1 ", raw)
        if found := _ADDRESS.search(text):
            # A card often prints the domain again, as its website.
            echoed = re.search(rf"\b{re.escape(found[1])}(?![\w.])", context, re.IGNORECASE)
            votes[found[0]] += round(100 * confidence**4) * (5 if echoed else 1)
            texts.setdefault(found[0], text)
    if not votes:
        return line
    address = votes.most_common(1)[0][0]
    return replace(line, text=texts[address].replace(address, _mend_ells(address, context)))


def _mend_ells(address: str, context: str) -> str:
    """Many typefaces draw "l" as "I". In a lower-case address it is "l", bar a true initial."""
    if not address.replace("I", "l").islower():
        return address
    initials = set(re.findall(r"\b([IL])[a-z]", context))
    starts_with_ell = initials == {"L"} and not address.startswith(("Info", "Inq"))
    kept = 0 if starts_with_ell else 1
    return address[:kept] + address[kept:].replace("I", "l")


def _grown(box: Polygon, longer: float, taller: float) -> Polygon:
    along = layout.direction(box) * layout.height(box) * longer
    down = (box[3] - box[0]) * taller
    return np.asarray(box + np.array([-along - down, along - down, along + down, down - along]))
