"""A pack that any release wrote still opens. These files are never made again."""

from pathlib import Path

from nacl.signing import SigningKey

from lapel_shared.packs.encryption import open_pack
from lapel_shared.packs.file import read_bytes, sign

FOLDER = Path(__file__).parent
ID = "ec6b8400fbf9b22146ec5656b632094acc71ca11c9505f03b15d8a87dfd8a30e"
# Both keys were made for these files alone.
IDENTITY = "AGE-SECRET-KEY-18H3GM260KUTUHPPJ5J90GA0A0KF5XF70YKEP47S0FRYAZ8AWSCFQAMRHM3"
SIGNING_KEY = SigningKey(bytes(range(32)))


def test_the_first_format_opens_plain_and_encrypted():
    pack, sealed = (
        open_pack(read_bytes(FOLDER / name), [IDENTITY]) for name in ("v1.pack", "v1.pack.age")
    )
    assert pack.id == sealed.id == ID
    contents = pack.contents
    assert (contents.title, contents.version, contents.persona.name) == (
        "Green tea",
        2,
        "Tea master",
    )
    procedure, fact, document, episode = contents.memories
    assert (procedure.steps[0], fact.name) == ("Heat water to 80 °C", "龙井")
    assert (document.resource_type, str(episode.day)) == ("markdown", "2026-03-01")


def test_it_is_still_written_with_no_field_that_earlier_readers_would_refuse():
    assert sign(open_pack(read_bytes(FOLDER / "v1.pack"), []).contents, SIGNING_KEY).id == ID
