import pytest

from lapel_edge.journal import writes
from lapel_shared.memory import Tombstone
from tests.support.world import note


def queued(device):
    device.outbox.close_batches()
    batches = device.outbox.batches(sent=False)
    return [(i.change.id, i.capture) for batch in batches for i in device.outbox.items_in(batch)]


def test_one_call_is_one_pending_item_and_a_repeat_is_none(device):
    first, rider, second = note("The tide is out"), note("It is low"), note("The kettle is new")
    writes.capture(device, [first, rider])
    assert writes.change(device, [second]) == [second]
    assert writes.change(device, [second]) == []
    assert device.outbox.pending() == 2
    assert queued(device) == [(first.id, True), (rider.id, False), (second.id, False)]


def test_a_local_change_waits_until_it_is_queued(device):
    applied = writes.apply_local(device, [kept := note("The tide is out")])
    assert (device.store.get(kept.id), queued(device)) == (kept, [])
    writes.queue(device, applied)
    assert queued(device) == [(kept.id, False)]


def test_a_change_that_cannot_be_queued_is_not_stored(device, monkeypatch):
    def fail(*_, **__):
        raise OSError("the disk is full")

    writes.change(device, [kept := note("The tide is out")])
    monkeypatch.setattr(device.outbox, "add", fail)
    with pytest.raises(OSError, match="full"):
        writes.change(device, [Tombstone(id=kept.id)])
    assert device.store.get(kept.id) == kept
