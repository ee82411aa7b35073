import json
import subprocess
from datetime import date

import pytest
from nacl.signing import SigningKey

from lapel_shared.errors import BadInput
from lapel_shared.packs import encryption, file
from lapel_shared.packs.contents import Author, Contents, Fact
from lapel_shared.packs.file import BadPack, public_key, sign, verify
from tests.support.programs import need

KEY = SigningKey(bytes(32))
CONTENTS = Contents(
    title="Tea",
    author=Author(name="Ada", key=public_key(KEY)),
    series="a" * 16,
    created=date(2026, 3, 10),
    memories=(Fact(name="绿茶", summary="Green tea wants water at 80 °C."),),
)
PACK = sign(CONTENTS, KEY)
FIELDS = CONTENTS.model_dump(mode="json")


def signed(body, opening=b"lapel-pack/1\n"):
    """As another implementation would write it, from the format's description."""
    body = (body if isinstance(body, str) else json.dumps(body)).encode()
    return opening + KEY.sign(opening + body).signature.hex().encode() + b"\n" + body


def with_fact(**fields):
    return FIELDS | {"memories": [FIELDS["memories"][0] | fields]}


def test_any_layout_of_the_json_is_read_but_is_another_pack():
    other = verify(signed(FIELDS))
    assert other.contents == verify(PACK.data).contents == CONTENTS
    assert other.id != PACK.id


@pytest.mark.parametrize("bits", [0x01, 0x20, 0x80])
def test_any_flipped_byte_is_refused(bits):
    for at, byte in enumerate(PACK.data):
        with pytest.raises(BadPack):
            verify(PACK.data[:at] + bytes([byte ^ bits]) + PACK.data[at + 1 :])


def test_any_truncation_or_addition_is_refused():
    for data in [*(PACK.data[:length] for length in range(len(PACK.data))), PACK.data + b"\n"]:
        with pytest.raises(BadPack):
            verify(data)


def test_another_keys_signature_is_refused():
    with pytest.raises(BadPack, match="forged"):
        sign(CONTENTS, SigningKey.generate())


def test_an_oversize_pack_is_neither_made_nor_read(tmp_path):
    huge = with_fact(details="x" * file.MOST_BYTES)
    with pytest.raises(BadPack, match="over 8 MB"):
        verify(signed(huge))
    with pytest.raises(BadInput, match="Put less"):
        sign(Contents.model_validate_json(json.dumps(huge)), KEY)
    (path := tmp_path / "huge").write_bytes(bytes(file.MOST_ENCRYPTED_BYTES + 1))
    with pytest.raises(BadPack, match="over 8 MB"):
        file.read_bytes(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (signed(FIELDS, b"lapel-pack/2\n"), "later Lapel"),
        (PACK.data.replace(b"\n", b"\r\n"), "text editor"),
        (PACK.data.decode().encode("utf-16"), "text editor"),
        (b"%PDF-1.7", "not a Lapel pack"),
        (signed(FIELDS | {"vault": []}), "at vault"),
        (signed(with_fact(id="b" * 16)), "malformed"),
        (signed(with_fact(type="core")), "malformed"),
        (signed(with_fact(summary=f"[vault:pin:{'b' * 16}]")), "malformed"),
        (signed(with_fact(summary="\x1b[2J")), "malformed"),
        (signed(with_fact(summary="\ud800")), "malformed"),
        (signed(FIELDS | {"version": "2"}), "at version"),
        (signed(FIELDS | {"created": "86400"}), "at created"),
        (signed(FIELDS | {"created": "2026-02-30"}), "at created"),
        (signed(FIELDS | {"created": "0001-01-01"}), "at created"),
        (signed(FIELDS | {"memories": []}), "at memories"),
        (signed('{"title": "Coffee", ' + json.dumps(FIELDS)[1:]), "given twice"),
        (signed("[" * 100_000), "malformed"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadPack, match=cause):
        verify(data)


def test_only_recipients_open_an_encrypted_pack_and_only_whole():
    one, two, stranger = (encryption.new_identity() for _ in range(3))
    sealed = encryption.encrypt(PACK, map(encryption.recipient_of, (one, two)))
    assert encryption.open_pack(sealed, [one]) == encryption.open_pack(sealed, [two]) == PACK
    for identities in ([stranger], []):
        with pytest.raises(BadPack, match="someone else"):
            encryption.open_pack(sealed, identities)
    for at in range(0, len(sealed), 7):
        for data in (sealed[:at], sealed[:at] + bytes([sealed[at] ^ 1]) + sealed[at + 1 :]):
            with pytest.raises(BadPack):
                encryption.open_pack(data, [one])


@pytest.mark.parametrize("recipients", [[], ["age1nonsense"], [encryption.new_identity()]], ids=len)
def test_a_bad_recipient_is_refused_without_being_quoted(recipients):
    with pytest.raises(BadInput, match="recipient") as error:
        encryption.encrypt(PACK, recipients)
    assert not any(each in str(error.value) for each in recipients)


def run(program, *arguments, data=b""):
    command = [need(program), *arguments]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def test_age_opens_ours(tmp_path):
    run("age-keygen", "-o", key := tmp_path / "key")
    sealed = encryption.encrypt(PACK, [run("age-keygen", "-y", key).decode()])
    assert run("age", "--decrypt", "-i", key, data=sealed) == PACK.data


@pytest.mark.parametrize("options", [[], ["--armor"]])
def test_we_open_ages(options):
    identity = encryption.new_identity()
    sealed = run("age", *options, "-r", encryption.recipient_of(identity), data=PACK.data)
    assert encryption.open_pack(sealed, [identity]) == PACK
