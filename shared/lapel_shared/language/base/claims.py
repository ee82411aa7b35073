"""What a statement claims, in whichever language it was made."""

import re
from dataclasses import dataclass

from lapel_shared.text.placeholders import without_ids


@dataclass(frozen=True)
class Subject:
    """Whom or what a claim is about."""

    name: str
    key: str  # what its slots start with
    branch: str = "People"
    unique: bool = True  # "my friend" may be someone else each time
    close: bool = False  # the wearer, or their family


WEARER = Subject("Me", "me", close=True)
ASPECTS = ("place", "time")  # a thing has a slot for each, beside the one for what it is


@dataclass(frozen=True)
class Claim:
    """A self-contained sentence about a subject."""

    subject: Subject
    sentence: str
    topic: str
    relation: str = ""  # "home", or "plays/cello" where many can hold; "" replaces nothing
    lasting: bool = False  # worth a line of core memory, if it is about the wearer
    denied: bool = False
    ends: str = ""  # its words for an earlier fact that it ends, which may have another slot

    @property
    def slot(self) -> str:
        return (
            f"{self.subject.key}/{self.relation}" if self.relation and self.subject.unique else ""
        )


def named(name: str, branch: str = "People") -> Subject:
    key = slug(name)
    # Nobody takes the wearer's slots by being called "Me".
    return Subject(name, f"{key}-named" if key == WEARER.key else key, branch)


def slug(words: str) -> str:
    """One spelling for the same words, with or without articles and capitals."""
    found = re.findall(r"\w[\w+#]*", without_ids(words).casefold())
    return "-".join([word for word in found if word not in ("a", "an", "the")] or found)
