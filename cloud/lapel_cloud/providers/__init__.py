"""Language models, behind one small interface."""

import os

from lapel_cloud.providers.interface import Completion, ModelError, Provider, Request
from lapel_cloud.settings import ModelSettings
from lapel_shared.errors import LapelError

__all__ = ["Completion", "ModelError", "Provider", "Request", "choose_provider"]


def choose_provider(settings: ModelSettings) -> Provider | None:
    """None means that the rules do the work."""
    key = os.environ.get("GOOGLE_API_KEY") or os.environ.get("GEMINI_API_KEY")
    if settings.provider == "gemini" and not key:
        raise LapelError("The settings ask for Gemini, but there is no key. Set GEMINI_API_KEY.")
    if settings.provider == "none" or not key:
        return None
    from lapel_cloud.providers.gemini import Gemini

    return Gemini(key, settings)
