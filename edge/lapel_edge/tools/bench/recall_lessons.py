"""What the ranker is trained on: each tuning conversation, also recast as a wearer might hold it.

LoCoMo is tidy: whole turns, strictly alternating, asked about in full sentences. A ranker that
saw only that would punish short messages, notes with no neighbours and queries of two words.
"""

import random
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from lapel_edge.intake.transcripts import Line
from lapel_edge.tools.bench.datasets import (
    TUNING_CONVERSATIONS,
    Corpus,
    Question,
    locomo,
    locomo_observations,
)
from lapel_shared.language.stop_words import STOP_WORDS, key_terms
from lapel_shared.text.passages import sentences
from lapel_shared.text.terms import stem, terms, words


def lessons(data: Path) -> Iterator[Corpus]:
    tuning = locomo(data)[:TUNING_CONVERSATIONS]
    for corpus, facts in zip(tuning, locomo_observations(data), strict=False):
        yield corpus
        yield in_bursts(corpus)
        yield partly_noted(corpus, facts)


def in_bursts(corpus: Corpus) -> Corpus:
    """A message for each sentence, loosely punctuated. The closest to the answer is evidence."""
    chance = random.Random(corpus.name)
    messages: dict[str, list[Line]] = {}
    for line in corpus.lines:
        messages[line.ref] = [
            line._replace(
                ref=f"{line.ref}.{number}",
                text=text.rstrip(".!?") if chance.random() < 0.3 else text,
            )
            for number, text in enumerate(sentences(line.text))
        ]

    def closest(question: Question, ref: str) -> str:
        asked, answered = set(key_terms(question.text)), set(key_terms(question.answer))

        def overlap(line: Line) -> tuple[int, int]:
            said = set(key_terms(line.text))
            return len(said & asked) + 2 * len(said & answered), len(said)

        return max(messages[ref], key=overlap).ref

    questions = [
        question._replace(evidence=frozenset(closest(question, ref) for ref in question.evidence))
        for question in corpus.questions
    ]
    lines = [line for burst in messages.values() for line in burst]
    return Corpus(f"{corpus.name}-bursts", lines, [], questions)


def partly_noted(corpus: Corpus, facts: list[tuple[str, str]]) -> Corpus:
    """Every other session is held only as notes, and some questions are cut down to keywords."""
    chance = random.Random(corpus.name)
    turns = {line.ref: line for line in corpus.lines}
    lines = [line for line in corpus.lines if not _is_noted(line.ref)]
    notes = []
    for ref, fact in facts:
        if _is_noted(ref) and (turn := turns.get(ref)) and turn.time:
            time = turn.time + timedelta(minutes=chance.randrange(60))
            notes.append(turn._replace(time=time, text=chance.choice([fact, fact, turn.text])))
    held = {line.ref for line in lines + notes}
    questions = [
        question._replace(evidence=question.evidence & held)
        for question in corpus.questions
        if question.evidence & held
    ]
    everything = [(line.ref, set(terms(line.text))) for line in lines + notes]
    for line in chance.sample(lines + notes, min(len(everything), len(questions) // 2)):
        telling = sorted({word for word in words(line.text) if word not in STOP_WORDS})
        telling.sort(key=lambda word: sum(stem(word) in said for _, said in everything))
        if chosen := chance.sample(telling[:5], min(len(telling), chance.randint(1, 3))):
            wanted = set(map(stem, chosen))
            evidence = frozenset(ref for ref, said in everything if wanted <= said)
            questions.append(Question(" ".join(chosen), evidence, "words", "", questions[0].asked))
    return Corpus(f"{corpus.name}-noted", lines, notes, questions)


def _is_noted(ref: str) -> bool:
    return int(ref[1:].partition(":")[0]) % 2 == 0
