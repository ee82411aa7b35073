"""How the device is doing, and pausing it."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from lapel_edge.life import pause as pausing
from lapel_edge.manage import inventory
from lapel_edge.ui.state import TheDevice
from lapel_shared.web.pages import redirect, render

router = APIRouter()


@router.get("/device")
def status(request: Request, device: TheDevice) -> Response:
    held = inventory.status(device)
    hours = held["backup_age_hours"]
    return render(
        request,
        "device.html",
        held=held,
        state=pausing.recording_state(device, device.now()),
        until=held["paused"] and pausing.ends(device),
        today=device.now().date(),
        backed_up=hours is not None and datetime.now(UTC) - timedelta(hours=hours),
    )


@router.post("/pause")
def pause(
    request: Request, device: TheDevice, minutes: Annotated[int, Form(ge=0, le=525_600)] = 0
) -> Response:
    pausing.pause(device, minutes or None)
    return redirect(request, "/device")


@router.post("/resume")
def resume(request: Request, device: TheDevice) -> Response:
    pausing.resume(device)
    return redirect(request, "/device", "Resumed.")
