"""What the ranker sees of each candidate.

Scores are relative to the other candidates, so that they mean the same in a store of any size
and under any embedding model.
"""

import itertools
import re
from collections.abc import Iterable

import numpy as np

from lapel_shared import language
from lapel_shared.memory import WEARER
from lapel_shared.recall.candidates import REACH, Pool, lengths_of, standardised
from lapel_shared.recall.layout import Layout
from lapel_shared.store.keywords import Scores, count_terms, saturate

Features = dict[str, Scores]

_DAY = 86_400
_PROPER_NOUN = re.compile(r'[a-z] "?[A-Z][a-zA-Z]')
_FEEDBACK_HITS = 5
_STRETCH_HITS = 40
_FIRST_PERSON = language.words("words.FIRST_PERSON")
_SECOND_PERSON = language.words("words.SECOND_PERSON")


def describe(pool: Pool) -> Features:
    """A column of values for each feature, by name."""
    said = [each.terms.split() for each in pool.passages]
    lengths = lengths_of(pool.passages)
    counts = count_terms(pool.terms, (each.terms for each in pool.passages))
    held, strengths = np.minimum(counts, 1), saturate(counts, lengths)
    # A term that no passage holds says nothing about which is best.
    rarities = _column(term.rarity if len(term.newest) else 0 for term in pool.terms)
    weights = rarities * [term.text in pool.topic for term in pool.terms]
    shares = np.asarray(weights / max(weights.sum(), 1e-6), np.float32)

    found = _wording(pool, held, strengths, shares)
    found["keyword_all"] = _of_best(strengths @ rarities)
    found |= _meaning(pool)
    match = _of_best(np.maximum(found["keyword"] + found["cosine"] / 4, 0))
    found |= {"match": match, "match_rank": 1 / np.sqrt(1 + (match[:, None] < match).sum(axis=1))}
    found |= _manner(pool, said, lengths)
    found |= _speakers(pool, said)
    found["like_best"] = _like_best(pool, match)
    found |= _timing(pool)
    found |= _context(Layout(pool.passages), found, held, shares)
    return {name: np.full(len(match), each, np.float32) for name, each in found.items()}


def _timing(pool: Pool) -> Features:
    query, passages = pool.query, pool.passages
    times = np.array([each.time for each in passages])
    starts = np.array([each.event_start for each in passages], float)
    ends = np.array([each.event_end for each in passages], float)
    during, after, before, event = np.zeros((4, len(passages)), np.float32)
    for span in query.spans:
        start, end = span.start.timestamp(), span.end.timestamp()
        fading = np.clip(4 * (end - start), 3600, 10 * _DAY)
        near = np.exp(-np.maximum(np.maximum(start - times, times - end), 0) / fading)
        during = np.maximum(during, (start <= times) & (times < end))
        after = np.maximum(after, near * (times >= end))
        before = np.maximum(before, near * (times < start))
        shared = np.maximum(np.minimum(ends, end) - np.maximum(starts, start), 0)
        narrower = np.maximum(ends - starts, 1)
        event = np.fmax(event, (shared / narrower) ** 0.25)  # "last year" is weak for one day
    dated = _column(~np.isnan(starts))
    happened = _column(each.happened for each in passages)
    planned = _column(each.planned for each in passages)
    return {
        "captured_during": during,
        "captured_after": after,
        "captured_before": before,
        "event_during": event,
        "out_of_time": bool(query.spans) * (1 - np.max([during, after, before, event], axis=0)),
        "dated": dated,
        "dated_as_asked": dated * query.asks_when,
        "happened": happened,
        "planned": planned,
        "happened_as_asked": happened * (query.direction == "past"),
        "only_planned": planned * (1 - happened) * (query.direction == "past"),
        "asks_when": _column([query.asks_when]),
    }


def _wording(pool: Pool, held: Scores, strengths: Scores, shares: Scores) -> Features:
    pairs = [f"{first} {second} " for first, second in itertools.pairwise(pool.topic)]
    phrases = _column(
        sum(pair in each.terms for pair in pairs) if several else 0
        for each, several in zip(pool.passages, held.sum(axis=1) > 1, strict=True)
    )
    coverage = held @ shares
    return {
        "keyword": _of_best(strengths @ shares),
        "coverage": coverage,
        "coverage_of_best": _of_best(coverage),
        "best_coverage": _column([coverage.max()]),
        "rarest_term": _of_best((held * shares).max(axis=1, initial=0)),
        "phrases": np.sqrt(phrases / max(len(pairs), 1)),
        "brevity": _column([1 / max(len(pool.topic), 1)]),
        "bare_keywords": _column([pool.query.bare]),
    }


def _meaning(pool: Pool) -> Features:
    cosine = np.zeros(len(pool.passages), np.float32)
    if pool.meaning is not None:
        cosine = standardised(pool.vectors @ pool.meaning)
    return {
        "has_vectors": _column([pool.meaning is not None]),
        "cosine": cosine,
        "cosine_gap": cosine - cosine.max(),
    }


def _manner(pool: Pool, said: list[list[str]], lengths: Scores) -> Features:
    texts = [each.text for each in pool.passages]
    asks = _column(
        "?" in text
        or "？" in text
        or bool(language.pattern("search.UNPUNCTUATED_QUESTION").match(text))
        for text in texts
    )
    return {
        "alone": _column(each.thread == each.memory for each in pool.passages),
        "length": np.log(np.clip(lengths, 4, 60) / 20),
        "relative_length": np.clip(np.log(lengths / np.median(lengths)), -1, 1),
        "asks": asks,
        "ends_asking": _column(text.endswith(("?", "？")) for text in texts),
        "proper_noun": _column(_PROPER_NOUN.search(text) is not None for text in texts),
        "first_person": _column(not _FIRST_PERSON.isdisjoint(each) for each in said),
        "second_person": _column(not _SECOND_PERSON.isdisjoint(each) for each in said),
    }


def _speakers(pool: Pool, said: list[list[str]]) -> Features:
    names = {term for each in pool.named.values() for term in each}
    first = min(pool.named, key=lambda name: pool.query.terms.index(pool.named[name][0]), default=0)
    named = _column(each.speaker in pool.named for each in pool.passages)
    others = _column(each.speaker not in ("", WEARER) for each in pool.passages) - named
    return {
        "by_named": named,
        "by_first_named": _column(each.speaker == first for each in pool.passages),
        "by_another": others * bool(names),
        "mentions_named": _column(not names.isdisjoint(each) for each in said) * (1 - named),
    }


def _like_best(pool: Pool, match: Scores) -> Scores:
    """Likeness to the first hits, which finds what shares their subject but not the query's."""
    if pool.meaning is None:
        return np.zeros_like(match)
    best = np.argsort(-match, kind="stable")[:_FEEDBACK_HITS]
    centre = np.asarray(match[best] @ pool.vectors[best] / len(best), np.float32)
    return standardised(pool.vectors @ centre)


def _context(layout: Layout, own: Features, held: Scores, shares: Scores) -> Features:
    match, found = own["match"], {}
    before, after = range(-REACH, 0), range(1, REACH + 1)
    for side, offsets in (("before", before), ("after", after)):
        near = [layout.at(offset, match) * 0.8 ** (abs(offset) - 1) for offset in offsets]
        same = np.array([layout.same_speaker(offset) for offset in offsets])
        found[f"own_{side}"] = np.max(near * same, axis=0)
        found[f"other_{side}"] = np.max(near * (1 - same), axis=0)
        found[f"coverage_with_{side}"] = layout.within([0, *offsets], held) @ shares
        found[f"cosine_{side}"] = layout.within(offsets, own["cosine"])
    asked = [
        layout.at(offset, own["asks"]) * (1 - layout.same_speaker(offset)) * 0.7 ** (-offset - 1)
        for offset in before
    ]
    found["answers"] = np.max(asked, axis=0)
    found["answers_match"] = np.max(np.multiply(asked, [layout.at(n, match) for n in before]), 0)
    found["line_before"], found["line_after"] = layout.at(-1, match), layout.at(1, match)
    found["coverage_with_line_before"] = layout.within([-1, 0], held) @ shares
    found["adds_terms"] = np.maximum(held - layout.within(before, held), 0) @ shares
    found["carries_on"] = layout.same_speaker(-1)
    found["opening"] = layout.opening() * (1 - own["alone"])

    best = np.argsort(-match, kind="stable")[:_STRETCH_HITS]
    closeness = layout.closeness(best)
    found["stretch_best"] = (closeness * match[best]).max(axis=1)
    found["stretch_total"] = _of_best(closeness @ match[best] ** 2)
    found["stretch_coverage"] = (closeness[:, :, None] * held[best]).max(axis=1) @ shares
    return found


def _column(values: Iterable[float]) -> Scores:
    return np.fromiter(values, np.float32)


def _of_best(scores: Scores) -> Scores:
    return scores / max(float(scores.max()), 1e-6)
