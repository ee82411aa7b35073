"""Keyword terms: English stems, and single characters and pairs where words have no spaces."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af\u0e00-\u0e7f"
_TOKEN = re.compile(rf"(?P<run>[{UNSPACED}]+)|[^\W_{UNSPACED}]+(?:\+\+|#(?!\w))?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CLITIC = re.compile(r"(?<=\w)['’](?:s|m|re|ve|ll|d)\b|(?<=\w)n['’]t\b")

# Stemming cannot join "bought" to "buy", and questions use the form that statements don't.
_IRREGULAR_FORMS = """
    eat:ate,eaten become:became begin:began,begun break:broke,broken bring:brought build:built
    buy:bought catch:caught choose:chose,chosen come:came draw:drew,drawn drink:drank,drunk
    drive:drove,driven fall:fell,fallen feed:fed feel:felt fight:fought find:found fly:flew,flown
    forget:forgot,forgotten get:got,gotten give:gave,given go:went,gone grow:grew,grown hang:hung
    hear:heard hide:hid,hidden hold:held keep:kept know:knew,known lead:led learn:learnt
    leave:left lend:lent lose:lost make:made mean:meant meet:met pay:paid ride:rode,ridden run:ran
    say:said see:saw,seen sell:sold send:sent shoot:shot sing:sang,sung sit:sat sleep:slept
    speak:spoke,spoken spend:spent stand:stood steal:stole,stolen swim:swam take:took,taken
    teach:taught tell:told think:thought throw:threw,thrown wake:woke wear:wore,worn win:won
    write:wrote,written child:children person:people man:men woman:women tooth:teeth foot:feet
"""
_BASE_FORM = {
    form: base
    for base, _, forms in (entry.partition(":") for entry in _IRREGULAR_FORMS.split())
    for form in forms.split(",")
}

IRREGULAR_PAST = {base: form for form, base in reversed(_BASE_FORM.items())}

_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold()


def is_unspaced(text: str) -> bool:
    """Whether most of it is in a script without spaces, such as Chinese."""
    runs = [match["run"] for match in _TOKEN.finditer(text)]
    return sum(len(run) for run in runs if run) > runs.count(None)


def words(text: str) -> list[str]:
    found: list[str] = []
    for match in _TOKEN.finditer(_CLITIC.sub("", fold(text))):
        if run := match["run"]:
            found += run
            found += (run[i : i + 2] for i in range(len(run) - 1))
        else:
            found.append(match[0].replace("++", "plusplus").replace("#", "sharp"))
    return found


def terms(text: str) -> list[str]:
    """Every term of a text, in order, as the keyword index holds them."""
    return [stem(word) for word in words(text)]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(_BASE_FORM.get(word, word)))
