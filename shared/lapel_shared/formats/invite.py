"""A one-time invite: where the cloud is, how to know it, and a secret that admits one device."""

import base64
import binascii

from pydantic import ValidationError

from lapel_shared.errors import BadInput
from lapel_shared.memory import Record

SERVER_NAME = "lapel-cloud"
"""The name in every cloud's certificate. Devices trust the fingerprint, not a host name."""

_PREFIX = "lapel1:"


class Invite(Record):
    user: str
    address: str
    fingerprint: str  # SHA-256 of the server's certificate
    secret: str

    def __str__(self) -> str:
        return _PREFIX + base64.urlsafe_b64encode(self.to_json().encode()).decode().rstrip("=")

    @classmethod
    def parse(cls, text: str) -> "Invite":
        try:
            code = "".join(text.split()).removeprefix(_PREFIX)
            return cls.model_validate_json(base64.urlsafe_b64decode(code + "=="))
        except (binascii.Error, ValidationError, ValueError):
            raise BadInput(
                "That is not a whole invite. Copy the last line of `lapel-cloud invite USER`."
            ) from None
