"""Running today's guard over what is stored already."""

import click

from lapel_edge.cli.common import open_device, print_memories
from lapel_shared.console import terminal
from lapel_shared.text.display import count

_MOST_SHOWN = 20


@click.command()
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
def rescan(dry_run: bool) -> None:
    """Find the secrets and coordinates that an earlier Lapel missed.

    They move to the vault, and the cloud and other devices lose them at the next sync. If it is
    interrupted, running it again finishes it.
    """
    from lapel_edge.device.pairing import load_pairing
    from lapel_edge.manage import rescanning

    device = open_device()
    done = rescanning.rescan(device, dry_run=dry_run, progress=terminal.progress_bar)
    changed = sorted(done.changed)
    kinds = ", ".join(f"{kind.replace('_', ' ')}: {n:,}" for kind, n in done.found.most_common())
    lines = [
        f"Read {count(done.scanned, 'memory', 'memories')}, and "
        f"{'would change' if dry_run else 'changed'} {len(changed):,}.",
        kinds and f"Found {kinds}.",
        changed and not dry_run and load_pairing(device.db) and _SYNC,
        done.sealed and f"{count(done.sealed, 'sealed value')} went unchecked. {_PASSPHRASE}",
        done.unreached and f"{count(done.unreached, 'evicted text')} went unread. {_CLOUD}",
    ]
    if changed and not terminal.wants_json():
        print_memories(device.store.get_many(changed[:_MOST_SHOWN]))
    terminal.report(
        vars(done) | {"changed": changed, "found": dict(done.found), "dry_run": dry_run},
        " ".join(str(line) for line in lines if line),
    )


_SYNC = "Run `lapel sync` to scrub the cloud's copies."
_PASSPHRASE = "Run it again in a terminal, or with LAPEL_PASSPHRASE."
_CLOUD = "Run it again when the cloud is in reach."
