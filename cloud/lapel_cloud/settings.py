"""The cloud's settings, from `settings.toml` in its data folder. Keys come from the environment."""

from typing import Literal

from pydantic import Field

from lapel_shared.settings import Section

SETTINGS_FILE = "settings.toml"


class ModelSettings(Section):
    provider: Literal["auto", "gemini", "none"] = "auto"
    name: str = ""
    api_version: str = "v1"
    timeout_seconds: float = Field(default=60, gt=0)
    retry_seconds: float = Field(default=1, ge=0)


class Settings(Section):
    model: ModelSettings = ModelSettings()
