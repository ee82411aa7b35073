"""Where a thing was last seen, going by what was said of a picture."""

from lapel_shared.answer import lookup
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.answer.words import term_set
from lapel_shared.memory import Episodic


def find(evidence: Evidence) -> Answer | None:
    """A caption often lists what was in view without saying where, and that is still an answer."""
    question = evidence.question
    thing = [term.forms for term in question.terms if term.weight >= 1]
    if question.kind != "place" or not thing or not question.has("MISLAID"):
        return None
    scenes = [
        hit.memory
        for hit in evidence.hits
        if isinstance(hit.memory.body, Episodic)
        and hit.memory.body.event_type == "scene"
        and all(forms & term_set(hit.text) for forms in thing)
    ]
    if not scenes:
        return None
    latest, told = max(scenes, key=lambda scene: scene.time), lookup.find(evidence)
    if told and told.sources[0].time >= latest.time:
        return told
    sources = [latest, *evidence.store.get_many(latest.sources)]
    return answer(question, question.language.say("in_view", latest.text), latest, sources)
