"""Finding a model's files: in the folder that the user names, in the cache, or on the hub."""

import os
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from lapel_shared.errors import LapelError


class ModelMissing(LapelError):
    """A model is neither on this machine nor within reach."""


def model_folder(name: str) -> Path:
    """Where the model lives: under `LAPEL_MODELS` if that is set, else in the user's cache."""
    named = os.environ.get("LAPEL_MODELS")
    root = Path(named).expanduser() if named else platformdirs.user_cache_path("lapel") / "models"
    return root / name


def fetch_model(name: str, files: Sequence[str]) -> Path:
    """The folder that holds `files`. Those that are absent are downloaded, this once."""
    folder = model_folder(name)
    for file in files:
        if not (folder / file).is_file():
            _download(name, file, folder)
    return folder


def _download(name: str, file: str, folder: Path) -> None:
    import huggingface_hub

    huggingface_hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        huggingface_hub.hf_hub_download(name, file, local_dir=folder)
    except Exception as error:  # the hub's client passes on whatever its HTTP library raises
        raise ModelMissing(
            f"The model {name} is missing and could not be downloaded "
            f"({type(error).__name__}). Go online once, or put its {file} in {folder}."
        ) from None
