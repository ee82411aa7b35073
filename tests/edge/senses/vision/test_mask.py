import io

import cv2
import numpy as np
import pytest
import zxingcpp
from PIL import Image

from lapel_edge.senses.vision.mask import masked_jpeg


def what_leaves(reader, image):
    jpeg = masked_jpeg(image, reader.read(image).regions)
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


@pytest.mark.parametrize("angle", [0, 50, 180])
def test_no_word_survives(reader, card, shoot, angle):
    masked = what_leaves(reader, shoot(card, angle=angle))
    assert reader.read(cv2.resize(masked, None, fx=2, fy=2)).text == ""


@pytest.mark.parametrize("kind", ["QRCode", "Code128", "PDF417", "Aztec", "DataMatrix"])
@pytest.mark.parametrize("angle", [0, 8, 40])
def test_no_barcode_survives(reader, shoot, kind, angle):
    code = zxingcpp.create_barcode("4821-7730", getattr(zxingcpp.BarcodeFormat, kind))
    symbol = Image.fromarray(np.asarray(code.to_image(scale=12)))
    symbol.thumbnail((520, 520))
    label = Image.new("RGB", (900, 700), "white")
    label.paste(symbol, (450 - symbol.width // 2, 350 - symbol.height // 2))
    masked = Image.fromarray(what_leaves(reader, shoot(label, angle=angle)))
    level = masked.resize((1536, 1152)).rotate(-angle, Image.Resampling.BICUBIC)
    assert zxingcpp.read_barcodes(level) == []


def test_the_rest_is_kept_small_and_bare():
    image = np.full((1500, 2000, 3), 180, np.uint8)
    box = np.array([(100, 100), (600, 100), (600, 160), (100, 160)], np.float32)
    picture = Image.open(io.BytesIO(masked_jpeg(image, [box])))
    assert picture.size == (768, 576)
    assert not picture.getexif()
    assert max(picture.getpixel((130, 50))) < 10
    assert min(picture.getpixel((500, 400))) > 170
    assert image.min() == 180
