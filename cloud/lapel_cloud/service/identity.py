"""The certificate that devices pin, and the invites that introduce it."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from lapel_cloud.cloud import Cloud
from lapel_shared.errors import BadInput
from lapel_shared.files import write_private
from lapel_shared.invite import SERVER_NAME, Invite

DEFAULT_GRPC_PORT = 50051
_TLS_FILE = "tls.pem"
_ADDRESS_FILE = "address.json"


class Identity(NamedTuple):
    key: bytes
    certificate: bytes
    fingerprint: str


def tls_path(home: Path) -> Path:
    return Path(os.environ.get("LAPEL_TLS_FILE") or home / _TLS_FILE).expanduser()


def load_identity(home: Path) -> Identity:
    path = tls_path(home)
    if not path.exists():
        write_private(path, _new_key_and_certificate(), replace=False)
    pem = path.read_bytes()
    certificate = x509.load_pem_x509_certificate(pem)
    return Identity(
        key=pem[: pem.index(b"-----BEGIN CERTIFICATE")],
        certificate=certificate.public_bytes(serialization.Encoding.PEM),
        fingerprint=certificate.fingerprint(hashes.SHA256()).hex(),
    )


def note_address(home: Path, address: str) -> None:
    """Record where the service listens, so that invites name it without being told."""
    write_private(home / _ADDRESS_FILE, json.dumps(address).encode())


def make_invite(cloud: Cloud, user_name: str, address: str | None = None) -> Invite:
    noted = cloud.home / _ADDRESS_FILE
    if not address:
        served = noted.exists()
        address = json.loads(noted.read_bytes()) if served else f"127.0.0.1:{DEFAULT_GRPC_PORT}"
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and 0 < int(port) < 65536) or "/" in host:
        raise BadInput(f"'{address}' is not HOST:PORT. Write it like pi.local:{DEFAULT_GRPC_PORT}.")
    return Invite(
        user=user_name.strip(),
        address=address,
        fingerprint=load_identity(cloud.home).fingerprint,
        secret=cloud.ledger.accounts.invite(user_name),
    )


def _new_key_and_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, SERVER_NAME)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        # Valid at any time: trust comes from pinning, and a Pi can boot into 1970.
        .not_valid_before(datetime(1970, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(SERVER_NAME)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
