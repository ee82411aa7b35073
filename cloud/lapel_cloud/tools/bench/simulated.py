"""A simulated device: it speaks the real protocol, and checks all that it is given back."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeVar

import grpc

from lapel_proto.v1 import sync_pb2 as pb
from lapel_proto.v1.sync_pb2_grpc import SyncStub
from lapel_shared.errors import LapelError
from lapel_shared.formats import wire
from lapel_shared.formats.invite import SERVER_NAME
from lapel_shared.memory import WEARER, Episodic, Memory, Proposal
from lapel_shared.system.ids import new_id

T = TypeVar("T")

_SPEECH_LINES, _SIGHTS, _PICTURES, _PICTURE_BYTES = 12, 7, 2, 60_000
_REPEATED = 0.05  # of batches, as if the acknowledgement had been lost
_CALL_SECONDS, _TRIES = 300, 4  # as patient as a real device, so that overload shows as delay
_WORDS = "we should move the review to after lunch and ask about that invoice for new garden shed"
_THINGS = ("keys", "glasses", "gloves", "tickets", "headphones")
_PLACES = ("drawer", "car", "kitchen", "hall", "blue bag")


class SimulatedDevice:
    def __init__(self, number: int, addresses: Sequence[str], certificate: bytes) -> None:
        self._random = random.Random(number)
        self._addresses = addresses
        self._trust = grpc.ssl_channel_credentials(certificate)
        self._token = ""
        self._cursor = pb.Cursor()
        self._settled: list[str] = []
        self.node = number % len(addresses)
        self.pushing = threading.Event()
        self.sent: dict[str, Memory] = {}
        self.batches: list[str] = []
        self.unfinished: set[str] = set()
        self.pulled: list[Memory] = []
        self.proposed: list[Memory] = []
        self.push_seconds: list[float] = []
        self.pull_seconds: list[float] = []
        self.sent_bytes = self.failovers = self.repeats = 0

    def pair(self, secret: str) -> None:
        request = pb.PairRequest(secret=secret, device_name="simulated")
        self._token = self._connected(lambda stub: stub.Pair(request, timeout=_CALL_SECONDS)).token

    def sync_a_batch(self) -> None:
        """Connect, push and pull, as a device does. A push's time includes any failing over."""
        requests, started = self._next_batch(), time.monotonic()
        repeats = int(self._random.random() < _REPEATED)
        self.repeats += repeats

        def exchange(stub: SyncStub) -> tuple[float, float]:
            self.pushing.set()
            for _ in range(1 + repeats):
                stub.Push(iter(requests), timeout=_CALL_SECONDS, metadata=self._credentials())
            self.pushing.clear()
            pushed = time.monotonic()
            self._pull(stub)
            return pushed - started, time.monotonic() - pushed

        push, pull = self._connected(exchange)
        self.push_seconds.append(push)
        self.pull_seconds.append(pull)

    def catch_up(self) -> None:
        self._connected(self._pull)

    def faults(self) -> Counter[str]:
        """Judged by what was pulled along the way, and by all that a new device would pull."""
        along_the_way, self.pulled, self._cursor = self.pulled, [], pb.Cursor()
        self.catch_up()
        return judge(self.sent, [along_the_way, self.pulled], self.proposed)

    def _connected(self, call: Callable[[SyncStub], T]) -> T:
        options = [
            ("grpc.ssl_target_name_override", SERVER_NAME),
            ("grpc.enable_http_proxy", 0),
            ("grpc.use_local_subchannel_pool", 1),  # a connection and a handshake of its own
        ]
        for _ in range(_TRIES):
            with grpc.secure_channel(self._addresses[self.node], self._trust, options) as channel:
                try:
                    return call(SyncStub(channel))
                except grpc.RpcError as error:
                    failure = f"{error.code().name}: {error.details()}"
            self.node = (self.node + 1) % len(self._addresses)
            self.failovers += 1
        raise LapelError(f"Neither node would serve a device. {failure}")

    def _credentials(self) -> tuple[tuple[str, str]]:
        return (("authorization", f"Bearer {self._token}"),)

    def _pull(self, stub: SyncStub) -> None:
        more = True
        while more:
            request = pb.PullRequest(
                cursor=self._cursor,
                waiting_batches=self.unfinished,
                settled_proposals=self._settled,
            )
            *pieces, last = stub.Pull(request, timeout=_CALL_SECONDS, metadata=self._credentials())
            unpacker, summary = wire.Unpacker(), last.summary
            changes = (unpacker.feed(piece.change) for piece in pieces)
            self.pulled += [each for each in changes if isinstance(each, Memory)]
            proposed = [Proposal.model_validate_json(each).memory for each in summary.proposals]
            self.proposed += proposed
            self._settled = [memory.id for memory in proposed]
            done = pb.BatchState.DONE
            self.unfinished -= {each.batch_id for each in summary.batches if each.stage == done}
            self._cursor, more = summary.cursor, summary.more

    def _next_batch(self) -> list[pb.PushRequest]:
        batch, requests = new_id(), []
        for memory, picture in self._captures(batch):
            self.sent[memory.id] = memory
            (piece,) = wire.pack(memory)
            requests.append(pb.PushRequest(change=piece, capture=True, picture=picture))
        self.batches.append(batch)
        self.unfinished.add(batch)
        self.sent_bytes += sum(request.ByteSize() for request in requests)
        return [pb.PushRequest(batch_id=batch, following=len(requests)), *requests]

    def _captures(self, thread: str) -> Iterator[tuple[Memory, bytes]]:
        """A busy minute: talk, frames with text, and a note that the rules draw a fact from."""
        chance, now = self._random, datetime.now(UTC)

        def words(count: int) -> str:
            return " ".join(chance.choices(_WORDS.split(), k=count)).capitalize() + "."

        for line in range(_SPEECH_LINES):
            body = Episodic(event_type="speech", summary=words(14), actor=f"Speaker {line % 2}")
            said = Memory(body=body, time=now, provenance="overheard", thread=thread, position=line)
            yield said, b""
        for frame in range(_SIGHTS):
            body = Episodic(event_type="sight", summary=words(25))
            picture = chance.randbytes(_PICTURE_BYTES if frame < _PICTURES else 0)
            yield Memory(body=body, time=now, provenance="seen"), picture
        note = f"My {chance.choice(_THINGS)} are in the {chance.choice(_PLACES)}."
        body = Episodic(event_type="note", summary=note, actor=WEARER)
        yield Memory(body=body, time=now, provenance="wearer"), b""


def judge(
    sent: dict[str, Memory], readings: Sequence[Sequence[Memory]], proposed: Sequence[Memory]
) -> Counter[str]:
    """Each reading must hold every memory sent, once and unchanged, and nobody else's."""
    lost, doubled, crossed = set[str](), set[str](), set[str]()
    for reading in readings:
        lost |= sent.keys() - {each.id for each in reading if sent.get(each.id) == each}
        seen = Counter((each.id, each.version) for each in reading)
        doubled |= {memory_id for (memory_id, _), times in seen.items() if times > 1}
        own = sent.keys() | {each.id for each in reading if each.sources}
        crossed |= {e.id for e in (*reading, *proposed) if not own.issuperset(e.sources or [e.id])}
    return Counter(lost=len(lost), doubled=len(doubled), crossed=len(crossed))
