import json
from zoneinfo import ZoneInfo

import pytest

from lapel_edge.intake.readers.dates import Times
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.transcripts import read_transcript
from lapel_shared.errors import BadInput
from tests.support.world import NOON

ZONE = ZoneInfo("Europe/Lisbon")
TALK = [
    {"time": "2026-04-03T09:30:00+01:00", "speaker": "Zoë", "text": "Olá, my PIN is 4821"},
    {"time": "2026-04-14T21:05:00+01:00", "speaker": "Ben", "text": "Thanks"},
]
CSV = 'time,speaker,text\n2026-04-03 09:30,Zoë,"Olá, my PIN is 4821"\n2026-04-14 21:05,Ben,Thanks\n'
FORMS = {
    "array.json": json.dumps(TALK, indent=1),
    "held.JSON": json.dumps({"tags": [{"name": "x"}], "call": {"Segments": TALK}}),
    "slack.json": f"```json\n// a call\n{json.dumps(TALK)[:-1]},]\n```\n",
    "lines.json": "\n".join(map(json.dumps, TALK)),
    "array.jsonl": json.dumps(TALK),
    "bom.CSV": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.csv": CSV.encode("utf-16"),
    "unmarked.csv": CSV.encode("utf-16-le"),
    "windows.csv": CSV.encode("cp1252"),
    "mac.csv": CSV.replace("ë", "e\u0308").replace("my ", "my\u00a0"),
    "unquoted.csv": CSV.replace('"', ""),
    "excel.csv": "sep=;\nCall, April;;;\n\n;;;\nDate;Start Time;SENDER; Message \n"
    "03.04.2026;9:30;Zoë;Olá, my PIN is 4821\n\n14.04.2026;9:05 PM;Ben;Thanks\n",
    "unix.tsv": "ID\tutterance\twho\ttimestamp\n1\tOlá, my PIN is 4821\tZoë\t1775205000\n"
    "2\tThanks\tBen\t1776197100000\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_lines(tmp_path, name):
    content, report = FORMS[name], AddReport()
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    lines = read_transcript(tmp_path / name, ZONE, report)
    assert not report.errors
    read = [{"time": x.time.isoformat(), "speaker": x.speaker, "text": x.text} for x in lines]
    assert read == TALK


def test_another_format_adds_nothing(add, device):
    assert add("a.jsonl", FORMS["lines.json"]).kept == ["a.jsonl#L1", "a.jsonl#L2"]
    for name, content in FORMS.items():
        assert [why for _, why in add(name, content).skipped] == ["repeat"] * 2, name
    assert not any("4821" in each.text for each in device.store.memories())
    assert len(add("b.jsonl", '{"speaker": "Al", "text": "Yes"}\n' * 2).kept) == 2
    assert not add("b.csv", "A chat\n\nspeaker,text\nAl,Yes\nAl,Yes\n").kept


def test_a_transcriber_s_formats_are_one_recording(add):
    segments = [{"start": 0.0, "text": " Hello there"}, {"start": 62.5, "text": " Bye"}]
    report = add("a.json", json.dumps({"text": "Hello there Bye", "segments": segments}), at=NOON)
    assert report.kept == ["a.json#t=0.0", "a.json#t=62.5"]
    cues = "1\n00:00:00,000 --> 00:00:02,000\nHello there\n\n2\n00:01:02,500 --> 00:01:04,000\nBye"
    table = "start\tend\ttext\n0\t2000\tHello there\n62500\t64000\tBye\n"
    for name, content in {"b.SRT": cues.encode("utf-16"), "c.tsv": table}.items():
        assert [why for _, why in add(name, content).skipped] == ["repeat"] * 2


@pytest.mark.parametrize("copies", [1, 30])
def test_chinese_from_windows(tmp_path, copies):
    table = "时间,发言人,内容\n" + "2026年4月3日 下午3:05,王芳,我们明天在咖啡店见\n" * copies
    (tmp_path / "a.csv").write_bytes(table.encode("gbk"))
    line = read_transcript(tmp_path / "a.csv", ZONE, AddReport())[-1]
    assert (line.time.hour, line.speaker, line.text) == (15, "王芳", "我们明天在咖啡店见")


@pytest.mark.parametrize(
    "written",
    [
        "2026-04-14T08:30:00Z",
        "2026/4/14 9:30",
        "2026.04.14 09:30",
        "4/14/26 9:30 AM",
        "14-04-2026 09:30",
        "14 Apr 2026, 09:30 WEST",
        "April 14th, 2026 at 9:30am",
        "Tue Apr 14 2026 10:30:00 GMT+0200 (Central European Summer Time)",
        "20260414093000",
        "1776155400.0",
        "46126,3958333",
    ],
)
def test_spellings_of_one_time(written):
    time, _ = Times({"line 1": written}, ZONE, None).read(written)
    assert time.timestamp() == 1776155400


@pytest.mark.parametrize("written", ["soon", "April 14", "31/02/2026", "1 May 2026 9:30 CST"])
def test_a_time_is_never_guessed(written):
    with pytest.raises(BadInput):
        Times({"line 1": written}, ZONE, None).read(written)


def test_an_ambiguous_date_is_refused_until_settled(lapel, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("time,speaker,text\n03/03/2026,Al,Hello\n03/04/2026,Al,Bye\n")
    assert "line 3: '03/04/2026' can be read two ways. Add --dates" in lapel.fails("add", path)
    assert lapel("list", "episodic") == []
    lapel("add", path, "--dates", "month-first")
    assert max(each["time"] for each in lapel("list", "episodic")).startswith("2026-03-04")
    path.write_text("time,speaker,text\n13/03/2026,Al,Hello\n03/14/2026,Al,Bye\n")
    assert "one way" in lapel.fails("add", path)


def test_faults_name_their_line(add):
    report = add("a.csv", "time,speaker,text\nsoon,Al,Hello\n2026-03-04,Al,Bye\n")
    assert report.kept == ["a.csv#L3"]
    assert "line 2: 'soon'" in report.errors[0]
    assert "line 2: its quotation" in add("b.csv", 'speaker,text\nAl,"Hi\nBo,Bye\n').errors[0]
    assert "line 2: it is not valid JSON" in add("c.json", '{"a":\n oops}').errors[0]


def test_other_tables_and_json_are_guarded_documents(add, device):
    add("logins.csv", "site,password,note\nbank,tulipwalrus,old\nshop,Zq81-mmx,new\n")
    add("pairs.csv", "Password,Ottermint\nRoom,Lisbon\nDoor code,77315\n")
    add("router.json", json.dumps({"room": "Café", "password": "herondrum7"}))
    kept = "\n".join(each.text for each in device.store.memories(["resource"]))
    assert all(word in kept for word in ("site | password | note", "bank", "Room | Lisbon", "Café"))
    assert not any(
        word in kept for word in ("tulipwalrus", "Zq81", "Ottermint", "77315", "herondrum7")
    )
    assert "tulipwalrus" not in str([each.text for each in device.store.memories()])
