"""The embedding model."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.text.display import count


@click.group(cls=terminal.Commands, invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """Show or change the model that finds memories by meaning."""
    if context.invoked_subcommand:
        return
    from lapel_shared.models.hub import model_folder

    vectors = open_device().store.vectors
    name, pending = vectors.encoder.name, vectors.pending()
    left = f"\n{count(pending, 'passage')} to embed: run `lapel models use {name}`."
    terminal.report(
        {"model": name, "folder": str(model_folder(name)), "unindexed": pending},
        f"{name}, in {model_folder(name)}{left if pending else ''}",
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


COMMANDS = [models]
