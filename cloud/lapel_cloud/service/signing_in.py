"""Where browsers find the dashboard, and the links that sign them in."""

from lapel_cloud.cloud import Cloud
from lapel_shared.memory import Record
from lapel_shared.system.files import write_private
from lapel_shared.web.sessions import address_of, sign_in_link

_ORIGIN_FILE = "dashboard.json"


class Origin(Record):
    scheme: str = "http"
    host: str = "127.0.0.1"
    port: int = 8080


def save_origin(cloud: Cloud, origin: Origin) -> None:
    write_private(cloud.home / _ORIGIN_FILE, origin.to_json().encode())


def make_link(cloud: Cloud, user: str, *, device: str = "", host: str = "") -> str:
    """`host` is what the one who asks calls this machine. It counts only if TLS is served."""
    noted = cloud.home / _ORIGIN_FILE
    origin = Origin.model_validate_json(noted.read_bytes()) if noted.exists() else Origin()
    host = host if host and origin.scheme == "https" else origin.host
    url = cloud.settings.dashboard.url or f"{origin.scheme}://{address_of(host, origin.port)}"
    return sign_in_link(url, cloud.ledger.sign_ins.new_code(user, device))
