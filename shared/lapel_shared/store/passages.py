"""The searchable pieces of memories, and the keyword index over them."""

from collections.abc import Iterable
from typing import NamedTuple

from lapel_shared.memory import (
    MEMORY_TYPES,
    WEARER,
    Episodic,
    Memory,
    MemoryType,
    Procedural,
    Resource,
)
from lapel_shared.store.database import Database
from lapel_shared.text.passages import passages
from lapel_shared.text.terms import fold, terms


class Scope(NamedTuple):
    """The part of the store to search: some types, between two Unix times."""

    types: tuple[MemoryType, ...] = MEMORY_TYPES
    start: float = -1e18
    end: float = 1e18


EVERYTHING = Scope()
_IN_SCOPE = "type IN (SELECT value FROM json_each(?)) AND time >= ? AND time < ?"


class Passage(NamedTuple):
    id: int
    memory: str
    type: MemoryType
    time: float
    thread: str
    position: int
    speaker: str
    place: str
    about: str  # whose words these are, or of which document: searched, but not quoted
    text: str
    terms: str
    model: int
    vector: bytes | None


class Passages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, memory: Memory) -> None:
        body = memory.body
        place = body.place if isinstance(body, Episodic) else ""
        for number, text in enumerate(passages(memory.text)):
            about = _about(memory, number)
            self._db.rows(
                """INSERT INTO passages
                   (memory, type, time, thread, position, speaker, place, about, text, terms)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                memory.id,
                memory.type,
                memory.time.timestamp(),
                memory.thread or memory.id,
                memory.position if memory.thread else number,
                memory.speaker,
                place,
                about,
                text,
                " ".join(terms(f"{about}\n{place}\n{text}")),
            )

    def remove(self, memory_id: str) -> None:
        self._db.rows("DELETE FROM passages WHERE memory = ?", memory_id)

    def fetch(self, passage_ids: Iterable[int]) -> list[Passage]:
        rows = self._db.rows(
            f"SELECT {', '.join(Passage._fields)} FROM passages "
            "WHERE id IN (SELECT value FROM json_each(?))",
            list(passage_ids),
        )
        return [Passage(*row) for row in rows]

    def matching(self, wanted: list[str], limit: int, scope: Scope) -> dict[int, float]:
        """The best passages for any of the terms, with their BM25 scores."""
        if not wanted:
            return {}
        query = " OR ".join(f'"{term}"' for term in wanted)
        join, scoped, bounds = "", "", []
        if scope != EVERYTHING:
            join, scoped = "CROSS JOIN passages ON passages.id = keywords.rowid", f"AND {_IN_SCOPE}"
            bounds = [list(scope.types), scope.start, scope.end]
        return dict(
            self._db.rows(
                f"""SELECT keywords.rowid, -bm25(keywords) AS score FROM keywords {join}
                    WHERE keywords MATCH ? {scoped}
                    ORDER BY score DESC, keywords.rowid DESC LIMIT ?""",
                query,
                *bounds,
                limit,
            )
        )

    def containing(self, text: str, limit: int, scope: Scope) -> list[int]:
        """The newest passages that hold the text itself, whatever its case and accents."""
        return self._db.column(
            f"SELECT id FROM passages WHERE {_IN_SCOPE} AND instr(fold(text), ?) "
            "ORDER BY time DESC LIMIT ?",
            list(scope.types),
            scope.start,
            scope.end,
            fold(text),
            limit,
        )


def _about(memory: Memory, number: int) -> str:
    body = memory.body
    if number and isinstance(body, Resource):
        return body.title
    if number and isinstance(body, Procedural):
        return body.goal
    return "" if memory.speaker == WEARER else memory.speaker
