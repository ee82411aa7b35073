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
from lapel_edge.device.vault.vault import essence
from lapel_edge.intake import positions
from lapel_edge.intake.recorder import index_new_memories, keep_secrets
from lapel_edge.intake.scrubbing import is_guess, owe_evicted, replace, strike_out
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
    store, run = device.store, _Run(device, dry_run)
    done = run.done
    _open_vault(device)
    start = 0 if dry_run else guard_version.reached(store)
    waiting = sorted(store.select().unless(type="vault").above(arrival=start).rows("arrival", "id"))
    try:
        with progress("Rescanning", len(waiting)) as advance:
            for arrival, memory_id in waiting:
                while not run.read(memory_id):
                    pass  # it was edited meanwhile
                if not (dry_run or done.unreached or done.scanned % _BETWEEN_MARKS):
                    guard_version.reach(store, arrival)
                advance(1)
    except KeyboardInterrupt:
        run.strike_values([], progress)  # once sealed, the next run may not be able to read them
        raise
    # Last, so that each memory was judged in its own words, and has an entry with its own label.
    run.strike_values(store.select(type="vault").ids(), progress)
    if not dry_run:
        if not done.unreached:
            scrub_evicted(device, progress)
            guard_version.finish(store)
        keep_up(device)
        index_new_memories(device, progress)
    return done


class _Run:
    def __init__(self, device: Device, dry_run: bool) -> None:
        self._device, self._store, self._dry_run = device, device.store, dry_run
        self._found: list[tuple[Memory, str]] = []  # entries, with their values
        self._values: set[str] = set()
        self.done = Rescan()

    def read(self, memory_id: str) -> bool:
        """False if it must be read again."""
        device, done = self._device, self.done
        held = self._store.get(memory_id)
        if not held or not (memory := self._whole(held)):
            return True
        secrets: list[Secret] = []
        clean, fixes = _screened(device, memory, secrets)
        if clean != memory:
            entries = [vault_entry(each.entry_id, each.finding, clean, None) for each in secrets]
            if not self._dry_run:
                with device.db.writing():
                    if self._store.get(memory_id) != held:
                        return False
                    self._mend(replace(device, memory, clean), secrets)
                    add_track(device, fixes)
            done.changed.add(memory_id)
            done.found.update(["track"] * bool(fixes))
            for entry, secret in zip(entries, secrets, strict=True):
                self._found.append((entry, value := secret.finding.value))
                done.found.update([secret.finding.kind] * (essence(value) not in self._values))
                self._values.add(essence(value))
        done.scanned += 1
        return True

    def strike_values(self, entry_ids: list[str], progress: Progress) -> None:
        """Those just found, and those of these entries, from wherever else they stand."""
        device, store, done = self._device, self._store, self.done
        wanted = list(self._found)
        for entry in store.get_many(set(entry_ids) - {entry.id for entry, _ in wanted}):
            if (value := device.vault.peek(entry.id)) is None:
                done.sealed += device.vault.holds(entry.id)
            else:
                wanted.append((entry, value))
        strikes = {
            (value, entry.provenance): Strike.of(entry, value)
            for entry, value in wanted
            if not is_guess(store, entry)
        }
        with progress("Scrubbing", len(strikes)) as advance:
            for strike in strikes.values():
                held = [m for m in strike.candidates(store) if strike.from_memory(m) != m]
                changed = strike_out(device, strike) if held and not self._dry_run else held
                done.changed.update(each.id for each in changed)
                advance(1)

    def _whole(self, memory: Memory) -> Memory | None:
        if not memory.is_evicted:
            return memory
        if not self.done.unreached:  # one wait for the network is enough
            with suppress(LapelError):
                for fetched in archive.fetch(self._device, [memory], keep=False):
                    return fetched
        self.done.unreached += 1
        return None

    def _mend(self, memory: Memory, secrets: list[Secret]) -> None:
        device = self._device
        for entry, secret in zip(keep_secrets(device, memory, secrets), secrets, strict=True):
            strike = Strike.of(entry, secret.written)
            drawn = strike_out(device, strike, [memory.id], elsewhere=False)
            self.done.changed.update(each.id for each in drawn)
            owe_evicted(device, entry, secret.finding.value)


def _open_vault(device: Device) -> None:
    """The rest can be done without the passphrase, but a wrong one is an error."""
    if device.vault.seal.exists and not device.vault.seal.is_unlocked:
        with suppress(PassphraseError):
            device.passphrase.require()
        if device.passphrase.given:
            device.vault.check_access()


def _screened(device: Device, memory: Memory, secrets: list[Secret]) -> tuple[Memory, list[Fix]]:
    fixes: list[Fix] = []
    if isinstance(body := memory.body, Resource) and memory.is_source:
        content, fixes = positions.screen_document(device, body.content, secrets, memory.cleared)
        if content != body.content:  # the summary may have cut a position in two
            body = body.model_copy(update={"content": content, "summary": summarise(content)})
            memory = memory.model_copy(update={"body": body})
    said = body.summary if isinstance(body, Episodic) else None
    previous = _said_before(device, memory)
    # The rules only copy their sources' words, which are judged there, in their context.
    found = () if memory.maker == "rules" else None

    def screen(text: str) -> str:
        before = previous if text == said else ""
        return text and device.guard.screen(
            text, secrets, previous=before, found=found, cleared=memory.cleared
        )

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
