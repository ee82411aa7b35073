"""English word lists."""


def recognises(text: str) -> bool:
    return text.isascii()
