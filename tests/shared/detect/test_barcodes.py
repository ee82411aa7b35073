import pytest
from hypothesis import given
from hypothesis import strategies as st

from lapel_shared.detect.barcodes import read_barcode
from lapel_shared.detect.cards import Card

VCARD = (
    "BEGIN:VCARD\r\nVERSION:3.0\r\nN:Kim;Mara;;;\r\nORG:Northwind\r\nTITLE:Designer\r\n"
    "TEL;TYPE=CELL:+44 7700 900123\r\nitem1.EMAIL:mara@exam\r\n ple.com\r\n"
    "ADR:;;12 Elm St;Leeds;;LS1 4AB;\r\nEND:VCARD"
)


def visible(scanned):
    text = scanned.text
    for finding in reversed(scanned.findings):
        text = text[: finding.start] + finding.label + finding.owner + text[finding.end :]
    return text


@pytest.mark.parametrize(
    ("payload", "values"),
    [
        (r"WIFI:T:WPA;S:Luna;P:flat\;white\\42;;", ["flat;white\\42"]),
        ("WIFI:P:un;escaped;S:Luna;;", ["un;escaped"]),
        ("WIFI:S:Luna;T:nopass;;", []),
        (VCARD, ["+44 7700 900123", "mara@example.com", "12 Elm St, Leeds, LS1 4AB"]),
        ("BEGIN:VCARD\nVERSION:4.0\nTEL;VALUE=uri:tel:+1-555-0132", ["+1-555-0132"]),
        ("MECARD:N:Kim,Mara;TEL:5550132;EMAIL:mk@example.com;;", ["5550132", "mk@example.com"]),
        ("otpauth://totp/Acme:mk?secret=JBSWY3DPEHPK3PXP&issuer=Acme", ["JBSWY3DPEHPK3PXP"]),
        ("mailto:mk%40example.com?subject=Hi", ["mk@example.com"]),
        ("SMSTO:5550132:my PIN is 4821", ["5550132", "4821"]),
        ("BCD\n002\n1\nSCT\n\nMara\nDE89370400440532013000\nEUR5", ["DE89370400440532013000"]),
        ("https://example.com/menu", []),
        ("4006381333931", []),
    ],
)
def test_marks_the_secrets(payload, values):
    scanned = read_barcode(payload)
    assert [scanned.text[found.start : found.end] for found in scanned.findings] == values
    assert [found.value for found in scanned.findings] == values


def test_names_the_network_and_the_person():
    assert read_barcode("WIFI:S:Luna;P:mocha77;;").findings[0].label == "Wi-Fi password for Luna"
    assert read_barcode(VCARD).card == Card("Mara Kim", "Designer", "Northwind")
    old = "BEGIN:VCARD\nVERSION:2.1\nFN;ENCODING=QUOTED-PRINTABLE:Ren=C3=A9\nEND:VCARD"
    assert read_barcode(old).card.name == "René"


@pytest.mark.parametrize(
    "payload",
    [
        "WIFI:S:Luna,P:mocha77",
        "WIFI:S:Luna\\;P:mocha77;;",
        "WIFI:S:LunaP:mocha77;;",
        "WIFI:mocha77",
        "WIFI:S:mocha77;P:mocha77;;",
        "WIFI:S:Luna_mocha77;P:mocha77;;",
        "wifi:s:Luna;p:mocha77",
        "WIFI:S:Luna;T:WPA;mocha77",
        "otpauth://totp/secret=mocha77",
        "otpauth-migration://offline?data=mocha77",
        "BEGIN:VCARD mocha77",
        "BEGIN:VCARD\nFN:Mara\nNOTE:password is mocha77",
        "MECARD:N:Mara TEL:mocha77",
        "bitcoin:mocha77",
    ],
)
def test_a_malformed_payload_keeps_its_secret(payload):
    assert "mocha77" not in visible(read_barcode(payload))


@given(
    st.sampled_from(["", "WIFI:", "MECARD:", "BEGIN:VCARD\n", "otpauth://", "tel:", "BCD\n"]),
    st.lists(st.sampled_from([*';:\\\n="?&,@ 1é', "P:", "S:", "N:", "TEL", "secret=", "pin "])),
)
def test_any_payload_gives_ordered_spans(opening, pieces):
    scanned = read_barcode(opening + "".join(pieces))
    edges = [edge for found in scanned.findings for edge in (found.start, found.end)]
    assert [0, *edges, len(scanned.text)] == sorted([0, *edges, len(scanned.text)])
