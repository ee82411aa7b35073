"""Scoring candidates: a small trained network, plus what its training data cannot teach."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import WEARER
from lapel_shared.recall.candidates import Pool
from lapel_shared.recall.features import Features, describe
from lapel_shared.store.keywords import Scores
from lapel_shared.text.terms import terms

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# In the network's units, where one point makes a passage e times as likely to be the evidence.
_WHOLE_QUESTION = 20.0
_TIME = 3.0
_QUOTED = 3.0
_PLACE = 1.0
_OVERTAKEN = 2.5
_OWN = 2.0
_RECENCY = 0.3
_RECENCY_WHEN_ASKED = 1.0


@dataclass(frozen=True)
class Network:
    """A linear model beside one hidden layer."""

    names: list[str]
    inner: Scores  # a row for each feature, then one of biases; column 0 is the linear model
    outer: Scores

    def __call__(self, inputs: Scores) -> Scores:
        sums = inputs @ self.inner[:-1] + self.inner[-1]
        return np.asarray(sums[..., 0] + np.maximum(sums[..., 1:], 0) @ self.outer)

    def to_json(self) -> str:
        rows = zip([*self.names, "bias", "output"], [*self.inner, self.outer], strict=True)
        lines = (f'"{name}": {np.round(row.astype(float), 3).tolist()}' for name, row in rows)
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, text: str) -> "Network":
        rows = json.loads(text)
        outer = np.array(rows.pop("output"), np.float32)
        return cls(list(rows)[:-1], np.array(list(rows.values()), np.float32), outer)


@cache
def trained_network() -> Network:
    return Network.from_json(WEIGHTS_FILE.read_text())


def rank(pool: Pool) -> Scores:
    """A score for each passage of the pool."""
    features, network = describe(pool), trained_network()
    learned = network(np.stack([features[name] for name in network.names], axis=1))
    return learned + priors(pool, features)


def priors(pool: Pool, features: Features) -> Scores:
    """No training question names a place, says "I", or asks for a time alone."""
    query = pool.query
    in_time = np.maximum(features["captured_during"], features["event_during"])
    scores = in_time * (_WHOLE_QUESTION if query.only_time else _TIME * features["brevity"])
    if query.direction != "future":
        scores = scores - _OVERTAKEN * _overtaken(pool, features)
    if query.about_me:  # "I" is the wearer, not whoever was overheard saying it
        own = features["alone"] * [each.speaker in ("", WEARER) for each in pool.passages]
        scores = scores + _OWN * own * (1 if query.only_time else features["match"])
    if len(query.terms) > 1 and not query.text.rstrip().endswith(("?", "？")):
        quoted = f" {' '.join(terms(query.text))} "  # a name or a title, word for word
        scores += _QUOTED * np.array([quoted in f" {each.terms}" for each in pool.passages])

    places = {place: key_terms(place) for place in {each.place for each in pool.passages}}
    named = {
        place: sum(term in query.terms for term in name) / max(len(name), 1)
        for place, name in places.items()
    }
    scores += _PLACE * np.array([named[each.place] for each in pool.passages])

    times, order = np.unique([each.time for each in pool.passages], return_inverse=True)
    newness = (order + 0.5) / len(times) - 0.5
    scores += newness * (_RECENCY_WHEN_ASKED if query.asks_latest else _RECENCY * features["alone"])
    return np.asarray(scores, np.float32)


def _overtaken(pool: Pool, features: Features) -> Scores:
    """1 for a plan, if something that matches the query as fully happened after it."""
    happened, planned, coverage = features["happened"], features["planned"], features["coverage"]
    times = np.array([each.time for each in pool.passages])
    done = np.flatnonzero((happened > planned) & (coverage > 0.6))
    later = (times[done] > times[:, None]) & (coverage[done] >= coverage[:, None])
    return np.asarray((planned > happened) & (coverage > 0.6) & later.any(axis=1), np.float32)
