"""Memories for and from others: packs, and the market that carries them."""
