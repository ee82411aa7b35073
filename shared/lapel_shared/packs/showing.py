"""A pack as text for a person: all of it, so that nothing leaves unseen."""

from lapel_shared.packs.contents import Document, Episode, Fact, Item, Procedure
from lapel_shared.packs.file import Pack
from lapel_shared.text.display import count


def fingerprint(public_key: str) -> str:
    """The first 128 bits of a signing key, in groups to be read out."""
    return " ".join(public_key[start : start + 4] for start in range(0, 32, 4))


def preview(pack: Pack) -> str:
    contents = pack.contents
    author, persona = contents.author, contents.persona
    heading = _lines(
        f"{contents.title} (version {contents.version}, {contents.created})",
        f"By {author.name}, with the key {fingerprint(author.key)}",
        contents.description,
        f"Persona: {persona.name}\n{persona.manner}".strip() if persona else "",
        count(len(contents.memories), "memory", "memories"),
    )
    return "\n\n".join([heading, *map(_shown, contents.memories)])


def _shown(item: Item) -> str:
    match item:
        case Procedure():
            steps = (f"{number}. {step}" for number, step in enumerate(item.steps, 1))
            return _under(f"Procedure ({item.entry_type}): {item.goal}", *steps)
        case Fact():
            filed = f" (under {' / '.join(item.path)})" if item.path else ""
            return _under(f"Fact: {item.name}{filed}", item.summary, item.details)
        case Document():
            summary = item.summary and f"Summary: {item.summary}"
            return _under(f"Document ({item.resource_type}): {item.title}", summary, item.content)
        case Episode():
            speaker = item.speaker and f", {item.speaker}"
            return _under(f"Episode: {item.day}{speaker}", item.summary, item.details)


def _under(heading: str, *parts: str) -> str:
    return _lines(heading, *parts).replace("\n", "\n    ")


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))
