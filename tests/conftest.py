import os

import pytest
from hypothesis import settings

from lapel_cloud.cloud import Cloud
from lapel_cloud.service.node import Ports, serving
from lapel_edge.device import Device
from lapel_shared.store import Store
from lapel_shared.store.database import Database
from tests.support.fake_gemini import FakeGemini
from tests.support.world import Cli, pair

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's memories or keys, or can reach a real model."""
    for name in list(os.environ):
        if name.startswith(("LAPEL_", "GEMINI_", "GOOGLE_", "OPENAI_")) and name != "LAPEL_MODELS":
            monkeypatch.delenv(name)
    monkeypatch.setenv("LAPEL_HOME", str(tmp_path / "device"))
    monkeypatch.setenv("LAPEL_CLOUD_HOME", str(tmp_path / "cloud"))
    monkeypatch.setattr("lapel_cloud.providers.captions.is_installed", lambda: False)
    monkeypatch.setenv("TZ", "Europe/Lisbon")


@pytest.fixture
def store(tmp_path):
    with Database(tmp_path / "store.db", bytes(32), durable=False) as db:
        yield Store(db)


@pytest.fixture
def device():
    with Device() as opened:
        yield opened


@pytest.fixture
def lapel():
    from lapel_edge.cli import main

    return Cli(main)


@pytest.fixture
def lapel_cloud():
    from lapel_cloud.cli import main

    return Cli(main)


@pytest.fixture
def gemini(tmp_path, monkeypatch):
    """A loopback Gemini, which any cloud in the same test then uses."""
    with FakeGemini() as fake:
        monkeypatch.setenv("GEMINI_API_KEY", fake.KEY)
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", fake.url)
        (tmp_path / "cloud").mkdir(exist_ok=True)
        (tmp_path / "cloud" / "settings.toml").write_text(
            "[model]\nretry_seconds = 0.01\ntimeout_seconds = 5\n"
        )
        yield fake


@pytest.fixture
def cloud(request):
    """A node serving on loopback, in this process."""
    if "gemini" in request.fixturenames:
        request.getfixturevalue("gemini")
    node = Cloud()
    with serving(node, "127.0.0.1", Ports(0, 0)) as node.ports:
        yield node
    node.close()


@pytest.fixture
def paired(device, cloud):
    """The device, paired as the user ada."""
    return pair(device, cloud, "ada")
