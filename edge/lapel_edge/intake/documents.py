"""Text and Markdown files, each stored whole as a resource."""

import re
from datetime import datetime
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.guard import Secret
from lapel_edge.intake.fingerprints import Fingerprint
from lapel_edge.intake.recorder import record
from lapel_shared.errors import BadInput
from lapel_shared.files import read_text, storable
from lapel_shared.memory import Memory, Resource
from lapel_shared.placeholders import without_ids
from lapel_shared.rules import summarise
from lapel_shared.text.passages import shorten

DOCUMENT_TYPES = {".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown"}
_MOST_BYTES = 20 << 20


def add_document(device: Device, path: Path, at: datetime | None, *, named: bool) -> str | None:
    """Returns the reason if it was skipped."""
    name, file = storable(path.name), path.stat()
    if file.st_size > _MOST_BYTES:
        raise BadInput(f"it is over {_MOST_BYTES >> 20} MB of text. Split it, and add the parts.")
    text = read_text(path).strip()
    if not text:
        raise BadInput("it holds no text. Check that it was saved or copied whole.")
    secrets: list[Secret] = []
    content = device.guard.screen(text, secrets)
    fingerprint = Fingerprint(device, text.encode(), f"{file.st_mtime_ns} {without_ids(content)}")
    heading = re.match(r"#+ +(.+)", content)
    title = (
        heading[1] if heading else device.guard.redact(name).rpartition(".")[0].replace("_", " ")
    )
    body = Resource(
        title=shorten(title, 120),
        summary=summarise(content),
        resource_type=DOCUMENT_TYPES[path.suffix.lower()],
        content=content,
    )
    time = at or datetime.fromtimestamp(int(file.st_mtime), device.zone)
    source = Memory(body=body, time=time, provenance="imported", refs=(name,))
    with device.db.writing():
        if not (reason := fingerprint.reason_to_skip(insist=named)):
            record(device, source, secrets, fingerprint=fingerprint)
    return reason
