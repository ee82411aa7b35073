"""Language models, behind one small interface."""

import os

from lapel_cloud.providers.interface import Completion, ModelError, Provider, Request
from lapel_cloud.settings import ModelSettings
from lapel_shared.errors import LapelError

__all__ = [
    "FREE_TIER_WARNING",
    "Completion",
    "ModelError",
    "Provider",
    "Request",
    "choose_provider",
    "sees_pictures",
    "uses_gemini",
]

FREE_TIER_WARNING = (
    "Gemini's free tier trains on what it is sent, and people may read it. "
    "Use a key with billing enabled; Lapel cannot tell which kind this is."
)


def choose_provider(settings: ModelSettings) -> Provider | None:
    """None means that the rules do the work."""
    if settings.provider == "openai":
        from lapel_cloud.providers.openai import OpenAICompatible

        return OpenAICompatible(os.environ.get("LAPEL_MODEL_KEY", "").strip(), settings)
    if uses_gemini(settings):
        from lapel_cloud.providers.gemini import Gemini

        return Gemini(_gemini_key(), settings)
    if settings.provider == "gemini":
        raise LapelError("The settings ask for Gemini, but there is no key. Set GEMINI_API_KEY.")
    return None


def uses_gemini(settings: ModelSettings) -> bool:
    return settings.provider in ("auto", "gemini") and bool(_gemini_key())


def sees_pictures(settings: ModelSettings) -> bool:
    """What the chosen provider would say of itself, without the cost of making it."""
    return settings.pictures if settings.provider == "openai" else uses_gemini(settings)


def _gemini_key() -> str:
    return (os.environ.get("GOOGLE_API_KEY") or os.environ.get("GEMINI_API_KEY") or "").strip()
