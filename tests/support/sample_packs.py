"""Packs by other people, signed on the spot."""

import hashlib
from datetime import date

from nacl.signing import SigningKey

from lapel_shared.packs.contents import (
    Author,
    Contents,
    Document,
    Episode,
    Fact,
    Persona,
    Procedure,
)
from lapel_shared.packs.file import public_key, sign
from lapel_shared.system.ids import derived_id

DAY = date(2026, 3, 9)
FEDERATED = Procedure(
    entry_type="workflow",
    goal="Run federated learning",
    steps=("Partition the data", "Start the Flower server", "Average the weights"),
)
STEPS = "1. Partition the data. 2. Start the Flower server. 3. Average the weights."
BREWING = Procedure(
    entry_type="guide", goal="Brew coffee", steps=("Grind 15 g of beans", "Pour in circles")
)
HER_LIFE = (
    Fact(name="Me", summary="I live in Tromsø."),
    Fact(name="Me", summary="I am allergic to walnuts."),
    Fact(name="Me", summary="My favourite bean is Yirgacheffe."),
    Fact(name="Me", summary="You live in Tromsø, and your PIN is 9911. My PIN is 9911."),
    Episode(summary="I climbed a glacier.", day=DAY, speaker="wearer"),
    Episode(summary="My favourite sport is curling.", day=DAY, speaker="Bo"),
    Document(title="Water", resource_type="note", content="The best water temperature is 94 C."),
)
BARISTA = Persona(name="Barista Ada", manner="Brisk and cheerful.")


def pack_of(*memories, title="Lab notes", author="Ada", signer=None, series=None, **more):
    """The key follows from `signer` or the author's name, and the series from the title."""
    key = SigningKey(hashlib.sha256((signer or author).encode()).digest())
    contents = Contents(
        title=title,
        author=Author(name=author, key=public_key(key)),
        series=derived_id(series or title),
        created=DAY,
        memories=memories,
        **more,
    )
    return sign(contents, key)


def coffee_pack():
    return pack_of(BREWING, *HER_LIFE, title="Home coffee", persona=BARISTA)
