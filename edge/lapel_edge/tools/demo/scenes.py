"""A short made-up day, as a worn camera would see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from lapel_edge.tools.demo.drawing import WOOD, business_card, note, photograph, sign

__all__ = ["business_card", "draw_day", "photograph", "sign"]

_STEADY_SHOTS = 4


@dataclass(frozen=True)
class _Scene:
    name: str
    hour: int
    minute: int
    picture: Image.Image
    surface: tuple[int, int, int]
    angle: float
    spoiled: str = ""  # How one more shot goes wrong: "blurred" or "dark".


def draw_day(folder: Path, day: datetime) -> list[Path]:
    """Write the frames of that date as JPEGs with EXIF times, and return them in time order."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for scene in _scenes():
        start = day.replace(hour=scene.hour, minute=scene.minute, second=0, microsecond=0)
        for index, shot in enumerate(_shots(scene)):
            time = start + timedelta(seconds=2 * index)
            path = folder / f"{time:%H%M%S}-{scene.name}.jpg"
            shot.save(path, quality=88, exif=_exif(time))
            paths.append(path)
    return paths


def _scenes() -> list[_Scene]:
    cafe = sign(["Café Luna", "Coffee and pastries", "Open daily from 7 am"])
    card = business_card(
        "Maya Okafor",
        "Head of Design",
        "Northwind Robotics",
        "maya.okafor@example.com",
        "+1 415 555 0132",
        "48 Harbor Street, San Francisco, CA 94107",
    )
    wifi = note(
        "Guest Wi-Fi",
        ["Network: LunaGuest", "Password: crescent-moon-42"],
        code="WIFI:T:WPA;S:LunaGuest;P:crescent-moon-42;;",
    )
    plan = note(
        "Project Falcon plan",
        [
            "Prototype ready by March 14",
            "Field trial in Lisbon in April",
            "Launch on June 2",
            "Priya leads the battery tests",
        ],
        paper="#f4f7f8",
        ink="#17408b",
    )
    recipe = note(
        "Lemon Pasta Recipe",
        [
            "1. Boil the spaghetti for 9 minutes",
            "2. Melt butter with the zest of two lemons",
            "3. Toss the pasta with the butter and juice",
            "4. Finish with parmesan and black pepper",
        ],
        paper="#fbf0d2",
    )
    return [
        _Scene("sign", 9, 2, cafe, (158, 92, 74), 2, "blurred"),
        _Scene("card", 9, 10, card, WOOD, -9),
        _Scene("wifi", 9, 14, wifi, WOOD, 6, "dark"),
        _Scene(
            "whiteboard",
            14,
            30,
            ImageOps.expand(plan, 16, "#8d9399"),
            (196, 200, 190),
            -1,
            "blurred",
        ),
        _Scene("recipe", 19, 5, recipe, (84, 92, 100), 5, "dark"),
    ]


def _shots(scene: _Scene) -> Iterator[Image.Image]:
    for index in range(_STEADY_SHOTS + bool(scene.spoiled)):
        fault = scene.spoiled if index == _STEADY_SHOTS else ""
        yield photograph(
            scene.picture,
            seed=scene.hour * 1000 + scene.minute * 10 + index,
            angle=scene.angle,
            surface=scene.surface,
            blur=45 if fault == "blurred" else 0,
            light=0.06 if fault == "dark" else 1,
        )


def _exif(time: datetime) -> Image.Exif:
    exif = Image.Exif()
    tags = exif.get_ifd(ExifTags.IFD.Exif)
    tags[ExifTags.Base.DateTimeOriginal] = f"{time:%Y:%m:%d %H:%M:%S}"
    if offset := f"{time:%z}":
        tags[ExifTags.Base.OffsetTimeOriginal] = f"{offset[:3]}:{offset[3:5]}"
    return exif
