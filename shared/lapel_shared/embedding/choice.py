"""Making a model ready for use, given what the user typed."""

import re
from pathlib import Path
from typing import NamedTuple

from lapel_shared.embedding.encoder import DEFAULT_MODEL, shared_encoder
from lapel_shared.embedding.export import export_model
from lapel_shared.errors import BadInput
from lapel_shared.models import hub
from lapel_shared.models.registry import EMBEDDER


class Ready(NamedTuple):
    name: str
    agreement: float | None  # with the original, if it was exported just now


def prepare_model(typed: str) -> Ready:
    """`typed` is "default", a name on the hub, or a folder that holds a saved model."""
    source = DEFAULT_MODEL if typed == "default" else typed
    if (Path(source) / "modules.json").is_file():
        name = f"local/{Path(source).resolve().name}"
    elif re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", source):
        name = source = source if "/" in source else f"sentence-transformers/{source}"
    else:
        raise BadInput(f"'{typed}' is neither a model's name nor a folder that holds one.")
    is_ready = name == DEFAULT_MODEL or hub.find(EMBEDDER.named(name))
    agreement = None if is_ready else export_model(source, name)
    shared_encoder(name).load()
    return Ready(name, agreement)
