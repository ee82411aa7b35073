"""Where the windows that must never be captured are, on an X11 desktop."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from lapel_edge.senses.cameras.camera import CameraError
from lapel_shared.errors import MissingExtra

_LOST = "The desktop's windows cannot be listed. Run Lapel inside the desktop, with DISPLAY set."


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class BarredWindows:
    """Those whose title or class holds one of `words`, in any case."""

    def __init__(self, words: Sequence[str]) -> None:
        # Under Wayland, X11 answers too, but knows only some of the windows.
        wayland = os.getenv("WAYLAND_DISPLAY") or os.getenv("XDG_SESSION_TYPE") == "wayland"
        if wayland or sys.platform in ("darwin", "win32"):
            raise CameraError(
                "Windows can be listed only on X11, so camera.never_capture cannot be honoured "
                "here. Log in with X11, or set it to [] to capture every window."
            )
        try:
            from Xlib import X, display, error
        except ImportError:
            raise CameraError(str(MissingExtra("Capturing the screen", "screen"))) from None
        self._x, self._errors = X, error
        self._words = [word.casefold() for word in words]
        try:
            self._display = display.Display()
        except (error.DisplayError, error.ConnectionClosedError, OSError):
            raise CameraError(_LOST) from None

    def areas(self) -> list[Area] | None:
        """What to black out, or None if a window went while they were being listed."""
        try:
            shown = list(self._shown(self._display.screen().root))
            barred = [window for window, _ in shown if self._is_barred(window)]
            # A menu, tooltip or dialog of theirs does not carry their title.
            popups = [window for window, is_popup in shown if barred and is_popup]
            return [_area(window) for window in barred + popups]
        except self._errors.XError:
            return None
        except (self._errors.ConnectionClosedError, OSError):
            raise CameraError(_LOST) from None

    def close(self) -> None:
        with suppress(self._errors.ConnectionClosedError, OSError):
            self._display.close()

    def _shown(self, parent: Any) -> Iterator[tuple[Any, bool]]:
        for window in parent.query_tree().children:
            state = window.get_attributes()
            if state.map_state == self._x.IsViewable and state.win_class == self._x.InputOutput:
                yield window, bool(state.override_redirect) or self._is_dialog(window)

    def _is_dialog(self, window: Any) -> bool:
        family = (window, *window.query_tree().children)
        return any(self._property(each, "WM_TRANSIENT_FOR") for each in family)

    def _is_barred(self, window: Any) -> bool:
        """A window manager wraps a window in frames of its own, so the name may be further in."""
        for name in ("_NET_WM_NAME", "WM_NAME", "WM_CLASS"):
            if isinstance(raw := self._property(window, name), bytes):
                label = f"{raw.decode(errors='replace')}\n{raw.decode('latin-1')}".casefold()
                if any(word in label for word in self._words):
                    return True
        return any(map(self._is_barred, window.query_tree().children))

    def _property(self, window: Any, name: str) -> object:
        found = window.get_full_property(self._display.get_atom(name), self._x.AnyPropertyType)
        return found and found.value


def _area(window: Any) -> Area:
    box = window.get_geometry()
    border = 2 * box.border_width
    return Area(box.x, box.y, box.x + box.width + border, box.y + box.height + border)
