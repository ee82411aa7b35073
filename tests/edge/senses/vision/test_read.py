import numpy as np
import pytest
from PIL import Image

from lapel_edge.senses.vision.read import PictureReader
from lapel_edge.tools.demo.drawing import note, sign, write


@pytest.mark.parametrize("angle", [0, 40, 90, 180, 235, 270])
def test_a_card_reads_in_order_at_any_angle(reader, card, shoot, angle):
    reading = reader.read(shoot(card, angle=angle))
    assert reading.text == "Ada Byron\nAnalyst\nEngines Ltd\nada@example.org\n020 7946 0958"
    assert max(reading.rows, key=lambda row: row[1])[0] == "Ada Byron"


def test_a_small_card_in_a_large_photo(reader, card):
    photo = Image.new("RGB", (4000, 3000), "#654")
    small = card.convert("RGBA").rotate(125, Image.Resampling.BICUBIC, expand=True)
    photo.paste(small, (2300, 400), small)
    assert "ada@example.org" in reader.read(np.asarray(photo)).text.split()


def test_columns_join_into_rows_on_a_skewed_receipt(reader, shoot):
    receipt = Image.new("RGB", (900, 400), "white")
    rows = [("Green tea", "12.10"), ("Notebook", "48.20"), ("TOTAL", "60.30")]
    for index, (item, price) in enumerate(rows):
        write(receipt, (50, 120 + 70 * index), item, 44)
        write(receipt, (700, 120 + 70 * index), price, 44)
    assert reader.read(shoot(receipt, angle=7)).text.splitlines() == [" ".join(row) for row in rows]


def test_a_qr_code_is_decoded_and_not_read_as_text(reader, shoot):
    reading = reader.read(shoot(note("Scan me", [], code="WIFI:S:Home;P:hunter2;;"), angle=20))
    assert [code.payload for code in reading.barcodes] == ["WIFI:S:Home;P:hunter2;;"]
    assert reading.text == "Scan me"


@pytest.mark.parametrize("shape", [(480, 640), (1, 1), (2, 9000), (9000, 2)])
def test_a_blank_picture_says_nothing(reader, shape):
    reading = reader.read(np.full((*shape, 3), 200, np.uint8))
    assert (reading.text, reading.rows, reading.barcodes) == ("", [], ())


def test_the_small_reader_reads_across_its_tiles_and_after_release():
    words = "Send the quarterly figures and the signed lease to ada@example.org before noon"
    page = Image.new("RGB", (1536, 864), "white")
    write(page, (60, 420), words, 32)
    small = PictureReader(small=True)
    assert small.read(np.asarray(page)).text == words
    small.release()
    assert small.read(np.asarray(page)).text == words


def test_the_small_reader_reads_letters_too_large_for_a_tile():
    picture = np.asarray(sign(["Platform 9", "Trains to Leeds"]).convert("RGB"))
    assert PictureReader(small=True).read(picture).text == "Platform 9\nTrains to Leeds"
