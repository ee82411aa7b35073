"""Serving other programs."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared.errors import require_extra


@click.command()
def mcp() -> None:
    """Lend your memory to an assistant, over MCP.

    The assistant's own program runs this, and talks to it on standard input and output. It can
    search, ask, see a day and add notes, but gets no vault value, position or file name.

    \b
    {"mcpServers": {"lapel": {"command": "/full/path/to/lapel", "args": ["mcp"]}}}
    """
    require_extra("`lapel mcp`", "mcp", "mcp")
    from lapel_edge.mcp.assistant_view import AssistantView
    from lapel_edge.mcp.server import build_server

    build_server(AssistantView(open_device())).run("stdio")
