"""Invites as a camera meets them."""

import numpy as np
from PIL import Image

from lapel_shared.formats import qr
from lapel_shared.formats.invite import Invite

UNUSABLE = Invite(user="ada", address="127.0.0.1:1", fingerprint="ab" * 32, secret="Zq7" * 14)


def photograph(path, *texts):
    """Their QR codes side by side, a little askew."""
    picture = Image.new("L", (500 * len(texts), 500), 235)
    for number, text in enumerate(texts):
        code = Image.fromarray(np.where(qr.modules(str(text)), 30, 235).astype(np.uint8))
        picture.paste(code.resize((400, 400), Image.NEAREST), (500 * number + 50, 50))
    picture.rotate(4, Image.BICUBIC, fillcolor=235).convert("RGB").save(path)
    return path
