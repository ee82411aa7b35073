"""Pretrained models that judge English text: what is relevant, what follows, and what it says."""
