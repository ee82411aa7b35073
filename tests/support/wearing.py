import threading
from contextlib import contextmanager

from lapel_edge.device import Device
from lapel_edge.wearable.agent import Agent


def configure(home, **sections):
    """Write settings. With no camera, button or speaker unless a section brings its own."""
    quiet = {"camera": 'kind = "none"', "button": 'kind = "none"', "voice": 'engine = "none"'}
    home.mkdir(exist_ok=True)
    text = "".join(f"[{name}]\n{lines}\n" for name, lines in (quiet | sections).items())
    (home / "settings.toml").write_text(text)


@contextmanager
def running(**options):
    with Device() as device:
        agent, ready = Agent(device, **options), threading.Event()
        thread = threading.Thread(target=agent.run, args=[ready.set])
        thread.start()
        try:
            assert ready.wait(30)
            yield agent
        finally:
            agent.state.stopping.set()
            thread.join()
