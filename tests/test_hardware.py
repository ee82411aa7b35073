"""The pin table, the wiring diagram and the default settings agree, and the case compiles."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from lapel_edge.settings import ButtonSettings
from tests.support.programs import need

HARDWARE = Path(__file__).parents[1] / "hardware"


@pytest.fixture
def pins():
    """Rows of part, terminal, header pin, signal and setting."""
    section = (HARDWARE / "README.md").read_text().split("## Pins")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip(" `") for cell in row] for row in rows[2:]]


def test_the_table_gives_the_default_pins(pins):
    defaults = {
        f"button.{name}": f"GPIO {number}"
        for name, number in ButtonSettings()
        if name.endswith("pin")
    }
    assert {setting: signal for *_, signal, setting in pins if setting} == defaults
    assert not set(defaults.values()) & {signal for *_, signal, setting in pins if not setting}


def test_each_header_pin_carries_the_signal_that_the_table_says(pins):
    with MockFactory() as factory:
        header = factory.board_info.headers["J8"].pins
    for _, _, number, signal, _ in pins:
        assert header[int(number)].name == signal.replace("3.3 V", "3V3").replace(" ", "")


def test_the_diagram_shows_the_tables_wires(pins):
    wires = ElementTree.parse(HARDWARE / "wiring.svg").findall("{*}g[@class='wire']")
    drawn = [list(wire.itertext()) for wire in wires]
    assert drawn == [[f"pin {number}", signal, end] for _, end, number, signal, _ in pins]


@pytest.mark.parametrize("board", ["zero2w", "pi5"])
def test_the_case_compiles(board, tmp_path):
    tree = tmp_path / "case.csg"
    options = ["--hardwarnings", "-D", f'board="{board}"', "-o", tree]
    subprocess.run([need("openscad"), *options, HARDWARE / "case.scad"], check=True)
    assert "linear_extrude" in tree.read_text()
