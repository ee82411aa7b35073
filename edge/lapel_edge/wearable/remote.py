"""What MQTT may ask of the agent."""

from lapel_edge import asking
from lapel_edge.wearable import pause
from lapel_edge.wearable.board import Board
from lapel_edge.wearable.eye import Eye


class Remote:
    def __init__(self, board: Board, eye: Eye | None) -> None:
        self._board = board
        self._eye = eye

    def pause(self, minutes: float | None) -> None:
        with self._board.open_device() as device:
            pause.pause(device, minutes)

    def resume(self) -> None:
        with self._board.open_device() as device:
            pause.resume(device)

    def capture(self) -> None:
        if self._eye:
            self._eye.capture_this_moment()

    def ask(self, question: str) -> str | None:
        """The answer before the vault has filled it in, so that no value reaches the broker."""
        with self._board.open_device() as device:
            reply = asking.ask(device, question)
        return reply.answer and reply.guarded_turns[-1]
