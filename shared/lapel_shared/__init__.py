"""What the device and the cloud have in common: memory types, the store, recall and the rules.

Private: nothing in this package is covered by the compatibility promise.
"""

import os

__all__: list[str] = []

# Dependencies read these as they are imported, and every part of Lapel imports this first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # plain HTTP suits a small board and any proxy
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
