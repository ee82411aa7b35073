"""Lapel's Python API: a private long-term memory, in the same folder as the `lapel` command's.

    with lapel.open() as memory:
        memory.remember("The spare key is under the blue pot")
        print(memory.ask("Where is the spare key?").text)

The names in `__all__` keep working in later releases. Everything else is private.
"""

import importlib
from typing import TYPE_CHECKING

from lapel._handle import Lapel, open
from lapel._results import Added, Answer, Context, Hit, Memory, Skipped, Synced
from lapel_shared.errors import BadInput, LapelError, NotFound

__all__ = [
    "Added",
    "Answer",
    "BadInput",
    "CloudUnreachable",
    "Context",
    "Hit",
    "Lapel",
    "LapelError",
    "Memory",
    "NotFound",
    "PassphraseError",
    "Skipped",
    "Synced",
    "open",
]

if TYPE_CHECKING:
    from lapel_edge.device.pairing import CloudUnreachable
    from lapel_edge.device.passphrase import PassphraseError
else:
    # Their modules load the ciphers and the database, which `import lapel` should not.
    _LAZY = {
        "PassphraseError": "lapel_edge.device.passphrase",
        "CloudUnreachable": "lapel_edge.device.pairing",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'lapel' has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY[name]), name)
