import pytest

from lapel_edge.settings import Settings
from lapel_shared.errors import LapelError
from lapel_shared.system.clock import wearer_zone
from lapel_shared.system.settings import load_settings


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "settings.toml", Settings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_word_processor_s_settings_are_understood(tmp_path, encoding):
    settings = load(
        tmp_path,
        "[Privacy]\r\nPictures\u00a0= “Mask Secrets”\r\n[camera]\r\nrotation = '90'\r\n"
        '[mqtt]\r\nTLS = False\r\ncommands = [‘Ask’]\r\npassword = "Ab“c’"\r\n',
        encoding,
    )
    assert (settings.privacy.pictures, settings.camera.rotation) == ("mask-secrets", 90)
    assert (settings.mqtt.tls, settings.mqtt.commands) == (False, {"ask"})
    assert settings.mqtt.password == "Ab“c’"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[privacy]\npictuers = "none"', "Did you mean 'privacy.pictures'"),
        ('region = "PT"\nRegion = "GB"', "'region' is set twice"),
        ('[privacy]\npictures = "some"', "privacy.pictures: .*'mask-text'"),
        ("\nregion = PT", "line 2"),
    ],
)
def test_a_fault_is_named(tmp_path, text, told):
    with pytest.raises(LapelError, match=told):
        load(tmp_path, text)


def test_a_zone_in_any_letter_case():
    assert str(wearer_zone("america/new york")) == "America/New_York"
