import pytest
from hypothesis import given
from hypothesis import strategies as st

from lapel_shared.detect import find_secrets

SECRETS = [
    ("Locker 14, combination 12-34-56", "code", "12-34-56"),
    ("my PIN's 4821", "pin", "4821"),
    ("is my PIN 4821?", "pin", "4821"),
    ("4821 is my pin", "pin", "4821"),
    ("The PIN I use at the gym is four eight two one.", "pin", "4821"),
    ("my pin is forty eight twenty one", "pin", "4821"),
    ("Meine Geheimzahl lautet 9034", "pin", "9034"),
    ("the door code is 4 8 2 1", "code", "4821"),
    ("locker combination: 12-34-56", "code", "12-34-56"),
    ("the gate opens with double oh seven nine", "code", "0079"),
    ("Your verification code is 482193. It lasts 10 minutes.", "code", "482193"),
    ("bike lock: 0492", "code", "0492"),
    ("Zoom passcode: sunny", "code", "sunny"),
    ("Wi-Fi: Luna / latte2024", "wifi_password", "latte2024"),
    ("username admin password letmein", "password", "letmein"),
    ("| Site | Password |\n|---|---|\n| Bank | hunter2 |", "password", "hunter2"),
    ("<password>abc123x</password>", "password", "abc123x"),
    ("密码是芝麻开门", "password", "芝麻开门"),
    ("mara@studio.comwww.studio.com", "email", "mara@studio.com"),
    ("CVV 123", "code", "123"),
    ("I changed my password to hunter2", "password", "hunter2"),
    ("the password is swordfish.", "password", "swordfish"),
    ("passphrase is correct horse battery staple", "password", "correct horse battery staple"),
    ('{"dbPassword": "p@ss word"}', "password", "p@ss word"),
    ("DB_PASSWORD=s3cr3t!", "password", "s3cr3t!"),
    ("**Password:** `tr0ub4dor`", "password", "tr0ub4dor"),
    ("Mon mot de passe est soleil123", "password", "soleil123"),
    ("la contraseña es gato2024", "password", "gato2024"),
    ("postgres://app:s3cret@db.example.com/main", "password", "s3cret"),
    ("密码是abc123，别忘了", "password", "abc123"),
    ("银行卡密码是８８６６２２", "password", "886622"),
    ("门锁密码改成了四八二幺", "password", "4821"),
    ("wifi: CafeLuna pw: flatwhite42", "wifi_password", "flatwhite42"),
    ("Free WiFi\nPassword\nflatwhite", "wifi_password", "flatwhite"),
    ("mara dot k at example dot com", "email", "mara.k@example.com"),
    ("E:mara@x .com", "email", "mara@x.com"),
    ("Email:mara@x.com", "email", "mara@x.com"),
    ("mara @ studio,com", "email", "mara@studio.com"),
    ("mara [at] studio [dot] org", "email", "mara@studio.org"),
    ("Write to o'neil+x@mail.example.co.uk. It works.", "email", "o'neil+x@mail.example.co.uk"),
    ("我的手机号是13812345678。", "phone", "13812345678"),
    ("Tel\n020 7946 0958", "phone", "020 7946 0958"),
    ("06 12 34 56 78", "phone", "06 12 34 56 78"),
    ("try +44 (0)20 7946 0958 later", "phone", "+44 (0)20 7946 0958"),
    ("(415) 555-0132", "phone", "(415) 555-0132"),
    ("call me on oh seven seven double oh nine oh oh one two three", "phone", "07700900123"),
    ("4111 1111 1111 1111", "card_number", "4111 1111 1111 1111"),
    ("pay GB82 WEST 1234 5698 7654 32 by Friday", "account_number", "GB82 WEST 1234 5698 7654 32"),
    ("078-05-1121", "id_number", "078-05-1121"),
    ("身份证号是11010519491231002X", "id_number", "11010519491231002X"),
    ("passport number is X1234567", "id_number", "X1234567"),
    ("booking reference QXRT7B", "booking_reference", "QXRT7B"),
    ("api_key = 9fK2xQ7mZp41LbV8", "key", "9fK2xQ7mZp41LbV8"),
    ("use ghp_" + "a1B2" * 9, "key", "ghp_" + "a1B2" * 9),
    ("I live at 12 Elm Street, Leeds.", "address", "12 Elm Street, Leeds"),
    ("Suite 4, 20 Pine Ave\nAustin, TX 78701\nOpen daily", "address",
     "Suite 4, 20 Pine Ave, Austin, TX 78701"),
    ("Hauptstraße 5\n10115 Berlin", "address", "Hauptstraße 5, 10115 Berlin"),
    ("我家地址是北京市朝阳区建国路88号3号楼502室。", "address", "北京市朝阳区建国路88号3号楼502室"),
]  # fmt: skip

ORDINARY = [
    "Soup + 1.0 11.90 11.90",
    "what is my PIN for the bike?",
    "the password is wrong",
    "I forgot my password yesterday",
    "The password is stored in the drawer",
    "Password must be 8 characters",
    "password: ${DB_PASSWORD}",
    "Password:\nUsername: mara",
    "the key is to relax",
    "pin it to the board",
    "my PIN is 4 digits",
    "dress code is casual",
    "error code 4041",
    "the zip code is 94107",
    "TOTAL 1234.50\nCASH 2000.00",
    "Invoice No: 0123-456789",
    "ISBN 978-0-306-40615-7",
    "4006381333931",
    "on 03-04-2024 12:30, version 10.2.3456, from 192.168.100.200",
    "from 1999-2004 it cost 1 200 000",
    "cheap flights at example.com",
    "follow us @studio.io",
    "logo@2x.png",
    "a 10 Minute Walk",
    "密码是多少？",
    "密码是6位数",
    "密码是我的生日",
    "my password manager is 1Password",
    "GST ID: 000504664064",
    "see code 1234 in the manual",
    "my PIN is [vault:pin:abcdefgh23456722]",
    "password: [vault:password:abcdefgh23456722] and that is all",
    "",
]


@pytest.mark.parametrize(("text", "kind", "value"), SECRETS)
def test_finds_the_value(text, kind, value):
    (finding,) = find_secrets(text)
    assert (finding.kind, finding.value) == (kind, value)
    assert value not in finding.label
    masked = text[: finding.start] + "[vault:x:abcdefgh23456722]" + text[finding.end :]
    assert find_secrets(masked) == []


@pytest.mark.parametrize("text", ORDINARY)
def test_leaves_ordinary_text_alone(text):
    assert find_secrets(text) == []


@pytest.mark.parametrize(
    ("text", "label", "owner", "sensitivity"),
    [
        ("My bike lock PIN is 4821", "bike lock PIN", "me", "high"),
        ("the code for the shed is 4821", "code for the shed", "", "high"),
        ("wifi: CafeLuna pw: flatwhite42", "Wi-Fi password for CafeLuna", "", "high"),
        ("Mara's email is mk@example.com", "email", "Mara", "medium"),
        ("Fax: 020 7946 0958", "fax number", "", "medium"),
        ("M 07700 900123", "mobile number", "", "medium"),
        ("我的上司的邮箱是zhao@example.com。", "上司的邮箱", "上司", "medium"),
        ("my loyalty number is 88231045", "loyalty number", "me", "low"),
    ],
)
def test_says_what_and_whose(text, label, owner, sensitivity):
    (finding,) = find_secrets(text)
    assert (finding.label, finding.owner, finding.sensitivity) == (label, owner, sensitivity)


@pytest.mark.parametrize(
    ("previous", "text", "values"),
    [
        ("what's the PIN?", "four eight two one", ["4821"]),
        ("what's the wifi password?", "um, it's flatwhite", ["flatwhite"]),
        ("what's your number?", "sure, 5550132", ["5550132"]),
        ("密码是多少？", "是四八二一", ["4821"]),
        ("what's the password?", "no idea", []),
        ("what's the password?", "Ask Mara", []),
        ("how many came?", "four eight two one", []),
    ],
)
def test_reads_an_answer_by_its_question(previous, text, values):
    assert [finding.value for finding in find_secrets(text, previous=previous)] == values


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("sort code 20-00-00 account 55779911", ["20-00-00", "55779911"]),
        ("changed the garage code from 1111 to 2468", ["1111", "2468"]),
        ("4111111111111111 exp 12/27 cvv 123", ["4111111111111111", "12/27", "123"]),
        ("Tel: 03-7728 1234 / 03-7728 5678", ["03-7728 1234", "03-7728 5678"]),
        ("ＰＩＮ：４８２１ and pw: hunter2.", ["４８２１", "hunter2"]),
    ],
)
def test_spans_cover_only_the_values(text, spans):
    assert [text[finding.start : finding.end] for finding in find_secrets(text)] == spans


def test_takes_key_blocks_and_recovery_phrases_whole():
    block = f"-----BEGIN PRIVATE KEY-----\n{'QUJD' * 16}\n-----END PRIVATE KEY-----"
    seed = "legal winner thank year wave sausage worth useful legal winner thank yellow"
    found = find_secrets(f"{block}\nSeed phrase: {seed}")
    assert [finding.value for finding in found] == [block, seed]


def test_a_label_never_holds_spoken_digits():
    found = find_secrets("pin is four eight two nine door code is 1234")
    assert [finding.label for finding in found] == ["PIN", "door code"]


def test_a_label_never_holds_a_neighbouring_secret():
    found = find_secrets('password: "sunshine" \npw: moonbeam door code is 4821')
    assert found
    assert not any("sunshine" in f.label or "moonbeam" in f.label for f in found)


PLACEHOLDER = "[vault:pin:abcdefgh23456722]"
PIECES = [*" \n:@.\"'|/İ", " is ", PLACEHOLDER, "password", "4821", "four ", "密码是", "a.com"]
PIECES += ["tel ", "12 Elm St", "wifi: ", "pin", "://", "hunter2", "seed phrase "]


@given(st.lists(st.sampled_from(PIECES)), st.lists(st.sampled_from(PIECES)))
def test_spans_are_ordered_and_spare_placeholders(pieces, earlier):
    text = "".join(pieces)
    found = find_secrets(text, previous="".join(earlier))
    edges = [0, *(edge for finding in found for edge in (finding.start, finding.end)), len(text)]
    assert edges == sorted(edges)
    assert not any("vault:" in text[finding.start : finding.end] for finding in found)
