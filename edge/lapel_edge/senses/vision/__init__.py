"""Seeing: load pictures, drop the useless ones, read the rest, and mask what may leave."""
