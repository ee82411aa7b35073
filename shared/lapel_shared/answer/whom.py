"""The wearer's reply to "Who do you mean?"."""

from collections.abc import Iterable

from lapel_shared import language
from lapel_shared.answer.question import cue
from lapel_shared.language.intents import Utterance


def completed(question: str, reply: Utterance, people: Iterable[str] = ()) -> str | None:
    """The question with the person in place of its pronoun, unless the reply names nobody."""
    if not (person := _person(reply, people)):
        return None
    pronoun = cue("PERSONAL_PRONOUN").search(question)
    if not pronoun:
        return None
    if cue("POSSESSIVE").match(question, pronoun.start()):
        person = language.of(question).part("questions").OWNED.format(person)
    return question[: pronoun.start()] + person + question[pronoun.end() :]


def _person(reply: Utterance, people: Iterable[str]) -> str | None:
    """Dictation has no capitals, and "bought milk" is a note, so a longer name must be known."""
    found = (grammar.pattern("whom").fullmatch(reply.text.strip()) for grammar in reply.grammars)
    words = next((match["who"] for match in found if match), "")
    if not words or reply.is_only("yes") or reply.is_only("no"):
        return None
    if cue("ROLE").fullmatch(words):
        return words.lower()
    if words.istitle():
        return words
    known = {name.lower(): name for name in people}
    return known.get(words.lower()) or (None if " " in words else words.title())
