"""Whether words that no template matches are near to an example of an order."""

from functools import cache

from lapel_shared.embedding.encoder import DEFAULT_MODEL, Encoder, Vectors
from lapel_shared.language.intents import Match, Utterance
from lapel_shared.models.hub import ModelMissing

_MOST_WORDS = 14
_NEAR = 0.55  # a cosine, on the default model's scale
_NEARER_THAN_OTHER_WORDS = 0.05


def nearest_order(said: Utterance, encoder: Encoder) -> Match | None:
    if len(said.grammars) != 1 or encoder.name != DEFAULT_MODEL or not said.may_be_an_order:
        return None
    (grammar,) = said.grammars
    words = grammar.gist(said.text)
    if not grammar.examples or not 0 < len(words.split()) <= _MOST_WORDS:
        return None
    try:
        vector = encoder.encode([words])[0]
    except ModelMissing:
        return None
    scores = {
        kind: float((_vectors(encoder, examples) @ vector).max())
        for kind, examples in grammar.examples.items()
    }
    enough = max(_NEAR, scores.pop("none") + _NEARER_THAN_OTHER_WORDS)
    order = max(scores, key=scores.__getitem__)
    return Match(grammar, order, said.text) if scores[order] >= enough else None


@cache
def _vectors(encoder: Encoder, examples: str) -> Vectors:
    return encoder.encode(examples.split(";"))
