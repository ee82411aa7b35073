"""A provider as the agents use it: with a prompt file, a checked reply and retries."""

import re
import time
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from lapel_cloud.providers import ModelError, Provider, Request
from lapel_cloud.settings import ModelSettings

Reply = TypeVar("Reply", bound=BaseModel)

_ATTEMPTS = {"unavailable": 4, "invalid": 2}
_LONGEST_WAIT_SECONDS = 60
_FENCE = re.compile(r"^\s*```(?:json)?|```\s*$")


@cache
def prompt(*names: str) -> str:
    folder = resources.files("lapel_cloud.agents") / "prompts"
    return "\n".join((folder / f"{name}.md").read_text(encoding="utf-8") for name in names)


class Model:
    def __init__(self, provider: Provider, settings: ModelSettings) -> None:
        self._provider = provider
        self._settings = settings

    def ask(
        self, agent: str, instructions: str, parts: Sequence[str | bytes], schema: type[Reply]
    ) -> Reply:
        request = Request(agent, instructions, parts, schema)
        attempt = 0
        while True:
            attempt += 1
            try:
                return _parsed(self._provider.complete(request).text, schema)
            except ModelError as error:
                wait = max(error.wait, self._settings.retry_seconds * 2 ** (attempt - 1))
                if attempt >= _ATTEMPTS.get(error.failure, 1) or wait > _LONGEST_WAIT_SECONDS:
                    raise
                time.sleep(wait)


def _parsed(text: str, schema: type[Reply]) -> Reply:
    try:
        return schema.model_validate_json(_FENCE.sub("", text))
    except ValidationError:
        raise ModelError("invalid", "The model's reply did not fit its schema.") from None
