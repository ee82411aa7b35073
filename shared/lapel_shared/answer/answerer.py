"""The vault entry that a question asks for, or else the sentence that best matches it."""

import re
from dataclasses import dataclass
from datetime import datetime

from lapel_shared.memory import Memory, VaultEntry
from lapel_shared.placeholders import placeholder
from lapel_shared.recall import search
from lapel_shared.store import Store
from lapel_shared.store.passages import Scope
from lapel_shared.text.passages import sentences
from lapel_shared.text.terms import key_terms, terms

_ASKS_FOR = {
    "email": r"e-?mail|邮箱",
    "phone": r"phone|mobile|电话|手机",
    "address": r"address|地址",
    "pin": r"\bpin\b",
    "password": r"password|密码",
}


@dataclass(frozen=True)
class Answer:
    text: str  # with placeholders, for the device to fill in
    sources: tuple[Memory, ...]


def answer_offline(store: Store, question: str, *, now: datetime) -> Answer | None:
    kind = next((k for k, said in _ASKS_FOR.items() if re.search(said, question, re.I)), None)
    for hit in search(store, question, now=now, scope=Scope(("vault",))) if kind else ():
        body = hit.memory.body
        if isinstance(body, VaultEntry) and kind and kind in body.entry_type:
            text = f"{placeholder(body.entry_type, hit.memory.id)}. {body.caption}."
            return Answer(text, (hit.memory, *store.get_many(hit.memory.sources)))
    wanted = set(key_terms(question))
    for hit in search(store, question, now=now, limit=5):
        if 2 * len(wanted.intersection(terms(hit.text))) > len(wanted):
            best = max(sentences(hit.text), key=lambda each: len(wanted.intersection(terms(each))))
            return Answer(best, (hit.memory,))
    return None
