import json

import pytest

from lapel_shared.recall.ranker import Network, trained_network

TURNS = [
    ("Ana", "I adopted a greyhound last week. She sleeps all day."),
    ("Ben", "Lovely! I took up pottery. Have you tried it?"),
    ("Ana", "No, my evenings go to the choir."),
]


def conversation(name):
    talk, facts = {}, {}
    for n in (1, 2):
        talk[f"session_{n}_date_time"] = f"1:56 pm on {n} May, 2023"
        talk[f"session_{n}"] = [
            {"speaker": speaker, "dia_id": f"D{n}:{i}", "text": text}
            for i, (speaker, text) in enumerate(TURNS, 1)
        ]
        facts[f"session_{n}_observation"] = {"Ana": [["Ana adopted a greyhound.", f"D{n}:1"]]}
    asked = {"question": "What did Ana adopt?", "answer": "a greyhound"}
    qa = [
        {**asked, "evidence": ["D1:1; D2:1"], "category": 1},
        {**asked, "evidence": ["D9:9"], "category": 2},
        {"question": "What did Ben adopt?", "evidence": ["D1:1"], "category": 5},
    ]
    return {"sample_id": name, "conversation": talk, "observation": facts, "qa": qa}


def user(message, question):
    time = "2024年04月01日 周一 08:30"
    return {
        "tid": 0,
        "message_list": [{"mid": 0, "message": message, "time": time}],
        "question_list": [
            {"question": question, "answer": "", "target_step_id": [0], "time": time}
        ],
    }


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data" / "conversations"
    folder.mkdir(parents=True)
    for name, content in {
        "locomo10": [conversation("one")],
        "memdaily_zh_events": [user("画展的地点是北京。", "画展在哪里？")],
        "memdaily_zh_roles": [user("我表弟是厨师。", "表弟做什么？")],
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return str(folder.parent)


def run(*arguments):
    from click.testing import CliRunner

    from lapel_edge.cli import main

    return CliRunner().invoke(main, ["bench", *arguments, "--json"])


def test_recall_counts_only_questions_with_real_evidence(data):
    tables = json.loads(run("recall", data).stdout)
    assert tables["LoCoMo recall@10"]["questions"] == {"all": 1, "tuning": 1, "1": 1}
    assert tables["LoCoMo recall@10"]["Lapel"]["all"] == 1
    assert set(tables["MemDaily recall"]["Lapel"].values()) == {1}


def test_speed_reports_each_size_and_baseline(data, monkeypatch):
    monkeypatch.setattr("lapel_edge.tools.bench.speed._COLD_RUNS", 1)
    tables = json.loads(run("speed", data, "--size", "30").stdout)
    assert {"Lapel, 3", "Lapel, 30", "FTS5 (every word) + FAISS, 30"} <= set(tables["Search, ms"])
    assert list(tables["Ask from cold"]) == ["0 memories", "30 memories"]


def test_training_yields_weights_for_the_features_that_ship(data, tmp_path):
    assert run("train-ranker", data, str(tmp_path / "weights.json")).exit_code == 0
    network = Network.from_json((tmp_path / "weights.json").read_text())
    assert network.names == trained_network().names


def test_missing_data_is_named(tmp_path):
    result = run("recall", str(tmp_path))
    assert result.exit_code == 1
    assert "locomo10.json" in result.stderr
