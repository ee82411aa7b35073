"""Draw printed things, and photograph them as a worn camera would. Needs no installed font."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

from lapel_edge.senses.vision.frames import Pixels

WIDTH, HEIGHT = 1280, 960
INK = "#22252b"
WOOD = (139, 98, 62)
_ACUTE = "\u0301"


def write(
    picture: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: str = INK,
    centred: bool = False,
) -> None:
    """Write a line with its baseline at `at`, smaller than `size` if it would not fit."""
    # Pillow's own font has no accented letters, so acute accents are drawn by hand.
    pieces = unicodedata.normalize("NFD", text).split(_ACUTE)
    plain = "".join(pieces)
    x, y = at
    room = picture.width * 0.95 - (picture.width * 0.05 if centred else x)
    natural = ImageFont.load_default(size).getlength(plain)
    size = int(size * min(1, room / max(natural, 1)))
    font = ImageFont.load_default(size)
    x -= font.getlength(plain) / 2 if centred else 0
    pen = ImageDraw.Draw(picture)
    pen.text((x, y), plain, colour, font, anchor="ls")
    for count in range(1, len(pieces)):
        before = "".join(pieces[:count])
        middle = x + font.getlength(before) - font.getlength(before[-1:]) / 2
        foot = y - size * (0.78 if before[-1:].isupper() else 0.6)
        stroke = (middle - size * 0.04, foot, middle + size * 0.1, foot - size * 0.15)
        pen.line(stroke, colour, max(1, size // 14))


def business_card(
    name: str, title: str, company: str, email: str, phone: str, address: str = ""
) -> Image.Image:
    card = Image.new("RGB", (1050, 600), "#f7f4ec")
    ImageDraw.Draw(card).rectangle((0, 0, 36, 600), "#1d5c63")
    write(card, (100, 135), name, 76)
    write(card, (100, 200), title, 40)
    write(card, (100, 275), company, 48, "#1d5c63")
    for row, detail in enumerate((email, phone, address)):
        write(card, (100, 400 + 64 * row), detail, 38)
    return card


def sign(lines: Sequence[str]) -> Image.Image:
    """A painted board whose first line is the largest."""
    board = Image.new("RGB", (1200, 240 + 110 * len(lines)), "#1c2c4c")
    frame = (20, 20, board.width - 20, board.height - 20)
    ImageDraw.Draw(board).rounded_rectangle(frame, 24, outline="#d9b45b", width=6)
    for row, line in enumerate(lines):
        at = (600, 220 + 115 * row)
        write(board, at, line, 64 if row else 160, "#f6ecd0", centred=True)
    return board


def note(
    title: str, lines: Sequence[str], paper: str = "#fffdf5", ink: str = INK, code: str = ""
) -> Image.Image:
    """A heading over some lines, and under them a QR code if `code` is given."""
    text_height = 210 + 76 * len(lines)
    sheet = Image.new("RGB", (900 if code else 1200, text_height + (380 if code else 0)), paper)
    write(sheet, (70, 120), title, 72, ink)
    for row, line in enumerate(lines):
        write(sheet, (70, 225 + 76 * row), line, 44, ink)
    if code:
        symbol = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.QRCode).to_image()
        square = Image.fromarray(np.asarray(symbol)).resize((370, 370), Image.Resampling.NEAREST)
        sheet.paste(square, (265, text_height - 20))
    return sheet


def photograph(
    picture: Image.Image,
    seed: int,
    angle: float = 0,
    *,
    surface: tuple[int, int, int] = WOOD,
    blur: int = 0,
    light: float = 1,
) -> Image.Image:
    """The picture lying on a surface, turned `angle` degrees anticlockwise.

    The seed picks the shake, the exposure and the noise. `blur` is the length of a smear in pixels.
    """
    chance = np.random.default_rng(seed)
    scene = _lay_on(surface, picture, angle)
    # The scene is larger than the view, so that shake never shows its edge.
    view = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32)
    keystone = np.array([(-45, 0), (45, -12), (-15, 0), (15, 8)])
    seen = view + 120 + keystone + chance.uniform(-22, 22, 2) + chance.uniform(-9, 9, (4, 2))
    matrix = cv2.getPerspectiveTransform(seen.astype(np.float32), view)
    shot: Any = cv2.warpPerspective(scene, matrix, (WIDTH, HEIGHT)).astype(np.float32)
    shot = cv2.GaussianBlur(shot, (0, 0), chance.uniform(0.5, 1.1))
    if blur:
        shot = cv2.blur(shot, (blur, max(1, blur // 3)))
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    lamp = 1 - 0.45 * ((x / WIDTH - 0.4) ** 2 + (y / HEIGHT - 0.35) ** 2)
    shot *= (lamp * light * chance.uniform(0.92, 1.0))[..., None]
    shot += 3 * chance.standard_normal((HEIGHT, WIDTH, 1), np.float32)
    return Image.fromarray(shot.clip(0, 255).astype(np.uint8))


def _lay_on(surface: tuple[int, int, int], picture: Image.Image, angle: float) -> Pixels:
    size = WIDTH + 240, HEIGHT + 240
    streaks = np.random.default_rng(surface).normal(1, 0.05, (170, 7, 1))
    grain = cv2.resize(streaks * surface, size, interpolation=cv2.INTER_CUBIC)
    scene = Image.fromarray(grain.clip(0, 255).astype(np.uint8))
    thing = picture.convert("RGBA").rotate(angle, Image.Resampling.BICUBIC, expand=True)
    thing.thumbnail((int(WIDTH * 0.74), int(HEIGHT * 0.8)), Image.Resampling.LANCZOS)
    left, top = (size[0] - thing.width) // 2, (size[1] - thing.height) // 2
    shadow = thing.getchannel("A").point(lambda alpha: alpha // 3)
    scene.paste("black", (left + 7, top + 9), shadow)
    scene.paste(thing, (left, top), thing)
    return np.asarray(scene)
