"""Replacing each personal name with "Person 1", "Person 2" and so on."""

import re
from collections.abc import Iterable, Iterator

from lapel_shared import language
from lapel_shared.language.en.names import ALSO_WORDS, PARTICLES, TITLES
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.memory import WEARER, Episodic, Memory, Semantic, VaultEntry
from lapel_shared.packs import capitalised_names
from lapel_shared.packs.capitalised_names import LETTER, is_everyday, is_namesake
from lapel_shared.store import Store
from lapel_shared.text.terms import fold, is_unspaced

_PART = re.compile(rf"(?:[OD]['’])?{LETTER}{{2,}}")
_OPENING = re.compile(r"(?:^|[.!?\n])\W*$")


def names_in(text: str) -> list[str]:
    finders = (capitalised_names.names_in, *language.every("names.names_in"))
    return [name for find in finders for name in find(text)]


def known_names(store: Store) -> set[str]:
    """Speakers, contacts, those whom facts are about, and the wearer."""
    names = store.threads.speakers()
    for memory in store.memories(["semantic", "vault", "core"], history=True):
        body = memory.body
        if isinstance(body, VaultEntry):
            names.update(_if_a_name(body.owner))
        elif isinstance(body, Semantic) and body.path[:1] == ("People",):
            names.update(_if_a_name(body.name))
        if memory.type == "core" or memory.slot.endswith("/name"):
            names.update(names_in(memory.text))
    return names - {"", WEARER}


def people_in(memories: Iterable[Memory]) -> set[str]:
    bodies = [memory.body for memory in memories if isinstance(memory.body, Episodic)]
    return {name for body in bodies for name in (body.actor, *body.participants)} - {"", WEARER}


def _if_a_name(subject: str) -> list[str]:
    """A subject may as well be "my dentist" or a firm."""
    if is_unspaced(subject) or language.pattern("names.RELATIVE").match(subject):
        return names_in(subject)
    return [subject] if subject != "Me" and subject[:1].isupper() else []


class Pseudonyms:
    """Numbers people as they first appear. All the forms of one name get one number.

    Names that are `hidden` are replaced wherever they stand. The others are left where they are
    an everyday word ("we will") or part of the name of a thing ("Adam optimizer").
    Those that are `kept` were only taken for names.
    """

    def __init__(
        self, names: Iterable[str], hidden: Iterable[str] = (), kept: Iterable[str] = ()
    ) -> None:
        spared = set(map(_key, kept))
        names = [name for name in names if _key(name) not in spared]
        hidden = [name for name in hidden if name.strip()]
        self._hidden = {_key(form) for name in hidden for form in (name, *_parts(name))}
        self._people: dict[str, str] = {}
        self._numbers: dict[str, int] = {}
        # The longest first, so that "Mara" is taken for the "Mara Lind" who is known.
        for name in sorted({*names, *hidden}, key=lambda each: (-len(each), each)):
            if len(key := _key(name)) > 1 or key in self._hidden:
                person = self._people.setdefault(key, key)
                for part in _parts(name):
                    self._people.setdefault(_key(part), person)
        self._nicknames = {
            short: person
            for key, person in self._people.items()
            for short in _shortenings(key)
            if short not in self._people and person.startswith(key)
        }
        self._people |= self._nicknames
        forms = sorted(self._people, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern, forms)) or "(?!)")

    def __call__(self, text: str) -> str:
        pieces, done = [], 0
        for found in self._pattern.finditer(_folded(text)):
            start, end = found.span()
            key = _key(found[0])
            if key in self._people and self._counts(key, text, start, end):
                number = self._numbers.setdefault(self._people[key], len(self._numbers) + 1)
                pieces += [text[done:start], f"Person {number}"]
                done = end
        return "".join(pieces) + text[done:]

    def _counts(self, key: str, text: str, start: int, end: int) -> bool:
        if key in self._nicknames:
            return text[start:end].istitle() and not _opens_a_sentence(text, start)
        return key in self._hidden or _is_a_person(text, start, end)


def _opens_a_sentence(text: str, start: int) -> bool:
    return bool(_OPENING.search(text[max(start - 20, 0) : start]))


def _shortenings(name: str) -> set[str]:
    """As "Cal" is of "Calvin"."""
    is_one_word = name.isascii() and name.isalpha()
    return {name[:n] for n in range(3, len(name) - 1) if is_one_word} - STOP_WORDS


def _is_a_person(text: str, start: int, end: int) -> bool:
    written, after = text[start:end], text[end : end + 20]
    if is_unspaced(written):
        return True
    if is_namesake(after):
        return False
    parts = _PART.findall(written)
    if written == text or not parts or not all(map(is_everyday, parts)):
        return True
    if written.islower():
        return len(parts) > 1 and any(part in ALSO_WORDS for part in parts)
    return not (language.pattern("names.AS_A_VERB").match(after) and _opens_a_sentence(text, start))


def _parts(name: str) -> Iterator[str]:
    if is_unspaced(name):
        yield from filter(None, (given(name) for given in language.every("names.given_name")))
        return
    parts = [part for part in _PART.findall(name) if fold(part) not in PARTICLES | TITLES]
    # A speaker may be called "Project Manager", and neither of those words is a name.
    if len(parts) > 1 and all(fold(p) not in ALSO_WORDS and is_everyday(p) for p in parts):
        return
    yield from parts
    if len(parts) > 1:  # as in a user name, and in a list by surname
        yield from ("".join(parts), f"{parts[0]} {parts[-1]}", f"{parts[-1]} {parts[0]}")


def _folded(text: str) -> str:
    """In lower case and without accents, with every character still in its place."""
    return text.lower() if text.isascii() else "".join(fold(each)[:1] or each for each in text)


def _key(name: str) -> str:
    return " ".join(re.split(r"[\s_.-]+", _folded(name).replace("’", "'"))).strip()


def _pattern(key: str) -> str:
    spelt = r"(?:\.?\s|[_.-])".join(map(re.escape, key.split())).replace("'", "['’]")
    return spelt if is_unspaced(key) else f"(?<!{LETTER}){spelt}(?!{LETTER}|['’]t\\b)"
