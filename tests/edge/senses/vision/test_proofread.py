from itertools import cycle
from types import SimpleNamespace

import numpy as np
import pytest

from lapel_edge.senses.vision.layout import Line
from lapel_edge.senses.vision.proofread import proofread

BOX = np.array([(0, 0), (200, 0), (200, 20), (0, 20)], np.float32)


@pytest.mark.parametrize(
    ("beside", "readings", "expected"),
    [
        ("Ann Lee", ["arn@example.com", "ann@example.com"], "ann@example.com"),
        ("www.corn.example", ["a@com.example"] * 4 + ["a@corn.example"], "a@corn.example"),
        ("Liam Hill", ["IhiIl@example.com"] * 2, "lhill@example.com"),
        ("Liam Hill", ["Info@example.com"] * 2, "Info@example.com"),
        ("Ian Lowe", ["Ian.lowe@example.com"] * 2, "Ian.lowe@example.com"),
        ("Liam Hill", ["LIAM@EXAMPLE.COM"] * 2, "LIAM@EXAMPLE.COM"),
        ("Ann Lee", ["Emailann@example.com"] * 2, "Email ann@example.com"),
        ("Tea", ["2 @ 4.50", "2 @ 450"], "2 @ 4.50"),
    ],
)
def test_the_likeliest_address_wins(beside, readings, expected):
    later = cycle(readings[1:])
    ocr = SimpleNamespace(recognise=lambda image, box: (next(later), 0.95))
    lines = proofread(ocr, None, [Line(beside, BOX, 20), Line(readings[0], BOX, 20, 0.95)])
    assert [line.text for line in lines] == [beside, expected]
