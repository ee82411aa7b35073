"""Core lines and vault entries that the cloud suggests. The device checks each for itself."""

from lapel_edge.device import Device
from lapel_shared.memory import SYNCED_TYPES, Core, Proposal, VaultEntry, least_trusted
from lapel_shared.scrubbing import scrubbed


def apply_proposal(device: Device, proposal: Proposal) -> None:
    store, memory, body = device.store, proposal.memory, proposal.memory.body
    sources = store.get_many(memory.sources)
    if not sources or len(sources) < len(memory.sources) or store.get(memory.id):
        return
    provenance = least_trusted(source.provenance for source in sources)
    memory = memory.model_copy(update={"provenance": provenance, "maker": "model"})
    if isinstance(body, Core) and provenance == "wearer" and not store.is_barred(memory):
        store.apply([memory])
    elif isinstance(body, VaultEntry):
        store.apply([memory.model_copy(update={"slot": "", "supersedes": ()})])
        if store.get(memory.id):
            device.vault.keep(memory.id, body.entry_type, body.sensitivity, proposal.value)
            # The cloud has scrubbed its copies, but has never seen core memory.
            for line in store.derived_from(memory.sources):
                if (clean := scrubbed(line, memory, proposal.value)) != line:
                    store.apply([clean.edited()] if line.type not in SYNCED_TYPES else [])
