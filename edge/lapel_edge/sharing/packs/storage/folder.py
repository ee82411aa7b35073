"""A folder, which others may write to as well."""

import os
import secrets
import stat
from pathlib import Path

from lapel_edge.sharing.packs.storage.failures import Failure


class Folder:
    def read(self, path: str, most: int) -> bytes:
        """Regular files only: a pipe would hang, and a link could lead to a device."""
        if not stat.S_ISREG(os.lstat(path).st_mode):
            raise Failure("it is not a regular file")
        # The flags hold even if the file has just been swapped.
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            return file.read(most) or b""

    def write(self, path: str, value: bytes) -> None:
        """Whole or not at all. The umask sets its mode, as a web server may have to read it."""
        draft = Path(path).with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("xb") as file:
                file.write(value)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def delete(self, path: str) -> None:
        Path(path).parent.stat()  # an unplugged drive still holds the file, so that is an error
        Path(path).unlink(missing_ok=True)
