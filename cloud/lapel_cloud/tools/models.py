"""Downloading the pretrained models that a cloud runs itself."""

import logging
import threading
import time

from lapel_cloud.providers.captions import load_captioner
from lapel_cloud.settings import Settings
from lapel_shared.meaning.judges import Judges, judges
from lapel_shared.models import hub, registry
from lapel_shared.models.registry import Model
from lapel_shared.models.runtime import return_freed_memory

log = logging.getLogger("lapel")

_RETRY_SECONDS = 3600


def fetch_all(settings: Settings) -> list[Model]:
    """Returns those that were absent."""
    used = [registry.EMBEDDER, *judges(settings.answers.models).models]
    used += [registry.CAPTIONER] if load_captioner(settings) else []
    absent = [model for model in used if not hub.find(model)]
    for model in absent:
        hub.fetch(model)
    return absent


def fetch_in_background(answering: Judges) -> threading.Thread:
    """A node that is stopped does not wait for it: a download appears whole or not at all."""

    def fetch() -> None:
        for model in answering.models:
            while not hub.find(model):
                from huggingface_hub.utils.tqdm import disable_progress_bars

                disable_progress_bars()  # they would run through whatever else is printed
                try:
                    hub.fetch(model)
                except hub.ModelMissing as error:
                    log.warning("%s Answers are poorer until then. Next try in an hour.", error)
                    time.sleep(_RETRY_SECONDS)
                return_freed_memory()

    thread = threading.Thread(target=fetch, name="Fetching models", daemon=True)
    thread.start()
    return thread
