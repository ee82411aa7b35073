"""What the two doctors share: running a check, and printing what was found."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from lapel_shared.console import terminal
from lapel_shared.errors import LapelError

Status = Literal["ok", "skipped", "warning", "failed"]
Outcome = tuple[Status, str]

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    detail: str


def tried(name: str, check: Callable[[], Outcome]) -> Finding:
    try:
        return Finding(name, *check())
    except LapelError as error:
        return Finding(name, "failed", str(error))


def print_findings(findings: Iterable[Finding]) -> None:
    """Each as it is found. Exits with an error if any check failed."""
    found = []
    for finding in findings:
        found.append(finding)
        if not terminal.wants_json():
            line = f"{finding.check:<11}{finding.status:<9}{finding.detail}"
            terminal.say(line, fg=_COLOURS.get(finding.status))
    well = all(finding.status != "failed" for finding in found)
    if terminal.wants_json():
        terminal.print_json({"ok": well, "checks": [asdict(finding) for finding in found]})
    if not well:
        raise SystemExit(1)
