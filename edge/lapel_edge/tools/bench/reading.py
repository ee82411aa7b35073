"""How well photographed text is read and found again."""

import json
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.intake.files import add_files
from lapel_shared.system.progress import Progress


def bench_reading(data: Path, progress: Progress) -> dict[str, int]:
    receipts = json.loads((data / "labels" / "receipts.json").read_bytes())
    signs = json.loads((data / "labels" / "signs.json").read_bytes())
    shops = defaultdict(set)
    for name, label in receipts.items():
        shops[label["company"]].add(name)
    with tempfile.TemporaryDirectory() as home, Device(Path(home)) as device:
        add_files(device, [data / "receipts", data / "signs"], progress=progress)
        firsts = {shop: asking.search(device, shop, limit=1) for shop in shops}
        read = {memory.refs[0]: memory.text for memory in device.store.memories(["episodic"])}
    return {
        "shops": len(shops),
        "shops_found_first": sum(
            hit.memory.refs[0] in shops[shop] for shop, hits in firsts.items() for hit in hits
        ),
        "sign_words": sum(_words(" ".join(words)).total() for words in signs.values()),
        "sign_words_read": sum(
            (_words(" ".join(words)) & _words(read.get(name, "").partition("\n")[2])).total()
            for name, words in signs.items()
        ),
    }


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.casefold()))
