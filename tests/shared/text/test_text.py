import pytest
from hypothesis import given
from hypothesis import strategies as st

from lapel_shared.errors import BadInput
from lapel_shared.system.files import read_text
from lapel_shared.text.passages import PASSAGE_CHARACTERS, passages, sentences, shorten


@given(
    st.lists(st.sampled_from(["word ", "End. ", "\n", "好。", "x" * 900, "# Head\n"]), max_size=300)
)
def test_passages_lose_nothing_and_stay_small(pieces):
    text = "".join(pieces)
    cut = passages(text)
    assert "".join("".join(cut).split()) == "".join(text.split())
    assert all(len(each) <= PASSAGE_CHARACTERS for each in cut)


def test_a_title_does_not_end_a_sentence():
    assert sentences("I saw Dr. Patel. It cost 3.50! 好。再见") == [
        "I saw Dr. Patel.",
        "It cost 3.50!",
        "好。",
        "再见",
    ]


def test_shortening_never_cuts_a_placeholder():
    assert shorten("邮箱是[vault:email:abcdefghabcdefgh]", 20) == "邮箱是…"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café déjà vu, 5 €", "utf-8-sig"),
        ("Café déjà vu, 5 €", "utf-16"),
        ("Café déjà vu, 5 €", "cp1252"),
        ("Ana: naïve résumé, ½ price, £20", "cp1252"),
        pytest.param("We met at noon. " * 20_000 + "Renée came.", "cp1252", id="late accent"),
        ("It’s “fine” – £5", "utf-16-le"),
        ("\x1b[31mred\x1b[0m \ufffd", "utf-8"),
        ("我在咖啡店遇到了王芳", "gbk"),
        ("王芳", "gb18030"),
        ("Встреча с Анной в три часа", "cp1251"),
        ("Я оставил машину на третьем этаже.", "cp1251"),
        ("Я залишив її машину біля ґанку. Є ключі.", "cp1251"),
        ("Non è così", "cp1252"),
        ("Я оставил машину на третьем этаже.", "koi8-r"),
        ("Άφησα το αυτοκίνητο στον τρίτο όροφο.", "cp1253"),
        ("השארתי את המכונית בקומה השלישית.", "cp1255"),
        ("تركت السيارة في الطابق الثالث.", "cp1256"),
        ("ฉันจอดรถไว้ที่ชั้นสาม", "cp874"),
        ("車は三階に止めました。", "euc-jp"),
        ("\x1b[32mpassed\x1b(B\x1b[m", "ascii"),
        ("GIF89a is an old format", "ascii"),
    ],
)
def test_text_is_read_in_any_ordinary_encoding(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(f"{text}\r\nend".encode(encoding))
    assert read_text(tmp_path / "a") == f"{text}\nend"


def test_an_empty_file_is_empty_text(tmp_path):
    (tmp_path / "a").touch()
    assert read_text(tmp_path / "a") == ""


def test_binary_is_not_text(tmp_path):
    (tmp_path / "a").write_bytes(bytes(range(256)) * 4)
    with pytest.raises(BadInput):
        read_text(tmp_path / "a")
