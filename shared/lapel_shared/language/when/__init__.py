"""Dates and times in text of any language, resolved against the moment they were said.

This runs on every stored line and every question, and must say how wide each phrase is and
which way its sentence points. General parsers give a single instant and take "may" for a date,
so the phrases are matched here and python-dateutil does the calendar arithmetic.
"""

from lapel_shared.language.base.span import Grain, Span
from lapel_shared.language.base.tense import is_plan
from lapel_shared.language.en.dates import describe
from lapel_shared.language.when.find import find_spans

__all__ = ["Grain", "Span", "describe", "find_spans", "is_plan"]
