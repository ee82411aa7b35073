from pathlib import Path

from tests.formats.surface import surface


def test_nothing_that_was_released_is_gone():
    released = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
    assert "lapel ask --reveal" in released
    assert sorted(set(released) - surface()) == []
