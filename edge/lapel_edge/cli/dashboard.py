"""Signing in to the cloud's dashboard."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal


@click.command()
def dashboard() -> None:
    """Print a link that signs a browser in to the paired cloud's dashboard.

    The link is the last line printed. It works once.
    """
    from lapel_edge.sync.dashboard import ask_for_link
    from lapel_shared.web.sessions import link_notice

    link = ask_for_link(open_device())
    terminal.report({"link": link}, link_notice(link))
