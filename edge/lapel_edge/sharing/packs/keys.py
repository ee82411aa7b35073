"""The keys with which this device signs packs and opens them. They move only by backup."""

from typing import NamedTuple

from nacl.signing import SigningKey

from lapel_edge.device import Device
from lapel_shared.packs.encryption import new_identity


class Keys(NamedTuple):
    signing: SigningKey
    identity: str  # age's


def keys_of(device: Device) -> Keys:
    """Made on first use."""
    with device.db.writing():
        if not (saved := device.db.get_state("pack_keys")):
            saved = [bytes(SigningKey.generate()).hex(), new_identity()]
            device.db.set_state("pack_keys", saved)
    return Keys(SigningKey(bytes.fromhex(saved[0])), saved[1])
