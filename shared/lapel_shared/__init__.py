"""What the device and the cloud have in common: memory types, the store, recall and the rules.

Private: nothing in this package is covered by the compatibility promise.
"""

__all__: list[str] = []
