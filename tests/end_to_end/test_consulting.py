"""A device with lighter answering models than its cloud, which has no language model."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from lapel_cloud.cloud import Cloud
from lapel_cloud.service import chat as service
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import Settings
from lapel_cloud.userdata.chat import converse
from lapel_edge.device import Device
from lapel_edge.device.pairing import save_cursor
from lapel_edge.dialogue import asking
from lapel_edge.intake.notes import remember
from lapel_edge.manage.forgetting import forget
from lapel_edge.sync.exchange import sync
from lapel_shared.errors import LapelError
from lapel_shared.meaning.judges import MODELS_OF
from lapel_shared.models import hub
from tests.support.world import NOON, all_rows, in_cloud, overhear, pair

KEYS = "Where are the keys?"


@pytest.fixture
def cloud(isolated, monkeypatch):
    monkeypatch.delenv("LAPEL_ANSWER_MODELS")
    for model in MODELS_OF["small"]:
        hub.fetch(model)
    with (
        closing(Cloud(settings=Settings(answers={"models": "small"}))) as node,
        serving(node, "127.0.0.1", Ports(0, 0)),
    ):
        yield node


@pytest.fixture
def board(request, cloud, tmp_path):
    (home := tmp_path / "device").mkdir(exist_ok=True)
    size = getattr(request, "param", "basic")
    (home / "settings.toml").write_text(f'[answers]\nmodels = "{size}"')
    with Device() as device:
        remember(pair(device, cloud, "ada"), "I left the keys in the blue bowl", NOON)
        sync(device, wait=True)
        yield device


@pytest.fixture
def put(monkeypatch):
    """The questions that reached the cloud's answerer."""
    questions, real = [], service.answer_offline

    def noted(store, question, **options):
        questions.append(question)
        return real(store, question, **options)

    monkeypatch.setattr(service, "answer_offline", noted)
    return questions


def test_the_cloud_answers_and_keeps_nothing(board, cloud):
    remember(board, "Mia plays the cello", NOON)
    remember(board, "Mia lives in Braga", NOON)
    sync(board, wait=True)
    held = in_cloud(cloud)
    first = asking.ask(board, "What does Mia play, zorblat?")
    reply = asking.ask(board, "Where does she live?", dialogue=first.guarded_turns)
    assert (reply.by, reply.notice) == ("cloud", "")
    assert reply.answer.startswith(("Braga", "In Braga"))
    assert all(board.store.get(each.id) == each for each in reply.sources)
    assert asking.ask(board, "What is my llama called?").answer is None
    assert asking.ask(board, KEYS, offline=True).by == "device"
    assert in_cloud(cloud) == held
    with cloud.replicas.open(cloud.ledger.accounts.find("ada")) as store:
        assert "zorblat" not in all_rows(store.db)


@pytest.mark.parametrize("board", ["small"], indirect=True)
def test_a_cloud_that_is_no_better_is_sent_no_question(board, put):
    assert asking.ask(board, KEYS).by == "device"
    assert not put


def test_an_unsent_note_or_forgetting_keeps_the_question_on_the_device(board, put):
    moved = remember(board, "I put the keys on the hook by the door", NOON + timedelta(hours=1))
    assert "hook" in asking.ask(board, KEYS).answer
    assert not put
    sync(board, wait=True)
    assert "hook" in asking.ask(board, KEYS).answer
    forget(board, [moved])
    assert "blue bowl" in asking.ask(board, KEYS).answer
    assert put == [KEYS]


def test_an_unsent_bystander_counts_only_if_found(board, put):
    overhear(board, "Rui: The ferry leaves from pier nine", start=NOON + timedelta(days=30))
    assert "nine" in asking.ask(board, "Which pier does the ferry leave from?").answer
    assert not put


def test_the_vault_and_core_lines_win(board, put, lapel):
    remember(board, "Mara's email is mara@example.com")
    remember(board, "My favourite tea is sencha", NOON)
    lapel("core", "add", "human", "My favourite tea is oolong")
    sync(board, wait=True)
    assert "mara@example.com" in asking.ask(board, "What is Mara's email?").answer
    assert "oolong" in asking.ask(board, "What is my favourite tea?").answer.lower()
    assert not put
    assert asking.ask(board, KEYS).by == "cloud"


def test_days_are_the_wearers_across_a_change_of_clocks(board):
    remember(board, "I went swimming", datetime(2026, 2, 28, 23, 30, tzinfo=UTC))
    remember(board, "I went swimming", NOON)
    sync(board, wait=True)
    summer = datetime(2026, 6, 1, tzinfo=UTC)
    reply = asking.ask(board, "How many times did I go swimming in March?", now=summer)
    assert (reply.by, [each.time for each in reply.sources]) == ("cloud", [NOON])


def test_a_cloud_that_fails_or_has_lost_memories_is_passed_over(board, monkeypatch):
    def fail(*_, **__):
        raise LapelError("It broke.")

    monkeypatch.setattr(service, "answer_offline", fail)
    reply = asking.ask(board, KEYS)
    assert "blue bowl" in reply.answer
    assert (reply.by, reply.notice) == ("device", "It broke. This device answered by itself.")
    save_cursor(board.db, {"position": 99, "token": "of a ledger since restored"})
    reply = asking.ask(board, KEYS)
    assert "blue bowl" in reply.answer and "lapel sync" in reply.notice


def test_users_share_the_models_and_not_their_answers(cloud, tmp_path):
    places = {"bo": "garage", "cy": "cellar", "di": "attic", "ed": "greenhouse"}
    for name, place in places.items():
        with Device(tmp_path / name) as device:
            remember(pair(device, cloud, name), f"I left the keys in the {place}", NOON)
            sync(device, wait=True)
    cloud.judges.release()

    def answer(name):
        user = cloud.ledger.accounts.find(name)
        return list(converse(cloud, user, KEYS, [], NOON + timedelta(days=1)))[-1].answer

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(answer, [*places] * 3))
    assert all(place in said for place, said in zip([*places.values()] * 3, answers, strict=True))
