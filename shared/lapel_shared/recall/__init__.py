"""Finding memories: the one search that the device and the cloud both use."""

from lapel_shared.recall.search import METHODS, Hit, Method, search

__all__ = ["METHODS", "Hit", "Method", "search"]
