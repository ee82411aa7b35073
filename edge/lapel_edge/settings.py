"""The device's settings, from `settings.toml` in its data folder."""

from typing import Literal

from pydantic import Field

from lapel_shared.settings import Section

SETTINGS_FILE = "settings.toml"


class Privacy(Section):
    pictures: Literal["mask-text", "mask-secrets", "none"] = "mask-text"


class Settings(Section):
    time_zone: str = ""
    region: str = Field(default="", pattern="^([A-Za-z]{2})?$")
    privacy: Privacy = Privacy()
