"""Which cloud this device belongs to."""

from lapel_shared.errors import LapelError
from lapel_shared.memory import Record
from lapel_shared.store.database import Database


class CloudUnreachable(LapelError):
    def __init__(self, address: str) -> None:
        super().__init__(
            f"Cannot reach the cloud at {address}. Nothing is lost: "
            "check that `lapel-cloud serve` is running there, and try again."
        )


class Pairing(Record):
    address: str
    certificate: str
    token: str = ""
    user: str = ""


def load_pairing(db: Database) -> Pairing | None:
    saved = db.get_state("pairing")
    return Pairing.model_validate(saved) if saved else None


def require_pairing(db: Database) -> Pairing:
    if pairing := load_pairing(db):
        return pairing
    raise LapelError(
        "No cloud is paired, so everything stays on this device. "
        "Get an invite from `lapel-cloud invite USER`, then run `lapel pair INVITE`."
    )
