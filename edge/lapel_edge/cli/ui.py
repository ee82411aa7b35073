"""The device's own page."""

import sys
import threading
from typing import TYPE_CHECKING

import click

from lapel_edge.cli.common import open_device, typed_passphrase
from lapel_shared.console import terminal
from lapel_shared.errors import require_extra
from lapel_shared.text import display

if TYPE_CHECKING:
    from lapel_edge.ui.sessions import Link


@click.command()
@click.option("--host", default="127.0.0.1", help="0.0.0.0 serves the network, over TLS.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, help="[8765]")
@click.option("--link", is_flag=True, help="Only print a new link to the page that is running.")
@click.option("--sign-out-all", is_flag=True, help="Only end every session and unused link.")
def ui(host: str, port: int, link: bool, sign_out_all: bool) -> None:
    """Serve this device's own page: ask, use the vault, edit core memory, pause and pair.

    It prints a link that signs in one browser.

    \b
    lapel ui
    lapel ui --host 0.0.0.0    # for your phone
    lapel ui --link
    """
    from lapel_edge.ui.sessions import DeviceSessions

    if link and sign_out_all:
        raise click.UsageError("Give either --link or --sign-out-all.")
    if link:
        _announce(DeviceSessions(open_device().db).new_link())
    elif sign_out_all:
        ended = DeviceSessions(open_device().db).end_all()
        terminal.report({"ended": ended}, f"Ended {display.count(ended, 'session')}.")
    else:
        require_extra("The device's page", "ui", "fastapi", "jinja2", "python_multipart", "uvicorn")
        from lapel_edge.ui.app import serving

        with serving(typed_passphrase(), host, port) as sessions:
            _announce(sessions.new_link(), "\nCtrl-C stops. `lapel ui --link` prints another link.")
            _wait_until_stopped()


def _announce(link: "Link", afterword: str = "") -> None:
    from lapel_shared.web.sessions import link_notice

    text = link_notice(link.link)
    if link.fingerprint and not terminal.wants_json():
        from lapel_shared.formats import qr

        colours = {"fg": "bright_white", "bg": "black"} if sys.stdout.isatty() else {}
        for row in qr.as_text(link.link).splitlines():
            terminal.say(row, **colours)
        text += (
            "\nIf the browser warns of the certificate, go on only if its SHA-256 fingerprint is"
            f"\n{link.fingerprint}"
        )
    terminal.report(link._asdict(), text + afterword)


def _wait_until_stopped() -> None:
    with terminal.set_when_stopped(threading.Event()) as stopping:
        stopping.wait()
