"""Where published packs are kept."""

from typing import TYPE_CHECKING

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal

if TYPE_CHECKING:
    from lapel_edge.sharing.packs.storage.store import Store


@click.group(cls=terminal.Commands, invoke_without_command=True)
@click.pass_context
def stores(context: click.Context) -> None:
    """List, add or remove the stores that keep your published packs, encrypted.

    \b
    lapel pack stores add /srv/www/packs --public https://example.org/packs
    lapel pack stores add https://ada:PASSWORD@dav.example.org/packs
    lapel pack stores add s3://bucket/packs --endpoint https://s3.example.org
    """
    if context.invoked_subcommand:
        return
    from lapel_edge.sharing.packs.storage import chosen

    found = chosen.listed(open_device())
    terminal.report_table(
        [_described(each) for each in found],
        ["store", "read at"],
        ([each.name, each.mirror] for each in found),
        empty="No stores yet. Add one with `lapel pack stores add URL`.",
    )


@stores.command()
@click.argument("url")
@click.option("--public", metavar="URL", default="", help="Where others read it, if elsewhere.")
@click.option("--endpoint", metavar="URL", default="", help="The S3 server, if not Amazon's.")
def add(url: str, public: str, endpoint: str) -> None:
    """Add a folder, a web server that takes PUT, or an S3 bucket, once a probe proves it."""
    from lapel_edge.sharing.packs.storage import chosen
    from lapel_edge.sharing.packs.storage.store import Store

    store = Store.from_typed(url, public, endpoint)
    warnings = chosen.add(open_device(), store)
    terminal.report(_described(store), f"Added {store.name}. Others read it at {store.mirror}.")
    if store.mirror.startswith("file:"):
        warnings.append("Only those with this folder can read it. If it is served, give --public.")
    terminal.warn(*warnings)


@stores.command()
@click.argument("url")
def remove(url: str) -> None:
    """Stop using a store. The packs that it holds stay there."""
    from lapel_edge.sharing.packs.storage import chosen

    names = [each.name for each in chosen.remove(open_device(), url)]
    terminal.report({"removed": names}, f"Removed {', '.join(names)}. Its packs stay there.")


def _described(store: "Store") -> dict[str, str | None]:
    return {"url": store.name, "mirror": store.mirror, "endpoint": store.endpoint or None}
