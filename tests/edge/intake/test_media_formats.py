import av
import numpy as np
import pytest
from PIL import Image

from lapel_edge.senses.vision.media import Video, load_photo
from tests.support.world import NOON


@pytest.mark.parametrize("name", ["a.JPG", "a.png", "a.webp"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_each_photo_format_comes_out_upright(tmp_path, name, mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new(mode, (64, 48), "white").save(tmp_path / name, exif=exif)
    assert load_photo(tmp_path / name, NOON.tzinfo).image.shape == (64, 48, 3)


@pytest.mark.parametrize(("name", "codec"), [("a.MOV", "mpeg4"), ("a.webm", "libvpx-vp9")])
def test_each_video_format_is_sampled(tmp_path, name, codec):
    with av.open(str(tmp_path / name), "w") as container:
        stream = container.add_stream(codec, rate=2, width=64, height=48)
        for _ in range(8):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.zeros((48, 64, 3), "u1"))))
        container.mux(stream.encode())
    refs = [frame.ref for frame in Video(tmp_path / name, NOON.tzinfo)]
    assert refs == [f"{name}#t={seconds}" for seconds in (0.0, 1.5, 3.0)]
