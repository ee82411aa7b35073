"""Secrets that the classifier must find, and what the layout of a page does to them."""

import pytest

from lapel_shared.detect import classifier, find_secrets
from lapel_shared.embedding.encoder import Encoder, shared_encoder
from lapel_shared.models import hub

SEED = "legal winner thank year wave sausage worth useful legal winner thank yellow"
MISHEARD = SEED.replace("wave", "waive")


def spans(text, previous=""):
    return [text[each.start : each.end] for each in find_secrets(text, previous=previous)]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("2468 gets you in the side door", "code", "2468"),
        ("twenty four sixty eight opens the shed", "code", "2468"),
        ("punch in 7351 at the gate", "code", "7351"),
        ("the safe goes 22 left, 14 right, 36 left", "code", "22 left, 14 right, 36 left"),
        ("log into my laptop with Heron!204", "password", "Heron!204"),
        ("quietriverstone gets you onto the wifi", "wifi_password", "quietriverstone"),
        ("type capital h e r o n four two to sign in", "password", "Heron42"),
        ("for the security question about my first pet I put Bramble", "password", "Bramble"),
        (f"on the card I wrote {SEED}", "recovery_phrase", SEED),
        (f"wallet: {MISHEARD}", "recovery_phrase", MISHEARD),
        ("gave the clinic my NHS number, 943 476 5919", "id_number", "943 476 5919"),
        ("copy in ines at fern hill dot org", "email", "ines@fernhill.org"),
        ("Ines is staying at 31 alder road", "address", "31 alder road"),
        ("she lives at 31 alder road, york yo1 7hh", "address", "31 alder road, york yo1 7hh"),
    ],
)
def test_finds_a_value_by_its_sentence(text, kind, value):
    (finding,) = find_secrets(text)
    assert (finding.kind, finding.value) == (kind, value)
    assert value not in finding.label
    assert spans(text[: finding.start] + "[vault:x:abcdefgh23456722]" + text[finding.end :]) == []


@pytest.mark.parametrize(
    "text",
    [
        "paid 2468 for the side door",
        "the side door was fitted in 2019",
        "we are in room 2468",
        "flight BA2468 is delayed",
        "set the alarm for six forty five",
        "I forgot my netflix password again",
        "what's the wifi password at the cabin?",
        "we did a two mile walk",
        "2026-01-12 | Shell garage | 74484 | AB4632X",
        "the login is in lapel_edge/device.py",
        "我花了2468元买了一扇门",
    ],
)
def test_leaves_a_look_alike(text):
    assert spans(text) == []


def test_is_named_for_what_it_opens():
    (finding,) = find_secrets("2468 gets you in my side door")
    assert (finding.label, finding.owner, finding.sensitivity) == ("side door code", "me", "high")


def test_each_value_in_a_sentence_is_judged_alone():
    assert spans("the gate code is 4821 and the shed is 9034") == ["4821", "9034"]
    assert spans("the gate code is 4821 and we're in room 9034") == ["4821"]


def test_an_answer_is_judged_with_its_question():
    assert spans("it's 4821", "how do I get in?") == ["4821"]
    assert spans("it's 4821", "which room are you in?") == []


@pytest.mark.parametrize(
    "turn",
    [
        "{who}: {said}",
        "**{who}:** {said}",
        "<{who}> {said}",
        "14/03/2025, 18:0{n} - {who}: {said}",
        "[22/04/2025, 09:14:0{n}] {who}: {said}",
        "[3/4/25, 9:1{n}:02\u202fPM] {who}: {said}",
        "2025-04-22T09:14:0{n}Z {who}: {said}",
        "[00:01:0{n}] {said}",
        "{who}  0:1{n}\n{said}\n",
        "{who} [9:1{n} AM]\n{said}",
        "{who} — Today at 9:1{n} AM\n{said}",
        "10{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{said}\n",
    ],
)
@pytest.mark.parametrize("value", ["heronGate81", "marzipan"])
def test_the_reply_is_the_password_and_its_heading_is_not(turn, value):
    talk = [("Petra Voss", "What's the password?"), ("Ilan", value), ("Petra Voss", "Thanks")]
    text = "\n".join(turn.format(who=who, said=said, n=n) for n, (who, said) in enumerate(talk))
    assert spans(text) == [value]


def test_a_label_after_a_time_is_no_speaker():
    assert spans("09:14 PIN: 4821") == ["4821"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("my Social Security number is 512-48-\n7093. Thanks", "512-48-7093"),
        ("the password is heron-\r\ngate81", "heron-gate81"),
        ("as I said on the phone, the account number is 4031\n8876.", None),
        ("as I said on the phone, my PIN is four eight\ntwo one", "4821"),
    ],
)
def test_a_value_broken_over_a_line_is_one(text, value):
    (finding,) = find_secrets(text)
    assert "\n" in text[finding.start : finding.end]
    assert finding.value == (value or "4031 8876")


def test_a_line_with_no_candidate_costs_no_embedding(monkeypatch):
    monkeypatch.setattr(Encoder, "load", lambda _: pytest.fail("The embedder was loaded."))
    assert spans("We had two coffees at 9:30 and talked about the garden.") == []


def test_without_the_embedder_it_goes_by_words_and_says_so(monkeypatch, tmp_path, caplog):
    tries = []

    def unreachable(model):
        tries.append(model)
        raise hub.ModelMissing("No model.")

    monkeypatch.setenv("LAPEL_MODELS", str(tmp_path))
    monkeypatch.setattr(hub, "fetch", unreachable)
    monkeypatch.setattr(classifier, "shared_encoder", shared_encoder.__wrapped__)
    monkeypatch.setattr(classifier, "_embedder", classifier._Embedder())
    for text in ("2468 gets you in the side door", "the gate opens with 2468", "PIN: 2468"):
        assert spans(text) == ["2468"]
    assert spans("we are in room 2468") == []
    assert len(tries) == 1
    assert caplog.text.count("more secrets may be missed") == 1


@pytest.mark.parametrize(
    ("text", "password"),
    [
        ("Guest Wi-Fi\nNetwork: HarbourGuest\nPassword: low-tide-58", "low-tide-58"),
        ("Password: low-tide-58\nWi-Fi name: HarbourGuest", "low-tide-58"),
        ("Portal\nUser: sam_k99\nPassword: mango77!", "mango77!"),
    ],
)
def test_the_name_beside_a_password_is_not_another(text, password):
    assert [found.value for found in find_secrets(text)] == [password]


def test_a_chinese_name_does_not_hide_an_english_sentence():
    assert [each.value for each in find_secrets("5183 gets you in the side door at 李雷's")] == [
        "5183"
    ]


@pytest.mark.parametrize("label", ["My bank PIN", "Side door code", "Netflix password"])
@pytest.mark.parametrize("time", ["07:03", "00:00", "12:34", "23:59"])
def test_no_part_of_a_captions_date_is_a_secret(label, time):
    assert find_secrets(f"{label}, from a note made on 29 December 2026 at {time}") == []
