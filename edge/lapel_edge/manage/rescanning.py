"""Running today's guard over what is stored already.

Each memory is read outside any transaction and mended in one of its own, so the agent never waits
long, and an interruption loses nothing.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from lapel_edge.device import Device, evictions, guard_version
from lapel_edge.device.guard import Secret
from lapel_edge.device.passphrase import PassphraseError
from lapel_edge.device.vault.captions import vault_entry
from lapel_edge.intake import positions
from lapel_edge.intake.recorder import file_secrets, index_new_memories
from lapel_edge.intake.scrubbing import is_guess, replace, strike_out
from lapel_edge.life.places.track import Fix, add_track
from lapel_edge.life.upkeep import keep_up
from lapel_edge.sync import archive
from lapel_edge.sync.scrubbing import scrub_evicted
from lapel_shared.edits.scrubbing import Strike
from lapel_shared.edits.spellings import Spellings
from lapel_shared.errors import LapelError
from lapel_shared.memory import Episodic, Memory, Resource
from lapel_shared.rules import summarise
from lapel_shared.system.progress import Progress, silently
from lapel_shared.text.placeholders import placeholder

_BETWEEN_MARKS = 100  # memories, which an interrupted rescan may read again
_LINES_BEFORE = 2


@dataclass
class Rescan:
    scanned: int = 0
    changed: set[str] = field(default_factory=set)
    found: Counter[str] = field(default_factory=Counter)  # by kind
    sealed: int = 0  # values that could not be looked for, for want of the passphrase
    unreached: int = 0  # memories whose text is in a cloud that is out of reach


def is_due(device: Device) -> bool:
    return guard_version.is_behind(device.store) or bool(evictions.scrubs_owed(device.db))


def rescan(device: Device, *, dry_run: bool = False, progress: Progress = silently) -> Rescan:
    store, done = device.store, Rescan()
    _open_vault(device)
    _strike_known_values(device, done, dry_run, progress)
    start = 0 if dry_run else guard_version.reached(store)
    waiting = sorted(store.select().unless(type="vault").above(arrival=start).rows("arrival", "id"))
    with progress("Rescanning", len(waiting)) as advance:
        for arrival, memory_id in waiting:
            while not _rescan_one(device, memory_id, done, dry_run):
                pass  # it was edited meanwhile
            if not (dry_run or done.unreached or done.scanned % _BETWEEN_MARKS):
                guard_version.reach(store, arrival)
            advance(1)
    if not dry_run:
        if not done.unreached:
            scrub_evicted(device, progress)
            guard_version.finish(store)
        keep_up(device)
        index_new_memories(device, progress)
    return done


def _open_vault(device: Device) -> None:
    """The rest can be done without the passphrase, but a wrong one is an error."""
    if device.vault.seal.exists and not device.vault.seal.is_unlocked:
        with suppress(PassphraseError):
            device.passphrase.require()
        if device.passphrase.given:
            device.vault.check_access()


def _strike_known_values(device: Device, done: Rescan, dry_run: bool, progress: Progress) -> None:
    store, vault, seen = device.store, device.vault, set()
    entries = store.select(type="vault").ids()
    with progress("Known values", len(entries)) as advance:
        for entry in (each for entry_id in entries for each in store.get_many([entry_id])):
            advance(1)
            if (value := vault.peek(entry.id)) is None:
                done.sealed += vault.holds(entry.id)
            elif (value, entry.provenance) not in seen and not is_guess(store, entry):
                seen.add((value, entry.provenance))
                strike = Strike.of(entry, value)
                holders = _holders(device, strike)
                changed = holders if dry_run or not holders else strike_out(device, strike)
                done.changed.update(each.id for each in changed)


def _holders(device: Device, strike: Strike) -> list[Memory]:
    return [each for each in strike.candidates(device.store) if strike.from_memory(each) != each]


def _rescan_one(device: Device, memory_id: str, done: Rescan, dry_run: bool) -> bool:
    store = device.store
    memory = held = store.get(memory_id)
    if not memory:
        return True
    if memory.is_evicted:
        fetched = []
        if not done.unreached:  # one wait for the network is enough
            with suppress(LapelError):
                fetched = archive.fetch(device, [memory], keep=False)
        if not fetched:
            done.unreached += 1
            return True
        memory = fetched[0]
    secrets: list[Secret] = []
    clean, fixes = _screened(device, memory, secrets)
    if dry_run:
        for secret in secrets:
            entry = vault_entry(secret.entry_id, secret.finding, clean, None)
            done.changed.update(
                m.id for m in _holders(device, Strike.of(entry, secret.finding.value))
            )
    elif clean != memory:
        with device.db.writing():
            if store.get(memory_id) != held:
                return False
            done.changed.update(each.id for each in _mend(device, memory, clean, secrets))
            add_track(device, fixes)
    done.scanned += 1
    if clean != memory:
        done.changed.add(memory_id)
        done.found.update([each.finding.kind for each in secrets] + ["track"] * bool(fixes))
    return True


def _screened(device: Device, memory: Memory, secrets: list[Secret]) -> tuple[Memory, list[Fix]]:
    fixes: list[Fix] = []
    if isinstance(body := memory.body, Resource) and memory.is_source:
        content, fixes = positions.screen_document(device, body.content, secrets)
        if content != body.content:  # the summary may have cut a position in two
            body = body.model_copy(update={"content": content, "summary": summarise(content)})
            memory = memory.model_copy(update={"body": body})
    said = body.summary if isinstance(body, Episodic) else None
    previous = _said_before(device, memory)
    # The rules only copy their sources' words, which are judged there, in their context.
    found = () if memory.maker == "rules" else None

    def screen(text: str) -> str:
        before = previous if text == said else ""
        return text and device.guard.screen(text, secrets, previous=before, found=found)

    clean = positions.screen_memory(memory.rewritten(screen), secrets)
    return _without_chance_matches(device, clean, secrets), fixes


def _said_before(device: Device, memory: Memory) -> str:
    if isinstance(memory.body, Episodic) and memory.body.event_type == "correction":
        return memory.body.details
    reach = (memory.position - _LINES_BEFORE, memory.position - 1)
    lines = device.store.threads.lines(memory.thread, *reach) if memory.thread else []
    return "\n".join(each.text for each in device.store.get_many(lines))


def _without_chance_matches(device: Device, memory: Memory, secrets: list[Secret]) -> Memory:
    """That "sunshine" is now a password does not make it one in every older note."""
    vault = device.vault
    for secret in list(secrets):
        finding = secret.finding
        is_known = not finding.label and vault.digest_of(finding.value) in vault.known()
        if is_known and Spellings(finding.value).is_ordinary:
            secrets.remove(secret)
            mark, written = placeholder(finding.kind, secret.entry_id), secret.written
            memory = memory.rewritten(lambda text: text.replace(mark, written))  # noqa: B023
    return memory


def _mend(device: Device, memory: Memory, clean: Memory, secrets: list[Secret]) -> list[Memory]:
    store = device.store
    clean = replace(device, memory, clean)
    changed = file_secrets(device, clean, secrets)
    drawn = [each.id for each in store.derived_from([memory.id])]
    for secret in secrets:
        for entry in store.get_many([secret.entry_id]):
            # These were drawn from the value itself, however ordinary it is.
            changed += strike_out(device, Strike.of(entry, secret.written), drawn)
    return changed
