"""Flan-T5, prompted in the forms that it was trained on."""

from pathlib import Path
from typing import Any

import numpy as np

from lapel_shared.meaning.encoders import Floats, Reading, Verdict, softmax
from lapel_shared.models.runtime import open_converted

_READ = '{text}\n{question} (If the question is unanswerable, say "unanswerable")'
_PICK = "{text}\n{question}"
_JUDGE = (
    '{text}\n\nBased on the text above, can we conclude that "{statement}"?\n'
    "OPTIONS:\n- yes\n- it is not possible to tell\n- no"
)
_LONGEST_ANSWER = 16  # tokens


class Flan:
    def __init__(self, folder: Path) -> None:
        self._model, self._tokenizer = open_converted(folder, "Translator")
        self._declining = self._tokenizer.encode("unanswerable").tokens[0]

    def read(self, question: str, text: str) -> Reading:
        prompt = _READ.format(text=text, question=question)
        tokens, chances = self._generate(prompt, _LONGEST_ANSWER, self._declining)
        confidence = 1 - self._chance(chances, self._declining)
        if tokens[:1] == [self._declining]:
            return Reading("", confidence)
        return Reading(self._text(tokens), confidence)

    def pick(self, question: str, text: str) -> str:
        prompt = _PICK.format(text=text, question=question)
        return self._text(self._generate(prompt, _LONGEST_ANSWER)[0])

    def verdict(self, text: str, statement: str) -> Verdict:
        _, chances = self._generate(_JUDGE.format(text=text, statement=statement), 1)
        return Verdict(self._chance(chances, "▁yes", "▁Yes"), self._chance(chances, "▁no", "▁No"))

    def _generate(self, prompt: str, most: int, *unless: str) -> tuple[list[str], Floats]:
        """The likeliest tokens, and the chance of each possible first one."""

        def gives_up(step: Any) -> bool:
            return step.step == 0 and step.token in unless

        (result,) = self._model.translate_batch(
            [self._tokenizer.encode(prompt).tokens],
            beam_size=1,
            max_decoding_length=most,
            return_logits_vocab=True,
            callback=gives_up,
        )
        return result.hypotheses[0], softmax(np.array(result.logits[0][0]).ravel())

    def _text(self, tokens: list[str]) -> str:
        ids = filter(None, map(self._tokenizer.token_to_id, tokens))
        return str(self._tokenizer.decode(list(ids)))

    def _chance(self, chances: Floats, *tokens: str) -> float:
        return float(sum(chances[self._tokenizer.token_to_id(token)] for token in tokens))
