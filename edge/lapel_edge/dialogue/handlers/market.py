""" "List my sourdough workflow for $5"."""

from lapel_edge.dialogue.turn import Offer, Turn
from lapel_shared.answer import Answer
from lapel_shared.errors import LapelError, NotFound
from lapel_shared.language.intents import Match

ONLY_ASKED = (
    "Nothing was listed: a question changes nothing. Say that to the device or in "
    "`lapel chat`, which ask you to confirm, or run `lapel market publish QUERY --price N`."
)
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

    try:
        draft = listing.prepare(turn.device, match["goods"], price_in(match) or 0, turn.now)
    except NotFound:
        return Answer("I found nothing like that to list for sale.", ())
    except LapelError as error:
        return Answer(f"Nothing was listed. {error}", ())

    def publish() -> str:
        try:
            return listing.publish(turn.device, draft)
        except LapelError as error:
            return f"That did not work. {error}"

    return Offer(listing.question(draft), tuple(draft.memories), publish, "Nothing was listed.")
