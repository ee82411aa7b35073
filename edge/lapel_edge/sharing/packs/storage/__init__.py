"""The stores behind `blobs`: their addresses, and how each kind is written and read."""
