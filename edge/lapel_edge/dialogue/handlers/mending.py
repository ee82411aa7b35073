"""Private notes, and putting right what the guard took or missed, in plain words."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from lapel_edge.dialogue.handlers import notes, recording
from lapel_edge.dialogue.turn import Noted, Offer, Turn
from lapel_shared.answer import Answer
from lapel_shared.errors import NotFound
from lapel_shared.language.intents import Match, Utterance
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import without_ids

_JUST_NOW = timedelta(minutes=5)
_MOST_WORDS_IN_A_VALUE = 8


def is_a_note(_: Turn, match: Match) -> bool:
    """Not "keep this private, stop recording", nor "should I keep this private?"."""
    note = Utterance(match["note"])
    asks = match.intent == "note_kept_private" and Utterance(match.text).is_question
    return not (asks or note.meaning("pause") or note.hint())


def remember_privately(turn: Turn, match: Match) -> Answer:
    from lapel_edge.intake.notes import remember

    text, previous = notes.as_written(match), turn.last_question
    note = remember(turn.device, text, turn.now, previous=previous, private=True)
    return Noted(match.grammar.replies["remembered_privately"], (note,))


def keep_private(turn: Turn, match: Match) -> Answer:
    """With no note just before, it is what comes next that is private."""
    from lapel_edge.manage import privacy

    if not (meant := _that(turn)) or not (turn.last or _is_fresh(turn, meant)):
        return recording.pause_in_case(turn, match)
    return _said(match, "now_private", privacy.keep_private(turn.device, meant))


def offer_to_let_go(turn: Turn, match: Match) -> Answer | Offer:
    from lapel_edge.manage import privacy

    if not (meant := [each for each in _that(turn) if each.private]):
        return _said(match, "not_private")

    def let_go() -> str:
        return _said(match, "let_go", privacy.let_go(turn.device, meant)).text

    question = _said(match, "confirm_let_go", meant)
    return Offer(question.text, question.sources, let_go, _said(match, "left_alone").text)


def was_a_secret(turn: Turn, match: Match) -> Answer | Offer | None:
    from lapel_edge.manage.missed_secrets import NotThere, holding, make_secret

    device, meant = turn.device, _that(turn)
    words = (match["value"] or match["code"]).strip("\"“”'‘’")
    if words:
        with suppress(NotThere):
            return _filed(turn, match, meant, words)
        if match.intent == "secret_is":  # "The secret is patience" is a note
            return None
        if holders := holding(device, words):
            return _filed(turn, match, holders[:1], words)
        if match.intent == "named_secret":
            return _said(match, "not_found")
    if not meant:
        return _said(match, "no_note")
    done = make_secret(device, meant)
    if done.unclear:
        return _ask_which(turn, match, done.memories, "which_words")
    return _said(match, "now_secret" if done.entry else "already_secret", done.memories)


def offer_to_put_back(turn: Turn, match: Match) -> Answer | Offer | None:
    """Whoever is near can speak, so words alone never bring out a password."""
    from lapel_edge.manage.false_secrets import entries_in, name_of, put_back

    device, meant = turn.device, _that(turn)
    entries = entries_in(device, meant)
    if wanted := set(key_terms(match["what"])):
        entries = [each for each in entries if wanted <= set(key_terms(name_of(each)))]
        if not entries:  # "The recipe is not a secret" is a note
            return None
    if not entries:
        return _said(match, "no_secret")
    names = ", ".join(f"“{name_of(each)}”" for each in entries)
    if len(entries) > 1:
        return Answer(match.grammar.replies["which_secret"].format(names), tuple(meant))
    (entry,) = entries
    if device.vault.is_high(entry.id) and not _was_just_told(turn, entry):
        return Answer(match.grammar.replies["stays_sealed"].format(entry.id), (entry,))

    def do() -> str:
        return _said(match, "put_back", put_back(device, entry).memories).text

    question = match.grammar.replies["confirm_put_back"].format(names)
    return Offer(question, (), do, _said(match, "left_alone").text)


def _was_just_told(turn: Turn, entry: Memory) -> bool:
    """In this conversation, and not sealed: the speaker learns nothing by having it back."""
    is_its_note = entry.sources == tuple(each.id for each in turn.last)
    return turn.just_told and is_its_note and not turn.device.vault.seal.exists


def _filed(turn: Turn, match: Match, meant: Sequence[Memory], words: str) -> Answer:
    from lapel_edge.manage.missed_secrets import make_secret

    return _said(match, "now_secret", make_secret(turn.device, meant, words).memories)


def _ask_which(turn: Turn, match: Match, held: Sequence[Memory], reply: str) -> Offer:
    from lapel_edge.manage import privacy
    from lapel_edge.manage.missed_secrets import NotThere

    def hear(said: Utterance) -> Answer | Offer | None:
        meant = turn.device.store.get_many(each.id for each in held)
        if said.is_only("all_of_it"):
            return _said(match, "now_private", privacy.keep_private(turn.device, meant))
        cores = [said.text[slice(*each.core(said.text))] for each in said.grammars]
        bare = [g.pattern("naming").sub("", core) for g in said.grammars for core in cores]
        for words in filter(None, (said.text.rstrip(". "), *cores, *bare)):
            with suppress(NotThere):
                return _filed(turn, match, meant, words)
        is_long = len(said.text.split()) > _MOST_WORDS_IN_A_VALUE
        if is_long or said.is_question or said.matches or said.hint():
            return None
        # It may be the secret misheard, so it becomes neither a note nor a question.
        return _ask_which(turn, match, meant, "not_in_it")

    stays = _said(match, "stays_private").text
    return Offer(_said(match, reply).text, tuple(held), lambda: stays, stays, hear)


def _that(turn: Turn) -> list[Memory]:
    """What was last said or cited, as it now is; or else the last note."""
    from lapel_edge.intake.notes import last_note

    if held := turn.device.store.get_many(each.id for each in turn.last):
        return held
    with suppress(NotFound):
        return [last_note(turn.device)]
    return []


def _is_fresh(turn: Turn, memories: Sequence[Memory]) -> bool:
    return all(abs(turn.now - each.time) <= _JUST_NOW for each in memories)


def _said(match: Match, reply: str, memories: Sequence[Memory] = ()) -> Answer:
    """A reply may quote the first memory, so that the wearer can tell it was the right one."""
    quote = shorten(without_ids(memories[0].text), 120) if memories else ""
    return Answer(match.grammar.replies[reply].format(quote), tuple(memories))
