"""For benchmarks, whose large stores repeat a few thousand texts: each is embedded once."""

from functools import cache

from lapel_shared.embedding.encoder import DEFAULT_MODEL, Encoder, Vectors, shared_encoder
from lapel_shared.store.vectors import VectorIndex


@cache
def embed_once(text: str) -> Vectors:
    vector: Vectors = shared_encoder(DEFAULT_MODEL).encode([text])[0]
    return vector


class CachingIndex(VectorIndex):
    def encode(self, text: str, encoder: Encoder | None = None) -> Vectors:
        return embed_once(text)
