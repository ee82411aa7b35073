"""A real X server of the test's own, with windows that show text."""

import os
import subprocess
from contextlib import contextmanager

from PIL import Image, ImageDraw, ImageFont
from Xlib import X, display

from tests.support.programs import need


@contextmanager
def desktop(monkeypatch):
    reading, writing = os.pipe()
    command = [need("Xvfb"), "-displayfd", str(writing), "-screen", "0", "800x600x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writing)
            with os.fdopen(reading) as announced:
                monkeypatch.setenv("DISPLAY", f":{int(announced.readline())}")
            monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
            monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
            yield Desktop(server)
        finally:
            server.terminate()


class Desktop:
    def __init__(self, server):
        self.server = server
        self.x = display.Display()

    def window(self, title, box=(0, 0, 800, 600), *, kind="Editor", popup=False):
        """A white window, inside a nameless frame as a window manager would put it."""
        screen = self.x.screen()
        look = {"background_pixel": screen.white_pixel}
        frame = screen.root.create_window(
            *box, 0, X.CopyFromParent, override_redirect=popup, **look
        )
        window = frame.create_window(0, 0, *box[2:], 0, X.CopyFromParent, **look)
        name, utf8 = self.x.get_atom("_NET_WM_NAME"), self.x.get_atom("UTF8_STRING")
        window.change_property(name, utf8, 8, title.encode())
        window.set_wm_class(kind.lower(), kind)
        window.map()
        frame.map()
        self.x.sync()
        return window

    def write(self, window, text, size=16):
        box = window.get_geometry()
        page = Image.new("RGB", (box.width, box.height), "white")
        font = ImageFont.load_default(size)
        ImageDraw.Draw(page).multiline_text((16, 12), text, "black", font, spacing=size // 2)
        window.put_pil_image(window.create_gc(), 0, 0, page)
        self.x.sync()
