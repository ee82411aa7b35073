""" "List my sourdough workflow for $5"."""

from lapel_edge.dialogue.turn import Offer, Turn
from lapel_shared.answer import Answer
from lapel_shared.errors import LapelError, NotFound
from lapel_shared.language.intents import Match

_CENTS = {"hundreds": 10_000, "count": 100, "cents": 1}


def price_in(match: Match) -> int | None:
    for price in match.grammar.read(match["price"], "price"):
        if price.values or price["figures"]:
            figures = float(price["figures"].replace(",", "") or 0)
            return round(100 * figures + sum(_CENTS[name] * value for name, value in price.values))
    return None


def has_a_price(_: Turn, match: Match) -> bool:
    return price_in(match) is not None


def offer_to_list(turn: Turn, match: Match) -> Answer | Offer:
    """A failure is an answer too, or one who spoke would not hear why."""
    from lapel_edge.dialogue.handlers import listing

    not_listed = match.language.say("not_listed")
    try:
        draft = listing.prepare(turn.device, match["goods"], price_in(match) or 0, turn.now)
    except NotFound:
        return Answer(match.language.say("nothing_to_list"), ())
    except LapelError as error:
        return Answer(f"{not_listed} {error}", ())

    def publish() -> str:
        try:
            return listing.publish(turn.device, draft, match.language)
        except LapelError as error:
            return match.language.say("did_not_work", error)

    return Offer(
        listing.question(draft, match.language), tuple(draft.memories), publish, not_listed
    )
