"""QR codes, for what is too long to type on another device."""

from itertools import zip_longest

import numpy as np
import zxingcpp

_BLOCKS = {(True, True): " ", (True, False): "▄", (False, True): "▀", (False, False): "█"}


def modules(text: str) -> list[list[bool]]:
    """Rows of the code and its quiet border. True is dark."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="L")
    rows: list[list[bool]] = (np.asarray(code.to_image(scale=1)) < 128).tolist()
    return rows


def as_text(text: str) -> str:
    """For a terminal, to be printed white on black."""
    rows = modules(text)
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    return "\n".join("".join(map(_BLOCKS.__getitem__, zip(*pair, strict=True))) for pair in pairs)
