"""Finding entries by what may be shown of them."""

from lapel_shared.memory import Memory
from lapel_shared.store import Store
from lapel_shared.text.terms import fold


def entries(store: Store, words: str, *, skip: int, limit: int) -> list[Memory]:
    """Those with every word, newest first. A high value is not searched: a match would tell it."""
    ids = store.db.column(
        """SELECT id FROM memories LEFT JOIN vault_values ON entry = id
           WHERE type = 'vault' AND superseded_by IS NULL AND NOT EXISTS (
               SELECT 1 FROM json_each(?) word WHERE NOT instr(
                   fold(json_extract(record, '$.body.caption') || ' '
                        || iif(sensitivity != 'high', CAST(vault_values.value AS TEXT), '')),
                   word.value))
           ORDER BY time DESC, memories.rowid LIMIT ? OFFSET ?""",
        fold(words).split(),
        limit,
        skip,
    )
    return store.get_many(ids)
