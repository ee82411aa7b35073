import json
import re
import tomllib
from pathlib import Path

from lapel_edge.settings import Settings
from lapel_shared.system.settings import Section, load_settings
from tests.support.programs import need
from tests.support.wearing import configure


def test_the_commented_file_names_every_setting_at_its_default(lapel):
    path = Path(lapel("settings")["path"])
    text = path.read_text()
    path.write_text(re.sub(r"(?m)^#(?=\w)", "", text))
    assert load_settings(path, Settings) == Settings()
    assert "seconds" in tomllib.loads(path.read_text())["camera"]
    sections = [Settings, *(type(each) for _, each in Settings() if isinstance(each, Section))]
    for name in (name for section in sections for name in section.model_fields):
        assert re.search(rf"(?m)^# ?{name} =|^\[{name}\]", text), name
    assert lapel("settings")["path"] == str(path)
    assert path.read_text() != text


def test_the_doctor_names_a_broken_part_and_checks_the_rest(lapel, tmp_path):
    need("espeak-ng")
    configure(
        tmp_path / "device",
        camera=f'kind = "replay"\nsource = "{tmp_path}/absent.mp4"',
        voice=f'microphone = "file:{tmp_path}/absent.wav"\nspeaker = "file:{tmp_path}/out.raw"',
    )
    result = lapel.run("doctor", "--json")
    found = {each["check"]: each for each in json.loads(result.stdout)["checks"]}
    assert result.exit_code == 1
    assert {name for name in found if found[name]["status"] == "failed"} == {"camera", "microphone"}
    assert "absent.mp4" in found["camera"]["detail"]
    assert {found[name]["status"] for name in ("store", "reading", "hearing", "speaker")} == {"ok"}
