"""What Lapel's search is compared with. Each returns the numbers of the texts that it finds."""

import importlib.util
import logging
import os
import re
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from lapel_shared.embedding.encoder import DEFAULT_MODEL, shared_encoder
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.store.caching_index import embed_once


class PlainFts5:
    """An unencrypted index in memory: Porter stems, stop words dropped, the rest joined by OR."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._db = sqlite3.connect(":memory:")
        self._db.execute("CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize='porter')")
        self._db.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))

    def search(self, query: str, limit: int, dropped: frozenset[str] = STOP_WORDS) -> list[int]:
        words = [word for word in re.findall(r"\w{2,}", query.lower()) if word not in dropped]
        rows = self._db.execute(
            "SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words) or '""', limit),
        )
        return [number for (number,) in rows]


class FlatScan:
    """Every full-size vector, compared with the query's."""

    def __init__(self, texts: Sequence[str]) -> None:
        import faiss

        faiss.omp_set_num_threads(1)
        vectors = np.stack([embed_once(text) for text in texts])
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    def search(self, query: str, limit: int) -> list[int]:
        _, found = self._index.search(shared_encoder(DEFAULT_MODEL).encode([query]), limit)
        return list(found[found >= 0].tolist())


def has_mem0(folder: Path | None) -> bool:
    """Whether mem0 can be imported. Its pins clash with Lapel's, so it may sit in a folder."""
    if folder and str(folder) not in sys.path:
        sys.path.append(str(folder))
    return importlib.util.find_spec("mem0") is not None


class Mem0:
    """mem0 with no language model, on Lapel's embedder and a Qdrant in this process's memory."""

    def __init__(self, texts: Sequence[str], folder: Path) -> None:
        os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder / "mem0")}
        logging.getLogger("mem0").setLevel(logging.ERROR)
        mem0, qdrant = map(importlib.import_module, ("mem0", "qdrant_client"))
        unused = {"provider": "openai", "config": {"api_key": "unused"}}
        vectors = {
            "client": qdrant.QdrantClient(":memory:"),
            "path": str(folder / "qdrant"),
            "embedding_model_dims": len(embed_once(texts[0])),
        }
        self._memory: Any = mem0.Memory.from_config(
            {
                "llm": unused,
                "embedder": unused,
                "vector_store": {"provider": "qdrant", "config": vectors},
                "history_db_path": ":memory:",
            }
        )
        self._memory.embedding_model = SimpleNamespace(embed=_embed)
        for number, text in enumerate(texts):
            self._memory.add(text, user_id="wearer", metadata={"number": number}, infer=False)

    def search(self, query: str, limit: int) -> list[int]:
        found = self._memory.search(query, top_k=limit, filters={"user_id": "wearer"})
        return [each["metadata"]["number"] for each in found["results"]]


def _embed(text: str, memory_action: str = "add") -> list[float]:
    if memory_action == "search":  # timed, so never served from the cache
        return list(shared_encoder(DEFAULT_MODEL).encode([text])[0].tolist())
    return list(embed_once(text).tolist())
