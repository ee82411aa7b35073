"""Data folders, private files, and text in whatever encoding it was saved."""

import contextlib
import os
import re
import tempfile
import unicodedata
from pathlib import Path

import platformdirs

from lapel_shared.errors import BadInput, LapelError

_AS_BROWSERS_READ = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "utf-16": "utf-8"}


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


def read_text(path: Path, declared: str = "") -> str:
    """A text file in any ordinary encoding, with plain line ends. It may have `declared` one."""
    raw = path.read_bytes()
    text = _decode(raw, declared)
    if text is None or "\0" in text:
        raise BadInput("it is not text. Save it as UTF-8 and try again.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Without the Markdown fence around text copied from a chat. Lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*+)```\w* *(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def storable(text: str) -> str:
    """Text from a command line, a file's name or JSON, any of which can hold invalid Unicode."""
    try:
        raw = text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        raw = text.encode(errors="replace")
    return raw.decode(errors="replace").replace("\0", "").strip()


def tidied(text: str) -> str:
    """Storable, with accents joined to their letters, plain spaces and no terminal colours."""
    text = re.sub(r"\x1b\[[\d;]*m", "", storable(text))
    return re.sub("[\u00a0\u202f]", " ", unicodedata.normalize("NFC", text)).strip()


def _decode(raw: bytes, declared: str) -> str | None:
    if b"\0" not in raw:
        with contextlib.suppress(UnicodeDecodeError):
            return raw.decode()
        with contextlib.suppress(UnicodeError, LookupError):
            return raw.decode(_AS_BROWSERS_READ.get(declared.lower(), declared or "utf-8"))
    import charset_normalizer

    guesses = charset_normalizer.from_bytes(raw)
    best = guesses.best()
    if b"\0" in raw or (best and best.bom):
        return str(best) if best else None
    # Short texts fit many legacy encodings, so the two common ones are tried first. Chinese
    # takes two high bytes a character, where Western accents mostly stand alone.
    high = re.findall(rb"[\x80-\xff]+", raw)
    paired = sum(len(run) for run in high if len(run) >= 4) > sum(map(len, high)) / 2
    if paired and best and best.encoding not in ("cp1252", "gb18030") and len(raw) > 400:
        return str(best)
    with contextlib.suppress(UnicodeDecodeError):
        return raw.decode("gb18030" if paired else "cp1252")
    return str(best) if best else None
