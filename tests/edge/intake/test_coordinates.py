import json
import re

import pytest

from lapel_edge.intake.files import add_files
from lapel_edge.intake.readers.coordinates import find_positions
from lapel_edge.life.places import known
from tests.support.world import overhear, texts

POINT = {"type": "Point", "coordinates": [9.40771, 46.82134, 1200]}
FILES = {
    "a.csv": "name,Latitude,height,Longitude\nHut,46.82134,12,9.40771\n,46.82135,3,9.40772",
    "b.csv": "Ort;lat;lng\nHut;46,82134;9,40771",
    "c.csv": 'name,gps\nHut,"46.82, 9.41"',
    "a.json": json.dumps({"name": "Hut", "startLat": 46.82134, "start_lon": "9.40771"}),
    "b.json": json.dumps({"name": "Hut", "latitudeE7": 468213400, "longitudeE7": 94077100}),
    "c.json": json.dumps({"name": "Hut", "start_latlng": [46.82134, 9.40771]}),
    "a.geojson": json.dumps({"geometry": POINT, "properties": {"name": "Hut"}}),
    "a.kml": "<kml><name>Hut</name><coordinates>\n9.40771,46.82134,0 9.4,46.8</coordinates></kml>",
    "a.md": "The [Hut](https://www.google.com/maps/@46.82134,9.40771,15z), or geo:46.8213,9.4077.",
    "b.md": "| Name | Lat | Long |\n|---|---|---|\n| Hut | 46.8213 | 9.4077 |",
    "a.txt": "Hut: 46°49'16.8\"N 9°24'27.8\"E, or N 46° 49.28' E 009° 24.46'",
    "b.txt": "The Hut is at 46.8213, 9.4077 (46.8213° N, 9.4077° E).",
    "c.txt": "Hut\nLatitude: 46.8213\nLongitude: 9.4077",
    "d.txt": "Hut 北纬46.8213，东经9.4077",
    "a.html": "<p>Hut</p><table><tr><th>Lat<th>Lon<tr><td>46.8213<td>9.4077</table>",
    "a.vcf": "BEGIN:VCARD\nVERSION:3.0\nFN:Hut\nNOTE:At 46.82134, 9.40771\nEND:VCARD",
}


@pytest.mark.parametrize("name", FILES)
def test_coordinates_go_to_the_vault(device, tmp_path, name):
    (tmp_path / name).write_text(FILES[name])
    add_files(device, [tmp_path / name])
    (text,) = texts(device.store, "resource")
    assert "Hut" in text
    assert not re.search(r"46[.,°]|9[.,]4|468213|94077", text)
    assert re.search(r"46[.,°]|468213", device.vault.fill(text))


@pytest.mark.parametrize(
    "text",
    [
        "It cost 12.50, 13.75 with the tip",
        "EUR and GBP closed at 1.0842, 1.2671",
        "The 95% interval was (23.4512, 27.8801)",
        "Series: 12.3456, 14.5678, 16.7891, 18.9012",
        "width | height\n46.8213 | 9.4077",
        "The plank is long: 2.45 m, and flat 3.10",
        "Bake at 180° 20 minutes, from 10:30 N side",
        "Versions 10.1234.5, 11.2345.6",
        "Totals 246.8213, 199.4077",
    ],
)
def test_other_decimals_are_left_alone(text):
    assert find_positions(text) == []


def test_a_position_in_a_chat_stays_here(device):
    overhear(device, "Ana: Come to https://maps.google.com/?q=46.82134,9.40771 at six")
    assert re.fullmatch(r"Come to \[vault:position:\w+] at six", texts(device.store, "episodic")[0])


@pytest.mark.parametrize(("stride", "is_track"), [(0.00001, True), (1.0, False)])
def test_timed_coordinates_are_a_track_if_one_could_travel_it(device, tmp_path, stride, is_track):
    rows = [f"2026-03-10 09:{n:02},{16.82134 + n * stride:.5f},9.40771" for n in range(60)]
    (tmp_path / "log.csv").write_text("\n".join(["time,lat,lon", *rows]))
    add_files(device, [tmp_path / "log.csv"])
    assert "9.407" not in str(texts(device.store))
    assert len(known.places(device.db)) == is_track
    values = [device.vault.value(each.id) for each in device.store.memories(["vault"])]
    assert [value.count("9.40771") for value in values] == ([] if is_track else [60])


@pytest.mark.parametrize("cell", ["about 59.91273", "5.991273e+01", "59.91273 (approx)"])
def test_any_figure_under_a_latitude_heading_is_a_position(cell):
    (found,) = find_positions(f"name,latitude,longitude\nCabin,{cell},10.74609\n")
    assert found.value == f"{cell}, 10.74609"
