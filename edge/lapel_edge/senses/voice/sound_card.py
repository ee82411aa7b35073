"""The programs that record and play: ALSA's on Linux, SoX elsewhere."""

import contextlib
import shutil
import subprocess
import sys

from lapel_shared.errors import LapelError

_ALSA = sys.platform == "linux"


def start_recording(device: str, rate: int) -> subprocess.Popen[bytes]:
    """A process whose output is 16-bit mono samples."""
    if _ALSA:
        return start(["arecord", *_alsa_options(device, rate)], "alsa-utils")
    return start(["sox", "-q", *_sox_device(device), *_sox_pipe(rate)], "sox")


def start_playing(device: str, rate: int) -> subprocess.Popen[bytes]:
    """A process that plays the 16-bit mono samples of its input, on that device or not at all."""
    if _ALSA:
        return start(["aplay", *_alsa_options(device, rate)], "alsa-utils")
    return start(["sox", "-q", *_sox_pipe(rate), *_sox_device(device)], "sox")


def how_to_list(program: str) -> str:
    return f"`{program} -L` lists" if _ALSA else "the system's sound settings list"


def start(command: list[str], package: str) -> subprocess.Popen[bytes]:
    if not shutil.which(command[0]):
        installer = "sudo apt" if _ALSA else "brew"
        raise LapelError(f"{command[0]} is not installed. Run: {installer} install {package}")
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with contextlib.suppress(BrokenPipeError):
            pipe.close()


def _alsa_options(device: str, rate: int) -> list[str]:
    return ["-q", f"--device={device}", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(rate)]


def _sox_device(device: str) -> list[str]:
    return ["-d"] if device == "default" else ["-t", "coreaudio", device]


def _sox_pipe(rate: int) -> list[str]:
    return ["-t", "s16", "-c", "1", "-r", str(rate), "-"]
