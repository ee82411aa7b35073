"""Downloading large models in a process of their own, which outlives the command that began it."""

import logging
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from lapel_shared.models import hub
from lapel_shared.models.registry import MODELS, Model

log = logging.getLogger("lapel")

_RETRY_SECONDS = 3600  # so that a device with no network does not try at every question


def fetch_soon(models: Iterable[Model], *, wait_for: Model) -> None:
    due = [model for model in models if not hub.find(model) and _take_turn(model)]
    if wait_for in due:
        due.remove(wait_for)
        try:
            hub.fetch(wait_for)
        except hub.ModelMissing as error:
            log.warning("%s", error)
            return
    if due:
        log.warning(
            "Downloading %s MB of models for better answers, in the background. Smaller ones "
            "answer until then. `lapel models` shows how far it has got.",
            f"{sum(model.megabytes or 0 for model in due):,}",
        )
        subprocess.Popen(
            [sys.executable, "-m", __name__, *(model.source for model in due)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def downloaded(model: Model) -> float | None:
    """The share that has arrived, while a download is under way."""
    sizes = []
    for path in (hub.model_folder(model.source) / hub.PARTIAL).rglob("*"):
        with suppress(OSError):
            sizes.append(path.stat().st_size)
    return min(1, sum(sizes) / 1e6 / model.megabytes) if sizes and model.megabytes else None


def _take_turn(model: Model) -> bool:
    mark = hub.model_folder(model.source) / ".tried"
    try:
        if mark.exists() and 0 <= time.time() - mark.stat().st_mtime < _RETRY_SECONDS:
            return False
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    except OSError:
        return False
    return True


if __name__ == "__main__":
    for each in MODELS:
        if each.source in sys.argv[1:]:
            hub.fetch(each)
