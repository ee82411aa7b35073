"""Timed unlocking, and asking to see a high value."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from lapel_edge.device import Device
from lapel_edge.device.passphrase import PassphraseError
from lapel_edge.ui.state import TheDevice, TheVisit, Visit
from lapel_shared.system.ids import ID_PATTERN
from lapel_shared.web.pages import redirect
from lapel_shared.web.site import limit_attempts

router = APIRouter()

_BRIEFLY = 5  # minutes


# Each of these redirects, even on failure, or reloading the page would send the passphrase again.
@router.post("/unlock")
def unlock(
    request: Request,
    device: TheDevice,
    visit: TheVisit,
    passphrase: Annotated[str, Form()] = "",
    minutes: Annotated[int, Form(ge=1, le=60)] = _BRIEFLY,
) -> Response:
    _unlock(request, device, visit, passphrase, minutes)
    return redirect(request, "/vault")


@router.post("/lock")
def lock(request: Request, device: TheDevice) -> Response:
    device.vault.seal.lock()
    return redirect(request, "/vault", "The vault is locked.")


@router.post("/reveal")
def reveal(
    request: Request,
    device: TheDevice,
    visit: TheVisit,
    entry: Annotated[str, Form(pattern=f"^{ID_PATTERN}$")],
    passphrase: Annotated[str, Form()] = "",
    turn: Annotated[int | None, Form(ge=1)] = None,
) -> Response:
    """On the entry's own page, or at that `turn` of the conversation."""
    if passphrase:
        _unlock(request, device, visit, passphrase, _BRIEFLY)
    if device.vault.seal.is_unlocked:
        visit.to_reveal = entry
    else:
        visit.problem = visit.problem or "The vault is locked. Type your passphrase."
    return redirect(request, f"/#turn-{turn}" if turn else f"/vault/{entry}")


def _unlock(request: Request, device: Device, visit: Visit, typed: str, minutes: int) -> None:
    limit_attempts(request.app.state.ui.guesses, "all browsers together")
    try:
        device.vault.unlock(minutes * 60, typed)
    except PassphraseError as error:
        wrong = device.vault.seal.exists
        visit.problem = "That is not the passphrase. Try again." if wrong else str(error)
