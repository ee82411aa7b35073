"""The market. It holds what offers show, their keys and credits, and never a pack."""
