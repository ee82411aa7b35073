import pytest
from nacl.exceptions import CryptoError
from nacl.public import PrivateKey, SealedBox

from lapel_edge.device import Device, store_key
from lapel_edge.device.passphrase import Passphrase, PassphraseError, unwrap
from lapel_edge.intake.notes import remember
from lapel_edge.manage.backup.nightly import back_up_if_due

OLD, NEW = {"LAPEL_PASSPHRASE": "old"}, {"LAPEL_PASSPHRASE": "new"}
CHANGE = OLD | {"LAPEL_NEW_PASSPHRASE": "new"}


def values(lapel, env):
    return {each["value"] for each in lapel("list", "vault", "--reveal", env=env)}


def test_the_old_key_opens_nothing_newer_and_old_backups_restore(lapel, device, tmp_path):
    lapel("remember", "My PIN is 482193", env=OLD)
    lapel("backup", tmp_path / "before")
    lapel("unlock", env=OLD)
    old_key = SealedBox(PrivateKey(unwrap(device.vault.seal.wrapped_key, "old")))
    assert "LAPEL_PASSPHRASE" in lapel.fails("passphrase", env={"LAPEL_NEW_PASSPHRASE": "new"})

    lapel("passphrase", env=CHANGE)
    assert not lapel("status")["unlocked"]
    remember(device, "The safe's code is 775533")  # by an agent that was running all along
    lapel("backup", tmp_path / "after")
    assert values(lapel, NEW) == {"482193", "775533"}
    for sealed in device.db.column("SELECT value FROM vault_values"):
        with pytest.raises(CryptoError):
            old_key.decrypt(sealed)

    elsewhere = {"LAPEL_HOME": str(tmp_path / "elsewhere")}
    assert "Wrong" in lapel.fails("restore", tmp_path / "after", env=OLD | elsewhere)
    lapel("restore", tmp_path / "before", env=OLD | elsewhere)
    assert values(lapel, OLD | elsewhere) == {"482193"}


def test_an_agent_with_the_old_passphrase_writes_and_backs_up_but_cannot_read(lapel, tmp_path):
    lapel("passphrase", "--locked-mode", env=OLD)
    (tmp_path / "device" / "settings.toml").write_text(f"[backup]\nfolder = '{tmp_path}'")
    with Device(passphrase=Passphrase("old")) as agent:
        remember(agent, "My PIN is 482193")
        assert back_up_if_due(agent, agent.now()) is None
        lapel("passphrase", env=CHANGE)
        remember(agent, "The safe's code is 775533")
        with pytest.raises(PassphraseError):
            agent.vault.check_access()
        assert back_up_if_due(agent, agent.now()) is None
    elsewhere = NEW | {"LAPEL_HOME": str(tmp_path / "elsewhere")}
    lapel("restore", max(tmp_path.glob("*.backup")), env=elsewhere)
    assert values(lapel, elsewhere) == {"482193", "775533"}


@pytest.mark.parametrize("first_try", ["holds", "lapsed"])
@pytest.mark.parametrize(
    ("step", "holds", "lapsed"), [("prepare_change", OLD, NEW), ("settle_change", NEW, OLD)]
)
def test_a_change_cut_short_leaves_one_passphrase_that_opens_all(
    lapel, monkeypatch, step, holds, lapsed, first_try
):
    lapel("remember", "My PIN is 482193", env=OLD)
    lapel("passphrase", "--locked-mode", env=OLD)
    prepare = store_key.prepare_change

    def cut(*arguments, **options):
        if step == "prepare_change":
            prepare(*arguments, **options)
        raise SystemExit(1)

    with monkeypatch.context() as patch:
        patch.setattr(store_key, step, cut)
        assert lapel.run("passphrase", env=CHANGE).exit_code
    if first_try == "holds":
        assert values(lapel, holds) == {"482193"}
    assert "Wrong" in lapel.fails("status", env=lapsed)
    assert values(lapel, holds) == {"482193"}
