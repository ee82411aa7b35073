"""What MQTT may ask of the agent."""

from lapel_edge.dialogue import asking
from lapel_edge.life import pause
from lapel_edge.wearable.camera_loop import CameraLoop
from lapel_edge.wearable.run_state import RunState


class Remote:
    def __init__(self, state: RunState, camera_loop: CameraLoop | None) -> None:
        self._state = state
        self._camera_loop = camera_loop

    def pause(self, minutes: float | None) -> None:
        with self._state.open_device() as device:
            pause.pause(device, minutes)

    def resume(self) -> None:
        with self._state.open_device() as device:
            pause.resume(device)

    def capture(self) -> None:
        if self._camera_loop:
            self._camera_loop.capture_this_moment()

    def ask(self, question: str) -> str | None:
        """The answer before the vault has filled it in, so that no value reaches the broker."""
        with self._state.open_device() as device:
            reply = asking.ask(device, question)
        return reply.answer and reply.guarded_turns[-1]
