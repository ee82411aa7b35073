"""The manual names only what exists, and leaves out no command or setting."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.formats.surface import PROGRAMS, SETTINGS, commands, flags, setting_keys

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "hardware/README.md"])
SOURCES = ("proto", "shared", "edge", "cloud", "deploy", "hardware", "tests")
KEYS = {key for section in SETTINGS.values() for key in setting_keys(section)}
SECTIONS = {key.partition(".")[0] for key in KEYS if "." in key}
NOT_IN_THE_REPOSITORY = {"settings.toml", "SKILL.md"}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def spans(page):
    return [token.content for token in tokens(page) if token.type == "code_inline"]


def blocks(page, language):
    return [each.content for each in tokens(page) if (each.type, each.info) == ("fence", language)]


def links(page):
    targets = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    local = (each.partition("#") for each in targets if each and "://" not in each)
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in local]


def anchors(page):
    pairs = zip(tokens(page), tokens(page)[1:], strict=False)
    titles = (title.content for token, title in pairs if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def calls(page):
    """The words of each command line, from the program's name on."""
    lines = [line for sh in blocks(page, "sh") for line in sh.replace("\\\n", "").splitlines()]
    start = re.compile(r"(?:^|bin/|[|&;] |\$\()(?:[A-Z_]+=\S+ )*(lapel(?:-cloud)? [^|&;]*)")
    for line in [*lines, *spans(page)]:
        unquoted = re.sub(r"\"[^\"]*\"|'[^']*'", "TEXT", line)
        for call in start.findall(unquoted):
            yield [word.strip("[]()") for word in shlex.split(call, comments=True)]


def named_command(words):
    """The longest run of words that names a command, and that command."""
    command, length = PROGRAMS[words[0]], 1
    while length < len(words) and words[length] in getattr(command, "commands", {}):
        command, length = command.commands[words[length]], length + 1
    return length, command


def is_stale(words):
    length, command = named_command(words)
    rest = words[length:]
    if rest and hasattr(command, "commands") and re.fullmatch(r"[a-z][a-z-]*", rest[0]):
        return True
    known = {"--help", "--json", *flags(command)}
    given = {word.partition("=")[0] for word in rest if re.match(r"--?[a-z]", word)}
    return not given <= known


def settings_named(page):
    """Dotted keys, and bare ones that a page gives under their `[section]`."""
    text = "\n".join([*spans(page), *blocks(page, "toml")])
    names = set(re.findall(r"(?m)^[a-z_.]+(?= =|$)", text))
    return names | {f"{s}.{name}" for s in re.findall(r"(?m)^\[(\w+)\]", text) for name in names}


def settings_claimed(page):
    """Those that the page gives as settings, and not as something else of a like shape."""
    for span in spans(page):
        dotted = re.fullmatch(r"((\w+)\.\w+)(?: = .*)?", span)
        if dotted and dotted[2] in SECTIONS and not is_a_file(span):
            yield dotted[1]
        elif assigned := re.fullmatch(r"([a-z_]+) = .*", span):
            yield assigned[1]
    for block in blocks(page, "toml"):
        section = ""
        for heading, key in re.findall(r"(?m)^(?:\[(\w+)\]|(\w+) =)", block):
            section = f"{heading}." if heading else section
            yield from [section + key] if key else []
    table = r"(?mi)^\| [^|]*(?:setting|under `\[)[^|]*\| default .*\n((?:\|.*\n)+)"
    for rows in re.findall(table, page.read_text(encoding="utf-8")):
        for cell in re.findall(r"(?m)^\|([^|]*)", rows):
            yield from re.findall(r"`([a-z_.]+)`", cell)


def is_a_file(span):
    return re.fullmatch(r"[\w./-]+\.(?:py|sh|yaml|toml|lua|proto|md|scad|service)", span)


@cache
def paths():
    found = [*ROOT.iterdir(), *ROOT.glob(".ci/*")]
    found += [path for folder in (*SOURCES, "docs") for path in (ROOT / folder).rglob("*")]
    return ["/" + path.relative_to(ROOT).as_posix() for path in found if path.suffix != ".pyc"]


def text_of(folders):
    files = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file())
    kept = (path for path in files if path.suffix != ".pyc" and path != Path(__file__))
    return "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in kept)


@each_page
def test_links_lead_somewhere(page):
    broken = [
        (path, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


@each_page
def test_commands_and_their_flags_exist(page):
    assert [" ".join(words) for words in calls(page) if is_stale(words)] == []


@each_page
def test_flags_named_alone_exist(page):
    ours = {flag for _, command in commands() for flag in flags(command)}
    ours |= {"--help", "--scale", *re.findall(r"--[\w-]+", text_of(["deploy"]))}  # and Compose's
    assert {span.split()[0] for span in spans(page) if re.match(r"--\w", span)} - ours == set()


@each_page
def test_settings_exist(page):
    assert set(settings_claimed(page)) - KEYS - {key.partition(".")[2] for key in KEYS} == set()


@each_page
def test_source_paths_exist(page):
    """A path may be given from any folder down."""
    words = [*spans(page), *" ".join(blocks(page, "sh")).split()]
    folders = {Path(path).parent.name for path in paths()} - {"", "lapel"}  # also an MQTT topic
    named = {
        word.rstrip("/")
        for word in words
        if re.fullmatch(r"\w[\w./-]*", word)
        and (is_a_file(word) or ("/" in word and word.partition("/")[0] in folders))
    }
    missing = {name for name in named if not any(path.endswith(f"/{name}") for path in paths())}
    assert missing - NOT_IN_THE_REPOSITORY == set()


def test_the_variables_in_the_manual_are_those_that_are_read():
    variable = re.compile(r"\bLAPEL_[A-Z_]+")
    named = {name for page in PAGES for name in variable.findall(page.read_text(encoding="utf-8"))}
    assert named - set(variable.findall(text_of(SOURCES))) == set()
    assert set(variable.findall(text_of(["shared", "edge", "cloud"]))) - named == set()


def test_every_command_is_documented():
    called = [words for page in PAGES for words in calls(page)]
    named = {" ".join(w[: n + 1]) for w in called for n in range(named_command(w)[0])}
    assert {name for name, _ in commands()} - named == set()


def test_every_setting_is_documented():
    assert KEYS - {key for page in PAGES for key in settings_named(page)} == set()


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(ROOT.glob("docs/*/*.md")) - {path for path, _ in links(index)} == set()


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("`lapel recollect`", test_commands_and_their_flags_exist),
        ("```sh\nlapel pack stores ad URL\n```", test_commands_and_their_flags_exist),
        ("`lapel-cloud serve [--reveal]`", test_commands_and_their_flags_exist),
        ("`--loudly`", test_flags_named_alone_exist),
        ("`voice.volume`", test_settings_exist),
        ("```toml\n[voice]\npin = 1\n```", test_settings_exist),
        ("| Setting | Default |\n|---|---|\n| `volume` | 1 |\n", test_settings_exist),
        ("`journal/courier.py`", test_source_paths_exist),
        ("[a](absent.md)", test_links_lead_somewhere),
        ("# Title\n[a](#absent)", test_links_lead_somewhere),
    ],
)
def test_what_is_stale_is_caught(text, check, tmp_path):
    (page := tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError):
        check(page)
