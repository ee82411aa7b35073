"""What each manager may return. A manager is one of these schemas and a prompt of the same name."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from lapel_shared.memory import (
    Block,
    Body,
    Core,
    Episodic,
    Memory,
    MemoryType,
    Procedural,
    Resource,
    Semantic,
    VaultEntry,
)
from lapel_shared.system.clock import spell_time


class Operation(BaseModel):
    action: Literal["add", "merge", "supersede", "nothing"]
    target: str = Field(description='The label to merge into or supersede, else ""')
    evidence: list[str] = Field(description="Labels of everything that this rests on")

    @abstractmethod
    def body(self, sources: Sequence[Memory]) -> Body: ...


class CoreOperation(Operation):
    block: Block
    line: str
    topic: Literal["other", "name", "home", "employer", "job", "partner", "length", "language"]

    @property
    def slot(self) -> str:
        """Named as the rules name theirs, so that a newer line of either replaces the older."""
        subject = "assistant" if self.block == "persona" else "me"
        return "" if self.topic == "other" else f"{subject}/{self.topic}"

    def body(self, sources: Sequence[Memory]) -> Body:
        return Core(block=self.block, line=" ".join(self.line.split()))


class VaultOperation(Operation):
    entry_type: Literal[
        "email", "phone", "address", "card_number", "account_number", "id_number", "password",
        "pin", "code", "key",
    ]  # fmt: skip
    label: str = Field(description="What it is and whose, without the value")
    value: str = Field(description="Copied exactly from the capture")

    def body(self, sources: Sequence[Memory]) -> Body:
        contact = self.entry_type in ("email", "phone", "address")
        label = self.label.replace(self.value, "").strip() or self.entry_type
        return VaultEntry(
            entry_type=self.entry_type,
            caption=f"{label}, captured on {spell_time(sources[0].time)}",
            source="noticed by the cloud",
            sensitivity="medium" if contact else "high",
        )


class EpisodicOperation(Operation):
    summary: str
    details: str
    participants: list[str]
    place: str
    occurred_at: str = Field(description='Local ISO 8601 time if not that of capture, else ""')

    def body(self, sources: Sequence[Memory]) -> Body:
        first = min(source.time for source in sources)
        try:
            occurred = datetime.fromisoformat(self.occurred_at).replace(tzinfo=first.tzinfo)
        except ValueError:
            occurred = first
        return Episodic(
            event_type="episode",
            summary=self.summary,
            details=self.details,
            participants=tuple(self.participants),
            place=self.place,
            occurred_at=occurred,
        )


class SemanticOperation(Operation):
    name: str
    summary: str
    details: str
    path: list[str] = Field(description="Two to four folder names, broadest first")

    def body(self, sources: Sequence[Memory]) -> Body:
        return Semantic(
            name=self.name,
            summary=self.summary,
            details=self.details,
            source=sources[0].provenance,
            path=tuple(filter(None, map(str.strip, self.path)))[:4] or ("Other",),
        )


class ProceduralOperation(Operation):
    entry_type: Literal["workflow", "guide", "script", "routine"]
    goal: str
    steps: list[str]

    def body(self, sources: Sequence[Memory]) -> Body:
        return Procedural(entry_type=self.entry_type, goal=self.goal, steps=tuple(self.steps))


class ResourceOperation(Operation):
    title: str
    summary: str
    resource_type: str

    def body(self, sources: Sequence[Memory]) -> Body:
        # Copied by code: a model would charge for every word, and might change some.
        content = "\n\n".join(source.text for source in sources if source.type == "episodic")
        return Resource(
            title=self.title,
            summary=self.summary,
            resource_type=self.resource_type,
            content=content,
        )


Kind = TypeVar("Kind", bound=Operation)


class Operations(BaseModel, Generic[Kind]):
    operations: list[Kind]


MANAGERS: dict[MemoryType, type[Operation]] = {
    "core": CoreOperation,
    "vault": VaultOperation,
    "episodic": EpisodicOperation,
    "semantic": SemanticOperation,
    "procedural": ProceduralOperation,
    "resource": ResourceOperation,
}


class Scene(BaseModel):
    capture: str
    description: str


class Routing(BaseModel):
    scenes: list[Scene]
    managers: list[MemoryType]
