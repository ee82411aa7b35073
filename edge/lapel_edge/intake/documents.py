"""Text and Markdown files, each stored whole as a resource."""

import re
from datetime import datetime
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.guard import Secret
from lapel_edge.intake.recorder import already_recorded, record
from lapel_edge.intake.report import REPEAT, AddReport
from lapel_shared.errors import BadInput
from lapel_shared.files import read_text, storable
from lapel_shared.memory import Memory, Resource
from lapel_shared.rules import summarise
from lapel_shared.text.passages import shorten

DOCUMENT_TYPES = {".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown"}
_MOST_BYTES = 20 << 20


def add_document(device: Device, path: Path, at: datetime | None, report: AddReport) -> None:
    if path.stat().st_size > _MOST_BYTES:
        raise BadInput(f"it is over {_MOST_BYTES >> 20} MB of text. Split it, and add the parts.")
    text = read_text(path).strip()
    if not text:
        raise BadInput("it holds no text. Check that it was saved or copied whole.")
    fingerprint = device.digest(text.encode())
    if already_recorded(device, fingerprint):
        report.note(path.name, REPEAT)
        return
    secrets: list[Secret] = []
    content = device.guard.screen(text, secrets)
    heading = re.match(r"#+ +(.+)", content)
    title = (
        heading[1]
        if heading
        else device.guard.screen(storable(path.stem), secrets).replace("_", " ")
    )
    body = Resource(
        title=shorten(title, 120),
        summary=summarise(content),
        resource_type=DOCUMENT_TYPES[path.suffix.lower()],
        content=content,
    )
    time = at or datetime.fromtimestamp(int(path.stat().st_mtime), device.zone)
    source = Memory(body=body, time=time, provenance="imported", refs=(storable(path.name),))
    record(device, source, secrets, fingerprint=fingerprint)
    report.note(path.name, None)
