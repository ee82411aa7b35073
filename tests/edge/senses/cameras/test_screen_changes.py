from datetime import timedelta

import pytest

from lapel_edge.intake.recorder import record
from lapel_edge.intake.screen_changes import ScreenChanges, changed_lines
from lapel_edge.manage.forgetting import forget
from lapel_shared.answer import answer_offline
from lapel_shared.memory import Episodic, Memory
from lapel_shared.system.ids import new_id
from lapel_shared.text.placeholders import placeholder
from tests.support.world import NOON

TOML = """app.toml - Editor 09:41
[server]
workers = 4
timeout = 30
scheme = "http"
quiet_from = 22:00
verbose = false
fontSize = 12
ratio = 1.5
Ln 3, Col 7"""
YAML = "name: web\nreplicas: 2\nimage: nginx\nport: 8080\npull: always"
JSON = '{\n"editor.tabSize": 4,\n"editor.wordWrap": "off",\n"files.autoSave": "on"\n}'
SSHD = "Port 22\nPermitRootLogin yes\nMaxSessions 10\nX11Forwarding no"


def found(before, after):
    return [(each.name, each.old, each.new) for each in changed_lines(before, after) or []]


@pytest.mark.parametrize(
    ("page", "old", "new", "change"),
    [
        (TOML, "= 30", "= 300", ("timeout", "30", "300")),
        (TOML, '"http"', '"https"', ("scheme", '"http"', '"https"')),
        (TOML, "22:00", "23:00", ("quiet_from", "22:00", "23:00")),
        (TOML, "false", "true", ("verbose", "false", "true")),
        (TOML, "1.5", "15", ("ratio", "1.5", "15")),
        (TOML, "workers", "# workers", ("workers", "4", "4 (commented out)")),
        (YAML, ": 2", ": 3", ("replicas", "2", "3")),
        (YAML, "replicas: 2", "12 replicas: 3", ("replicas", "2", "3")),
        (TOML, "= 30", "= 60]", ("timeout", "30", "60")),
        (JSON, "4,", "2,", ("editor.tabSize", "4", "2")),
        (SSHD, "yes", "no", ("PermitRootLogin", "yes", "no")),
    ],
)
def test_an_edit_is_found(page, old, new, change):
    assert found(page, page.replace(old, new)) == [change]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("09:41", "09:42"),
        ("Ln 3, Col 7", "Ln 4, Col 1"),
        ("= 30", "=3O"),
        ("= 30", "= 30|"),
        ("= 30", "= 30l"),
        ("false", "fa1se"),
        ("false", "faise"),
        ("false", "falsel"),
        ("false", "fa|se"),
        ('"http"', "'http"),
        ("workers = 4\n", ""),
    ],
)
def test_noise_is_no_edit(old, new):
    assert changed_lines(TOML, TOML.replace(old, new)) == []


def test_placeholder_ids_are_no_edit():
    before, after = (f"{TOML}\nowner = {placeholder('email', new_id())}" for _ in range(2))
    assert changed_lines(before, after) == []


def test_scrolling_with_line_numbers_hides_no_edit_and_makes_none():
    lines = [f"{n} option_{chr(97 + n)}{n} = {n * 7}" for n in range(1, 25)]
    before, after = "\n".join(lines[:18]), "\n".join(lines[4:22])
    assert changed_lines(before, after) == []
    assert found(before, after.replace("= 70", "= 71")) == [("option_k10", "70", "71")]


def test_another_file_section_or_page_is_no_edit():
    edited = TOML.replace("30", "60")
    assert not changed_lines(TOML, edited.replace("app.toml", "staging.toml"))
    assert not changed_lines(TOML, edited.replace("[server]", "[client]"))
    assert changed_lines(TOML, YAML) is None
    assert changed_lines("", "") is None
    mail = "My mail is here\nInbox 3\nLunch on Friday with Tom\nThe report is late"
    assert not changed_lines(mail, mail.replace("3", "4"))


@pytest.fixture
def show(device):
    changes = ScreenChanges(device)

    def shown(seconds, text):
        body = Episodic(event_type="sight", summary="", details=text)
        time = NOON + timedelta(seconds=seconds)
        screen = record(device, Memory(body=body, time=time, provenance="seen"), [])
        changes.note(screen)
        return screen

    return shown


def answer(device, question, *previous):
    now = NOON + timedelta(hours=1)
    said = answer_offline(device.store, question, now=now, previous=previous)
    return said.text if said else ""


def test_questions_about_changes(device, show):
    show(0, TOML)
    show(30, YAML)
    show(60, TOML.replace("30", "60"))
    show(90, TOML.replace("30", "60").replace("12", "14"))
    for question in ("what did I change?", "Which settings have I changed today?"):
        assert "from 12 to 14" in answer(device, question)
        assert "timeout in app.toml [server] from 30 to 60" in answer(device, question)
    for question in ("what did I set the timeout to?", "when did I change the timeout?"):
        assert "to 60" in answer(device, question)
        assert "14" not in answer(device, question).partition("Seen")[0]
    assert "to 14" in answer(device, "did I change the font size?")
    assert "to 14" in answer(device, "what did I edit in app.toml?")
    assert "从12改成了14" in answer(device, "我改了哪个设置？")
    assert "fontSize was 12" in answer(device, "what was it before?")
    assert "was 30" in answer(device, "what was it before?", "what did I set the timeout to?")
    assert "was 30" in answer(device, "what was the old timeout?")
    for question in (
        "when did I change the tyres?",
        "what did I change yesterday?",
        "where did I live before?",
        "where was I before?",
        "what did Tom change?",
    ):
        assert "14" not in answer(device, question)


def test_a_value_caught_half_typed_is_one_change(device, show):
    for seconds, value in ((0, "30"), (20, ""), (22, "1"), (24, "12"), (26, "120")):
        show(seconds, TOML.replace("30", value))
    assert "from 30 to 120" in answer(device, "what did I change?")
    assert sum(bool(memory.sources) for memory in device.store.memories(["episodic"])) == 1


@pytest.mark.parametrize("which", [0, 1])
def test_forgetting_either_frame_forgets_the_change(device, show, which):
    frames = [show(0, TOML), show(60, TOML.replace("30", "60"))]
    forget(device, [frames[which]])
    assert "You changed" not in answer(device, "what did I change?")


def test_a_forgotten_screen_is_compared_with_nothing(device, show):
    forget(device, [show(0, TOML)])
    assert not device.store.derived_from([show(60, TOML.replace("30", "60")).id])
