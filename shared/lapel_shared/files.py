"""Folders and files that only their owner can read."""

import os
import tempfile
from pathlib import Path

import platformdirs

from lapel_shared.errors import LapelError


def data_folder(variable: str, name: str, chosen: Path | None = None) -> Path:
    """The folder chosen, else the one that `variable` names, else the XDG one; made if new."""
    folder = Path(chosen or os.environ.get(variable) or platformdirs.user_data_path(name))
    folder = folder.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise LapelError(
            f"Cannot use {folder} as the data folder ({error.strerror}). "
            f"Set {variable} to a folder that you can write to."
        ) from None
    return folder


def write_private(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Write a file whole or not at all. Without `replace`, the first of two writers wins."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(path)
        else:
            os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
