import json

from tests.support.fake_gemini import error


def test_the_benchmark_stops_on_a_quota_and_goes_on_where_it_was(gemini, lapel_cloud, tmp_path):
    sample = {
        "conversation": {
            "speaker_a": "Ana",
            "session_1_date_time": "1:56 pm on 8 May, 2023",
            "session_1": [{"speaker": "Ana", "dia_id": "D1:1", "text": "My kayak is red."}],
        },
        "qa": [
            {"question": "What colour is the kayak?", "answer": "red", "category": 4},
            {"question": "How long is the kayak?", "answer": "3 m", "category": 1},
            {"question": "Whose llama?", "category": 5},
        ],
    }
    (tmp_path / "conversations").mkdir()
    (tmp_path / "conversations" / "locomo10.json").write_text(json.dumps([sample]))
    gemini.always |= {"search": {"topic": "", "searches": []}, "chat": "SOURCES: m1\nRed."}
    quota = error(429, details=[{"violations": [{"quotaId": "PerDay"}]}])
    gemini.script("judge", {"reason": "", "correct": True}, quota, {"reason": "", "correct": False})
    command = ("bench", "answers", tmp_path, "--folder", tmp_path / "run")

    assert "quota" in lapel_cloud.fails(*command)
    scores = lapel_cloud(*command)["scores"]

    assert scores["all"] == {"right": 1, "of": 2}
    assert scores["category 4"] == {"right": 1, "of": 1}
    assert len(gemini.calls_to("judge")) == 3
    assert len(gemini.calls_to("meta")) == 1
