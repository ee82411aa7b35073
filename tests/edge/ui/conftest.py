import pytest

from lapel_edge.device import Device
from lapel_edge.device.passphrase import Passphrase
from lapel_edge.intake.notes import remember
from lapel_edge.ui.app import serving
from tests.support.dashboard import Visit


@pytest.fixture(autouse=True)
def quick_passphrases(monkeypatch):
    monkeypatch.setattr("lapel_edge.device.passphrase._MEMORY_BYTES", 1 << 16)


@pytest.fixture
def sessions():
    with serving(Passphrase(), "127.0.0.1", 0) as served:
        yield served


@pytest.fixture
def visit(sessions):
    return Visit(sessions.new_link().link)


@pytest.fixture
def entries():
    """The ids of an email and of a PIN, which "open sesame" seals."""
    with Device(passphrase=Passphrase("open sesame")) as device:
        remember(device, "Maya's email is maya@example.com and her phone is +1 415 555 0132")
        remember(device, "My bike lock PIN is 482193")
        found = {each.body.entry_type: each.id for each in device.store.memories(["vault"])}
    yield found
    with Device(passphrase=Passphrase("open sesame")) as device:
        device.vault.seal.lock()  # an unlock leaves a file outside the device's folder
