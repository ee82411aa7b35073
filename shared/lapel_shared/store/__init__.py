"""One encrypted store for all six memory types, used by the device and by each cloud node."""

from lapel_shared.store.store import Store

__all__ = ["Store"]
