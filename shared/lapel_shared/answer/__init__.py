"""Answering a question from memory with no language model."""

from lapel_shared.answer.answerer import Answer, answer_offline

__all__ = ["Answer", "answer_offline"]
