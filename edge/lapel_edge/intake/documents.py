"""Documents, each stored whole as a resource."""

import json
import re
from datetime import datetime
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.device.guard import Secret
from lapel_edge.intake import positions
from lapel_edge.intake.fingerprints import Fingerprint
from lapel_edge.intake.readers import limits
from lapel_edge.intake.readers.structured import read_json
from lapel_edge.intake.readers.tables import read_table, table_text
from lapel_edge.intake.recorder import record
from lapel_edge.life.places.track import add_track
from lapel_shared.errors import BadInput
from lapel_shared.memory import Memory, Resource
from lapel_shared.rules import summarise
from lapel_shared.system.files import read_text, storable, tidied, unfenced
from lapel_shared.system.progress import Progress, silently
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import without_ids

DOCUMENT_TYPES = {
    ".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown",
    ".pdf": "pdf", ".docx": "docx", ".html": "html", ".htm": "html", ".xhtml": "html",
    ".csv": "table", ".tsv": "table", ".json": "json", ".geojson": "json", ".kml": "text",
}  # fmt: skip


def add_document(
    device: Device, path: Path, at: datetime | None, progress: Progress = silently, *, named: bool
) -> str | None:
    """Returns the reason if it was skipped."""
    name, file = storable(path.name), path.stat()
    text = tidied(_read(path, progress))
    limits.check_size(len(text), limits.TEXT_MEGABYTES, " of text")
    if not text:
        raise BadInput("it holds no text. Check that it was saved or copied whole.")
    secrets: list[Secret] = []
    unplaced, fixes = positions.screen_document(device, text, secrets)
    content = device.guard.screen(unplaced, secrets)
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
            add_track(device, fixes)
    return reason


def _read(path: Path, progress: Progress) -> str:
    kind = DOCUMENT_TYPES[path.suffix.lower()]
    if kind == "pdf":
        from lapel_edge.intake.readers.pdf import read_pdf

        return read_pdf(path, progress)
    if kind == "docx":
        from lapel_edge.intake.readers.word import read_docx

        return read_docx(path)
    if kind == "html":
        from lapel_edge.intake.readers.web import read_html

        return read_html(path)
    limits.check_size(path.stat().st_size, limits.TEXT_MEGABYTES, " of text")
    text = read_text(path)
    if kind == "table":
        return table_text([cells for _, cells in read_table(unfenced(text))[0]])
    if kind == "json":  # written again, since escapes would hide words from search and the guard
        return json.dumps(read_json(unfenced(text)), ensure_ascii=False, indent=1)
    return text
