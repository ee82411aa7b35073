"""Describes pictures with a small local model, for a cloud whose provider cannot see them."""

import io
import re
import threading
from functools import cached_property
from typing import Any

from lapel_cloud.providers import sees_pictures
from lapel_cloud.settings import Settings
from lapel_shared.errors import BadInput, MissingExtra
from lapel_shared.models import hub, runtime
from lapel_shared.models.registry import CAPTIONER

_PROMPT = "What objects are in this photo, and where?"
# Left to begin its own reply, the model spends its tokens on a preamble.
_OPENING = " The objects in this photo are a"
_MAX_TOKENS = 48


def is_installed() -> bool:
    return CAPTIONER.has_extra()


def load_captioner(settings: Settings) -> "Captioner | None":
    """Quick: the model itself is loaded for the first picture."""
    installed = is_installed()
    wanted = settings.captions.enabled
    if wanted is None:
        wanted = installed and not sees_pictures(settings.model)
    if wanted and not installed:
        raise MissingExtra("Captioning", "captions")
    return Captioner() if wanted else None


class Captioner:
    """Safe to share between threads: pictures take turns, since one fills every core."""

    model = CAPTIONER.source

    def __init__(self) -> None:
        self._turn = threading.Lock()

    def describe(self, jpeg: bytes) -> str:
        """Raises BadInput for a broken picture, and LapelError if the model cannot be had."""
        from PIL import Image

        try:
            picture = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).convert("RGB")
        except (OSError, ValueError, Image.DecompressionBombError):
            raise BadInput("The picture is not a readable JPEG, so it has no caption.") from None
        with self._turn:
            return trimmed(self._generate(picture))

    def _generate(self, picture: Any) -> str:
        processor, network = self._loaded
        content = [{"type": "image"}, {"type": "text", "text": _PROMPT}]
        text = processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        inputs = processor(
            text=text + _OPENING, images=[picture], do_image_splitting=False, return_tensors="pt"
        )
        tokens = network.generate(**inputs, max_new_tokens=_MAX_TOKENS, do_sample=False)
        written = tokens[0, inputs["input_ids"].shape[1] :]
        return "A" + str(processor.decode(written, skip_special_tokens=True))

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        folder = hub.fetch(CAPTIONER)
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            processor = transformers.AutoProcessor.from_pretrained(folder, backend="pil")
            network = transformers.AutoModelForImageTextToText.from_pretrained(
                folder, dtype="float32"
            )
        except OSError:
            raise runtime.damaged(folder) from None
        return processor, network


def trimmed(text: str) -> str:
    """A small model loops until its tokens run out. Keep each whole phrase, once."""
    phrases = [each.strip() for each in re.split(r"(?<=[,.;!?])\s+|\n", text) if each.strip()]
    if len(phrases) > 1 and phrases[-1][-1] not in ",.;!?":
        phrases.pop()
    distinct: dict[str, str] = {}
    for phrase in phrases:
        distinct.setdefault(phrase.lower().rstrip(",.;!?"), phrase)
    kept = " ".join(distinct.values()).rstrip(",;")
    return kept + "." if kept and kept[-1] not in ".!?" else kept
