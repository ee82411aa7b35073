"""The local models."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.text.display import count

_SHOWN = ("role", "source", "revision", "megabytes", "licence", "extra")


@click.group(cls=terminal.Commands, invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List or fetch the local models, or change the one that search uses."""
    if context.invoked_subcommand:
        return
    from lapel_edge.tools.models import answering, models_used
    from lapel_shared.models import background, hub, registry

    device = open_device()
    name, pending = device.store.vectors.encoder.name, device.store.vectors.pending()
    folder, used = hub.model_folder(name), models_used(device)
    listed = [
        {field: getattr(each, field) for field in _SHOWN}
        | {"used": each in used, "present": bool(hub.find(each))}
        | {"downloaded": background.downloaded(each)}
        for each in dict.fromkeys([*registry.MODELS, *used])
    ]
    left = f"\n{count(pending, 'passage')} to embed: run `lapel models use {name}`."
    told = {"model": name, "folder": str(folder), "unindexed": pending, "models": listed}
    answers = answering(device)
    terminal.report(
        told | {"answers": answers},
        f"{name}, in {folder}{left if pending else ''}\n",
    )
    if not terminal.wants_json():
        columns = ["role", "megabytes", "licence", "used", "present", "source"]
        for row in (row for row in listed if row["downloaded"] is not None):
            row["present"] = f"{row['downloaded']:.0%}"
        terminal.print_table(columns, ([_cell(row[each]) for each in columns] for row in listed))
        terminal.say(f"\n{answers}")


def _cell(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value or "unknown"


@models.command()
def fetch() -> None:
    """Download now every model that this device will use, so that it can work offline."""
    from lapel_edge.tools.models import fetch_showing, models_used
    from lapel_shared.models import hub

    absent = [model for model in models_used(open_device()) if not hub.find(model)]
    for model in sorted(absent, key=lambda each: each.megabytes or 0):  # most, on a small disk
        fetch_showing(model, terminal.progress_bar)
    terminal.report(
        {"fetched": [model.source for model in absent]},
        f"Fetched {count(len(absent), 'model')}. All that this device uses are here.",
    )


@models.command()
@click.argument("name")
def use(name: str) -> None:
    """Switch to a sentence-transformers model, or back to "default".

    The model is exported to int8 ONNX (which needs the export extra) and checked against the
    original, and every memory is embedded again. If that is interrupted, run this again.

    \b
    lapel models use paraphrase-multilingual-MiniLM-L12-v2
    """
    from lapel_edge.intake.recorder import index_new_memories
    from lapel_shared.embedding.choice import prepare_model

    device = open_device()
    ready = prepare_model(name)
    device.store.vectors.use(ready.name)
    pending = device.store.vectors.pending()
    index_new_memories(device, terminal.progress_bar)
    checked = f" Its int8 vectors match the original's to {ready.agreement or 0:.3f}."
    terminal.report(
        {"model": ready.name, "agreement": ready.agreement, "embedded": pending},
        f"Using {ready.name}; {count(pending, 'passage')} embedded."
        + (checked if ready.agreement else ""),
    )
