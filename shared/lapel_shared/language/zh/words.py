"""Chinese word lists."""

from lapel_shared.text.terms import is_unspaced


def recognises(text: str) -> bool:
    return is_unspaced(text)
