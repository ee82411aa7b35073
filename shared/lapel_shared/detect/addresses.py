"""Postal addresses, as each language writes them."""

import re
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.detect.context import describe_nearby
from lapel_shared.detect.finding import Finding


def find(text: str) -> Iterator[Finding]:
    nouns = language.pattern("contacts.ADDRESS_NOUNS")
    for start, end in (span for spans in language.every("addresses.find") for span in spans(text)):
        label, owner = describe_nearby(text, start, nouns, "address")
        value = re.sub(r",? ?\n", ", ", text[start:end])
        yield Finding(start, end, "address", value, "medium", label, owner)
