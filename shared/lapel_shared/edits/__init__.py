"""Changing words that are already stored."""
