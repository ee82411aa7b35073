"""Serving a site from a thread, over TLS if it is given a certificate."""

import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import uvicorn
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from starlette.types import ASGIApp

from lapel_shared.errors import LapelError
from lapel_shared.system.files import write_private
from lapel_shared.web.sessions import address_of

_CERTIFICATE_FILE = "web.pem"
_EVERY_INTERFACE = ("0.0.0.0", "::")


def public_name(host: str) -> str:
    """What others call a machine that listens on `host`."""
    return socket.gethostname() if host in _EVERY_INTERFACE else host


def cannot_listen(host: str, port: int, option: str) -> LapelError:
    return LapelError(
        f"Cannot listen on {address_of(host, port)}. Stop what is using it, or pass {option}."
    )


@contextmanager
def serve(
    app: ASGIApp, host: str, port: int, *, option: str, certificate: Path | None = None
) -> Iterator[int]:
    """Yields the port in use. `option` is the flag that chooses another."""
    config = uvicorn.Config(
        app,
        log_level="critical",  # a traceback could quote a memory
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
        ssl_certfile=certificate,
        ws="none",
    )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError:
        raise cannot_listen(host, port, option) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="http")
    bound: int = listener.getsockname()[1]
    thread.start()
    try:
        yield bound
    finally:
        server.should_exit = True
        thread.join()
        listener.close()


def load_certificate(home: Path) -> tuple[Path, str]:
    """The file with the key and its chain, self-signed if there was none, and its fingerprint."""
    path = home / _CERTIFICATE_FILE
    if not path.exists():
        write_private(path, _self_signed(socket.gethostname()), replace=False)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    except (ssl.SSLError, ValueError):
        raise LapelError(
            f"{path} must hold an unencrypted private key and its certificate. "
            "Mend it, or delete it to get a self-signed one."
        ) from None
    return path, certificate.fingerprint(hashes.SHA256()).hex(":").upper()


def _self_signed(host: str) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Lapel")])
    hosts = ["localhost", *([host, f"{host}.local"] if host.isascii() else [])]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=824))  # the longest that Apple's browsers take
        .add_extension(x509.SubjectAlternativeName(map(x509.DNSName, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
