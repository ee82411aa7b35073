"""Answering a question from memory with no language model."""

from lapel_shared.answer.answerer import answer_offline
from lapel_shared.answer.wording import Answer

__all__ = ["Answer", "answer_offline"]
