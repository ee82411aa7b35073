import io
import zipfile

import docx
import pytest
from PIL import Image, ImageDraw, ImageFont

from lapel_edge.intake.readers import limits


def content(device):
    (document,) = device.store.memories(["resource"])
    return document.body.content


def pdf(*pages, trailer=""):
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    parts = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for text in pages:
        drawn = f"BT /F 12 Tf 50 700 Td ({text}) Tj ET"
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}"
        parts.append(f"<<{page}/Contents {len(parts) + 2} 0 R>>")
        parts.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
    body = "".join(f"{n} 0 obj\n{part}\nendobj\n" for n, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF"


def test_a_pdf_is_read_page_by_page_once(add, device):
    file = pdf("The rent is due monthly.", "Write to ana@flats.example")
    assert add("lease.PDF", file).kept == ["lease.PDF"]
    assert content(device).startswith("The rent is due monthly.\n\nWrite to ")
    assert "ana@" not in content(device)
    assert add("copy.pdf", file).skipped == [("copy.pdf", "repeat")]


def test_a_scanned_pdf_goes_through_ocr(add, device, tmp_path):
    page = Image.new("RGB", (640, 200), "white")
    ImageDraw.Draw(page).text((30, 70), "Boiler service", "black", ImageFont.load_default(48))
    page.save(tmp_path / "scan.pdf", resolution=200)
    add("scan.pdf")
    assert content(device) == "Boiler service"


def test_a_docx_keeps_its_structure(add, device, tmp_path):
    document = docx.Document()
    document.add_heading("The flat", 1)
    document.add_paragraph("Bins go out on ").add_run("Monday").bold = True
    document.add_paragraph("Water the fern", "List Bullet")
    rows = [("Door", "PIN"), ("Garage", "90417")]
    for row, texts in zip(document.add_table(2, 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    document.save(tmp_path / "flat.docx")
    add("flat.docx")
    expected = "# The flat\n\nBins go out on Monday\n\n- Water the fern\n\nDoor | PIN\nGarage | PIN"
    assert content(device).startswith(expected)
    assert "90417" not in content(device)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "iso-8859-2"])
def test_a_web_page_gives_what_is_seen(add, device, encoding):
    page = (
        f'<meta charset="{encoding}"><title>Café</title><style>p {{}}</style><script>run()</script>'
        "<H2>Menu</H2><!-- draft --><p>Tea &amp;\n <b>ca</b>ke<p hidden>Old<ul><li>One<li>Two</ul>"
        '<table><tr><td>Soup<td>4</table><img src="photo.png">'
    )
    add("menu.htm", page.encode(encoding))
    assert content(device) == "# Café\n\n## Menu\n\nTea & cake\n\n- One\n- Two\n\nSoup | 4"


def test_a_mislabelled_web_page_is_read_as_it_was_saved(add, device):
    add("page.html", '<meta charset="utf-8"><p>Renée came to the café.</p>'.encode("cp1252"))
    assert content(device) == "Renée came to the café."


def zipped(name, size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return file.getvalue()


def test_bad_and_outsize_files_are_refused_with_the_cause(add, monkeypatch):
    for limit in ("PAGES", "MARKUP_MEGABYTES", "TEXT_MEGABYTES"):
        monkeypatch.setattr(limits, limit, 1)
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    for name, file, cause in [
        ("locked.pdf", pdf("Hello", trailer=lock), "encrypted"),
        ("cut.pdf", pdf("Hello")[:60], "damaged"),
        ("empty.pdf", "", "damaged"),
        ("long.pdf", pdf("One", "Two"), "over 1 pages"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        ("cut.docx", zipped("a.xml", 9)[:40], "damaged"),
        ("other.docx", zipped("a.xml", 9), "damaged"),
        ("swollen.docx", zipped("word/document.xml", 2 << 20), "unzipped"),
        ("deep.html", "<div>" * 5000 + "Hello", "nested"),
        ("bare.html", "<script>run()</script>", "no text"),
        ("empty.html", "", "no text"),
        ("deep.json", "[" * 300 + "]" * 300, "nested"),
        ("deeper.json", "[" * 100_000, "nested"),
        ("long.txt", "a" * (2 << 20), "over 1 MB"),
        ("none.vcf", "Hello", "no vCard"),
    ]:
        (error,) = add(name, file).errors
        assert cause in error, name


CARDS = """BEGIN:VCARD
VERSION:3.0
FN:Zoë Lind
ORG:Harbour Books
item1.EMAIL;TYPE=INTERNET:zoe@lind.exam
 ple
PHOTO;ENCODING=b:AAAA
 BBBB
TEL;TYPE=CELL:+351 912 345 678
NOTE:Her door code is 55172
END:VCARD

begin:vcard
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Okafor;Ren=C3=A9;;;
email:rene@okafor.example
end:vcard
BEGIN:VCARD
END:VCARD
"""


def test_contacts_go_to_the_vault_under_their_owners(lapel, tmp_path):
    path = tmp_path / "all.VCF"
    path.write_bytes(CARDS.replace("\n", "\r\n").encode("cp1252"))
    assert lapel("add", path)["kept"] == ["all.VCF#1", "all.VCF#2"]
    assert all(name in lapel.run("people").stdout for name in ("Zoë Lind", "René Okafor"))
    assert "zoe@lind.example" in lapel("ask", "What is Zoë's email?")["answer"]
    assert "rene@okafor.example" in lapel("ask", "What is René Okafor's email?")["answer"]
    synced = str(lapel("list", "resource"))
    assert not any(value in synced for value in ("zoe@", "912 345", "55172", "BBBB"))
    path.write_text(CARDS, "utf-16")
    assert "all.VCF#2" not in lapel("add", path)["kept"]
