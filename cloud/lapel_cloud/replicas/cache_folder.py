"""The search caches on disk: a folder for each user, which threads and processes take in turns."""

import fcntl
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_USED_FILE = "used"


class CacheFolder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def users(self) -> list[str]:
        return [path.name for path in self._root.glob("*") if path.is_dir()]

    def has(self, user: str) -> bool:
        return (self._root / user).exists()

    @contextmanager
    def turn(self, user: str, *, wait: bool = True) -> Iterator[None]:
        """Without `wait`, raises BlockingIOError if the folder is in use."""
        folder = self._root / user
        while True:
            self._root.mkdir(mode=0o700, exist_ok=True)
            try:
                folder.mkdir(mode=0o700, exist_ok=True)
                handle = os.open(folder, os.O_RDONLY)
            except (FileNotFoundError, FileExistsError):
                if os.path.lexists(folder) and not folder.is_dir():
                    raise
                continue  # removed at that very moment
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                if _is_still(folder, handle):  # the one before may have removed it
                    yield
                    return
            finally:
                os.close(handle)

    def file(self, user: str) -> Path:
        """A new cache gets a new name, so that a connection to the old one cannot touch it."""
        folder = self._root / user
        return next(folder.glob("*.db"), folder / f"{secrets.token_hex(8)}.db")

    def mark_used(self, user: str) -> None:
        (self._root / user / _USED_FILE).touch(mode=0o600)

    def empty(self, user: str) -> None:
        for file in (self._root / user).glob("*.db*"):
            file.unlink(missing_ok=True)

    def remove(self, user: str) -> None:
        """This must be the last act of a turn."""
        shutil.rmtree(self._root / user, ignore_errors=True)

    def beyond(self, most_bytes: float) -> Iterator[str]:
        """The users whose caches do not fit beside newer ones. The newest always stays."""
        total = 0
        for rank, (_, size, user) in enumerate(sorted(map(self._use, self.users()), reverse=True)):
            total += size
            if rank and total > most_bytes:
                yield user

    def _use(self, user: str) -> tuple[int, int, str]:
        used = size = 0
        with suppress(FileNotFoundError):
            for file in (self._root / user).iterdir():
                with suppress(FileNotFoundError):
                    found = file.stat()
                    size += found.st_size
                    used = found.st_mtime_ns if file.name == _USED_FILE else used
        return used, size, user


def _is_still(folder: Path, handle: int) -> bool:
    try:
        return os.path.samestat(folder.stat(), os.fstat(handle))
    except FileNotFoundError:
        return False
