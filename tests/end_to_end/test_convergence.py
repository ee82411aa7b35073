"""Whatever happens to three devices and their cloud, they end up agreeing.

LAPEL_SYNC_RUNS asks for a longer search, and LAPEL_SYNC_SEED for another one.
"""

import os
import random
import shutil
import tempfile
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from lapel_cloud.agents import batches
from lapel_cloud.agents.update import plan_by_rules
from lapel_edge.device import outbox
from lapel_edge.intake.notes import correct, remember
from lapel_edge.manage.forgetting import forget
from lapel_edge.sync import exchange
from lapel_shared.memory import SYNCED_TYPES, Memory, Resource, Semantic, derive
from lapel_shared.system.ids import new_id
from tests.support.network import FAULTS, Network
from tests.support.world import NOON, fact, note, texts

RUNS = int(os.environ.get("LAPEL_SYNC_RUNS", "5"))
SEED = int(os.environ.get("LAPEL_SYNC_SEED", "0"))

SAYINGS = ("I live in Leeds", "I moved to Porto", "Mia plays cello", "The lake was calm")
devices, picks = st.integers(0, 2), st.integers(0, 7)
acts = st.sampled_from([None, "derive_again", "edit", "merge", "forget_derived", "forget"])


def wording(capture):
    """What a model would add: the same id each time, but never the same words."""
    return derive(Semantic(name="Me", summary=new_id()), [capture], maker="model", key="fact")


def fickle_plan(captures):
    plan = plan_by_rules(captures)
    plan.memories += map(wording, captures)
    return plan


def keep(device, *memories, role="change"):
    with device.db.writing():
        device.outbox.add(device.store.apply(memories), role)


def state_of(store):
    memories = {m.id: m for m in store.memories(SYNCED_TYPES, history=True)}
    stones = store.db.column("SELECT id FROM tombstones")
    return memories, set(stones), set(store.db.rows("SELECT * FROM bars"))


def agreed_state(network):
    network.settle()
    with network.cloud.replicas.open(network.user, embedded=False) as cache:
        state = state_of(cache)
    for device in network.devices:
        assert state_of(device.store) == state
        assert device.db.rows("SELECT * FROM outbox") == []
    return state


class Household(RuleBasedStateMachine):
    """A device is offline for as long as no step syncs it."""

    def __init__(self):
        super().__init__()
        self.patch = patch = pytest.MonkeyPatch()
        ids = SimpleNamespace(token_bytes=random.Random(SEED).randbytes)
        patch.setattr("lapel_shared.system.ids.secrets", ids)
        patch.setattr(batches, "plan_by_rules", fickle_plan)
        # Small, so that a few notes already cross every boundary.
        patch.setattr("lapel_cloud.ledger.log._PAGE_ENTRIES", 5)
        patch.setattr(outbox, "_BATCH_CHANGES", 4)
        patch.setattr(exchange, "_BATCHES_PER_PULL", 2)
        self.net = Network(Path(tempfile.mkdtemp()), patch)
        for _ in range(3):
            self.net.add_device()
        self.snapshots = [self.net.snapshot("first")]
        self.skews, self.minutes = [timedelta()] * 3, 0
        self.notes, self.forgotten = {}, set()
        self.buried = [set(), set(), set()]
        for who in range(3):  # so that there is something to disagree about from the first step
            self.note(who, SAYINGS[who])
        self.everyone_syncs()

    def pick(self, who, number, *, derived):
        held = self.net.devices[who].store.memories(SYNCED_TYPES, history=True)
        found = sorted((m for m in held if bool(m.sources) == derived), key=lambda m: m.id)
        return found[number % len(found)] if found else None

    @rule(who=devices, saying=st.sampled_from(SAYINGS))
    def note(self, who, saying):
        self.minutes += 1
        at = NOON + timedelta(minutes=self.minutes) + self.skews[who]
        memory = remember(self.net.devices[who], saying, at)
        self.notes[memory.id] = memory

    def edit(self, who, number):
        if old := self.pick(who, number, derived=False):
            new = old.edited(body=old.body.model_copy(update={"details": new_id()}))
            keep(self.net.devices[who], new)
            self.notes[new.id] = max(self.notes[new.id], new, key=lambda each: each.version)

    def derive_again(self, who, number):
        if source := self.pick(who, number, derived=False):
            body = Semantic(name="Me", summary=new_id())
            keep(self.net.devices[who], derive(body, [source], maker="rules", key="routine"))

    def merge(self, who, number):
        old, source = self.pick(who, number, derived=True), self.pick(who, who, derived=False)
        if old and source and source.id not in old.sources:
            keep(self.net.devices[who], old.edited(sources=(*old.sources, source.id)))

    def forget_derived(self, who, number):
        self.forget(who, number, derived=True)

    def forget(self, who, number, derived=False):
        if memory := self.pick(who, number, derived=derived):
            self.forgotten.update(each.id for each in forget(self.net.devices[who], [memory]))

    @initialize(number=picks, act=acts.filter(bool))
    def start_with_a_conflict(self, number, act):
        self.do_the_same_thing(number, act, {0, 1})

    @rule(number=picks, acts=st.tuples(acts, acts, acts))
    def change_the_same_memories(self, number, acts):
        for who, act in enumerate(acts):
            if act:
                getattr(self, act)(who, number)

    @rule(number=picks, act=acts.filter(bool), who=st.sets(devices, min_size=1))
    def do_the_same_thing(self, number, act, who):
        for each in sorted(who):
            getattr(self, act)(each, number)

    @rule(who=devices, faults=st.lists(st.sampled_from(FAULTS), max_size=5), wait=st.booleans())
    def sync(self, who, faults, wait):
        self.net.sync(self.net.devices[who], *faults, wait=wait)

    @rule()
    def everyone_syncs(self):
        for device in self.net.devices:
            self.net.sync(device, wait=True)

    @rule()
    def work(self):
        self.net.work()

    @rule()
    def old_requests_arrive(self):
        self.net.deliver_delayed()

    @rule(who=devices, days=st.sampled_from([-20_000, -1, 0, 1, 4000]))
    def restart_with_clock(self, who, days):
        device = self.net.devices[who]
        device.close()
        self.net.devices[who] = type(device)(device.home)
        self.skews[who] = timedelta(days=days)

    @rule()
    def restart_and_back_up_cloud(self):
        self.snapshots.append(self.net.snapshot(new_id()))

    @rule(number=picks, busy=st.none() | devices)
    def restore_cloud(self, number, busy):
        self.net.restore(self.snapshots[number % len(self.snapshots)])
        if busy is not None:  # it catches up past the others' cursors
            self.note(busy, SAYINGS[0])
            self.net.sync(self.net.devices[busy], wait=True)

    @precondition(lambda self: len(self.snapshots) > 1)  # rarely, since it is slow
    @rule()
    def empty_cloud(self):
        with self.net.stopped() as home:
            shutil.rmtree(home)
        self.net.delayed.clear()
        for device in self.net.devices:
            self.net.pair(device)
        self.snapshots = [self.net.snapshot(new_id())]

    @invariant()
    def nothing_comes_back(self):
        for device, buried in zip(self.net.devices, self.buried, strict=True):
            buried.update(device.db.column("SELECT id FROM tombstones"))
            assert device.store.get_many(buried) == []

    def teardown(self):
        try:
            memories, stones, bars = agreed_state(self.net)
            kept = {id_: each for id_, each in self.notes.items() if id_ not in self.forgotten}
            assert {id_: each for id_, each in memories.items() if each.is_source} == kept
            assert self.forgotten <= stones
            assert stones.isdisjoint(i for m in memories.values() for i in (m.id, *m.sources))
            for each in kept.values():  # the cloud has worked on every note
                assert wording(each).id in {*memories, *stones} or (each.id, "semantic") in bars
        finally:
            self.net.close()
            self.patch.undo()
            shutil.rmtree(self.net.folder)


def test_replicas_converge():
    search = settings(
        max_examples=RUNS,
        stateful_step_count=30,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(SEED)(Household), settings=search)


@pytest.fixture
def net(tmp_path, monkeypatch):
    network = Network(tmp_path, monkeypatch)
    network.add_device()
    network.add_device()
    yield network
    network.close()


def test_a_refill_survives_a_restored_cloud_that_has_its_batch_as_done(net):
    first, second = net.devices
    empty = net.snapshot("empty")
    source = remember(first, "The lake was calm")
    net.sync(first)
    net.work()
    done = net.snapshot("done")
    net.sync(second)
    keep(second, edit := source.edited())
    net.sync(second, wait=True)
    with first.db.writing():  # it takes the edit, and has yet to hear that its batch is done
        first.store.apply([edit])
        first.db.set_state("cursor", second.db.get_state("cursor"))
    net.restore(empty)
    net.sync(first, "none", "none", "lose request")
    net.restore(done)
    net.sync(first, wait=True)
    with net.cloud.ledger.open(net.user) as user_ledger:
        assert user_ledger.log.latest(source.id) == edit


def test_two_wordings_of_one_derivation_become_one(net):
    source = remember(net.devices[0], "The lake was calm")
    net.settle()
    for device in net.devices:
        keep(device, wording(source))
    assert wording(source).id in agreed_state(net)[0]


def test_what_falls_on_one_device_falls_everywhere(net):
    first, second = net.devices
    old, new = note("one"), note("two")
    keep(first, old, new, drawn := fact("both", old))
    net.settle()
    before = net.snapshot("before")
    keep(first, drawn.edited(sources=(old.id, new.id)))
    net.sync(first, wait=True)
    net.restore(before)
    forget(second, [new])
    net.sync(second, wait=True)
    assert drawn.id not in agreed_state(net)[0]


def test_tombstones_for_two_versions_bar_the_sources_of_both(net):
    first, second = net.devices
    old, new = note("one"), note("two")
    keep(first, old, new, drawn := fact("both", old))
    net.settle()
    keep(second, grown := drawn.edited(sources=(old.id, new.id)))
    forget(first, [drawn])
    forget(second, [grown])
    assert agreed_state(net)[2] == {(old.id, "semantic"), (new.id, "semantic")}


def test_a_forgotten_fact_does_not_return_in_words_the_model_had_ready(net, monkeypatch):
    monkeypatch.setattr(batches, "plan_by_rules", fickle_plan)
    device = net.devices[0]
    remember(device, "Mia plays cello")
    net.sync(device)
    net.work()
    forget(device, list(device.store.memories(["semantic"])))
    assert [each.type for each in agreed_state(net)[0].values()] == ["episodic"]


def test_a_correction_holds_although_its_clock_is_behind(net):
    first, second = net.devices
    remember(first, "Mia plays cello", NOON)
    net.settle()
    cited = list(second.store.memories(["semantic"]))
    correct(second, "It is the viola", "What does Mia play?", cited, NOON - timedelta(days=400))
    assert agreed_state(net)[0][cited[0].id].superseded_by


def test_a_batch_that_was_cut_short_keeps_all_its_captures(net):
    device = net.devices[0]
    notes = [remember(device, text) for text in ("The lake was calm", "The sea was rough")]
    net.sync(device, "cut short")
    net.sync(device)
    with net.cloud.ledger.open(net.user) as user_ledger:
        (batch,) = user_ledger.inbox.open_batches()
    assert batch.captures == tuple(each.id for each in notes)


def test_large_documents_travel_a_few_at_a_time(net, monkeypatch):
    monkeypatch.setattr(outbox, "_BATCH_BYTES", 100_000)
    monkeypatch.setattr("lapel_cloud.ledger.log._PAGE_BYTES", 100_000)
    body = Resource(title="Big", resource_type="text", content=f"x{' ' * 60_000}y")
    for _ in range(9):
        keep(net.devices[0], Memory(body=body, time=NOON, provenance="imported"))
    assert len(agreed_state(net)[0]) == 9
    assert max(max(call.sent, call.received) for call in net.calls) < 130_000


def test_a_long_backlog_resumes_and_its_requests_stay_small(net, monkeypatch):
    count, (first, second) = max(RUNS * 10, 200), net.devices
    monkeypatch.setattr(outbox, "BATCH_ITEMS", 1)
    monkeypatch.setattr(exchange, "_BATCHES_PER_PULL", 50)
    with first.db.writing():
        for number in range(count):
            keep(first, note(f"step {number}"), role="capture")
    assert net.sync(first, *["none"] * (count // 2), "lose reply") is None
    assert net.sync(first, wait=True).pending == 0
    pulls = [call for call in net.calls if call.kind == "pull"]
    assert len(net.calls) - len(pulls) == count + 1
    assert len(pulls) < count / 10
    assert max(call.sent for call in pulls) < 1000
    net.sync(second)
    assert len(texts(second.store, "episodic")) == count
