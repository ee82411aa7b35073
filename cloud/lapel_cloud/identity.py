"""The certificate that devices pin, and the invites that introduce it."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, cast

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from lapel_cloud.cloud import Cloud
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.formats.invite import SERVER_NAME, Invite
from lapel_shared.system.files import write_private

DEFAULT_GRPC_PORT = 50051
_TLS_FILE = "tls.pem"
_LONGEST_CHAIN = 30  # well within what a TLS handshake carries
_ADDRESS_FILE = "address.json"


class Identity(NamedTuple):
    key: bytes
    certificate: bytes  # the present one, then each that it replaced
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
        certificate=pem[pem.index(b"-----BEGIN CERTIFICATE") :],
        fingerprint=certificate.fingerprint(hashes.SHA256()).hex(),
    )


def renew_identity(home: Path) -> Identity:
    """The old key vouches for a new one and is dropped, so whichever a device pinned will do."""
    earlier = load_identity(home)
    chain = x509.load_pem_x509_certificates(earlier.certificate)
    can_sign = any(isinstance(each.value, x509.BasicConstraints) for each in chain[0].extensions)
    if len(chain) >= _LONGEST_CHAIN or not can_sign:
        raise LapelError("This certificate cannot be renewed. Start afresh with --compromised.")
    write_private(tls_path(home), _new_key_and_certificate(earlier))
    return load_identity(home)


def replace_identity(cloud: Cloud) -> Identity:
    """Whoever had the old key could pose as the cloud and collect tokens, so those go too."""
    write_private(tls_path(cloud.home), _new_key_and_certificate())
    cloud.ledger.accounts.revoke_everything()
    return load_identity(cloud.home)


def save_address(home: Path, address: str) -> None:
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


def _new_key_and_certificate(earlier: Identity | None = None) -> bytes:
    """Signed by the `earlier` key, and followed by its certificates; or else by its own."""
    key, serial = ec.generate_private_key(ec.SECP256R1()), x509.random_serial_number()
    # A name of its own, so that each link of a chain can be told from its issuer.
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"Lapel {serial:x}")])
    issuer, signer = name, key
    if earlier:
        issuer = x509.load_pem_x509_certificate(earlier.certificate).subject
        signer = cast(
            "ec.EllipticCurvePrivateKey", serialization.load_pem_private_key(earlier.key, None)
        )
    certificate = (
        x509.CertificateBuilder(issuer, name, key.public_key(), serial)
        # Valid at any time: trust comes from pinning, and a Pi can boot into 1970.
        .not_valid_before(datetime(1970, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(SERVER_NAME)]), critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(signer, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem) + (earlier.certificate if earlier else b"")
