import pytest

from lapel_edge import settings


@pytest.mark.parametrize(
    ("megabytes", "size"), [(430, "basic"), (910, "small"), (1850, "large"), (7900, "large")]
)
def test_the_answering_models_are_those_that_fit(monkeypatch, megabytes, size):
    monkeypatch.setattr(settings, "_memory", lambda: megabytes << 20)
    assert settings.Settings().answer_models == size
    assert settings.Settings(small_board=True).answer_models == "basic"
    assert settings.Settings(answers={"models": "large"}).answer_models == "large"
