from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lapel_shared.language.when import describe, find_spans, is_plan

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2023, 5, 10, 15, 20, tzinfo=LONDON)  # a Wednesday


def read(text, now=NOW, **options):
    return [describe(span) for span in find_spans(text, now, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I saw the dentist yesterday", "9 May 2023"),
        ("the day before yesterday", "8 May 2023"),
        ("last night", "the night of 9 May 2023"),
        ("this morning", "the morning of 10 May 2023"),
        ("yesterday afternoon", "the afternoon of 9 May 2023"),
        ("last Tuesday", "9 May 2023"),
        ("last Wednesday", "3 May 2023"),
        ("Tuesday last week", "2 May 2023"),
        ("We met on Friday", "5 May 2023"),
        ("I'll see her on Friday", "12 May 2023"),
        ("I'm flying to Oslo on Friday", "12 May 2023"),
        ("I booked a table for Friday", "12 May 2023"),
        ("What did I eat on Monday?", "8 May 2023"),
        ("last Fri", "5 May 2023"),
        ("we went out last sat", "6 May 2023"),
        ("see you tmrw", "11 May 2023"),
        ("last week", "the week of 1 May 2023"),
        ("the week before last", "the week of 24 April 2023"),
        ("last weekend", "the weekend of 6 May 2023"),
        ("We hiked over the weekend", "the weekend of 6 May 2023"),
        ("this weekend", "the weekend of 13 May 2023"),
        ("two weekends ago", "the weekend of 29 April 2023"),
        ("next month", "June 2023"),
        ("last year", "2022"),
        ("last summer", "summer 2022"),
        ("three days ago", "7 May 2023"),
        ("a couple of weeks ago", "the week of 24 April 2023"),
        ("twenty-five years ago", "1998"),
        ("in two hours", "10 May 2023 at 17:20"),
        ("half an hour ago", "10 May 2023 at 14:50"),
        ("an hour ago", "10 May 2023 at about 14:20"),
        ("the last ten minutes", "10 May 2023, 15:10 to 15:20"),
        ("the past three days", "7 May 2023 to 10 May 2023"),
        ("at 10 tomorrow", "11 May 2023 at 10:00"),
        ("tomorrow at 3", "11 May 2023 at 15:00"),
        ("tomorrow evening at 8:30", "11 May 2023 at 20:30"),
        ("at 9 tonight", "10 May 2023 at 21:00"),
        ("last night at 1am", "10 May 2023 at 01:00"),
        ("remind me at 9", "10 May 2023 at 21:00"),
        ("remind me at 9am", "11 May 2023 at 09:00"),
        ("Friday at half past two", "12 May 2023 at 14:30"),
        ("in May", "May 2023"),
        ("We went in August", "August 2022"),
        ("We will go in March", "March 2024"),
        ("May 2023", "May 2023"),
        ("7 May 2023", "7 May 2023"),
        ("May 7th", "7 May 2023"),
        ("the seventh of May", "7 May 2023"),
        ("we met on march ninth", "9 March 2023"),
        ("it came on february twenty fifth", "25 February 2023"),
        ("it came on the twenty-first of april", "21 April 2023"),
        ("we met on march the thirty first", "31 March 2023"),
        ("the party will be on june second", "2 June 2023"),
        ("Sept. 3, 2021", "3 September 2021"),
        ("Rent is due on the 15th.", "15 May 2023"),
        ("the first week of June", "the week of 1 June 2023"),
        ("the last week of June 2022", "the week of 24 June 2022"),
        ("the Friday before 7 May 2023", "5 May 2023"),
        ("in 2019", "2019"),
        ("2024-04-16 9:00", "16 April 2024 at 09:00"),
        ("2023-06-01T04:30:00Z", "1 June 2023 at 05:30"),
        ("25/12/2018", "25 December 2018"),
        ("昨天", "9 May 2023"),
        ("前天", "8 May 2023"),
        ("今天早上", "the morning of 10 May 2023"),
        ("昨晚八点半", "9 May 2023 at 20:30"),
        ("上周", "the week of 1 May 2023"),
        ("上周二", "2 May 2023"),
        ("下个月", "June 2023"),
        ("三天前", "7 May 2023"),
        ("十二天后", "22 May 2023"),
        ("去年夏天", "summer 2022"),
        ("2024年4月1日", "1 April 2024"),
        ("2024年04月01日 周一 08:30", "1 April 2024 at 08:30"),
        ("下周三晚上七点", "17 May 2023 at 19:00"),
        ("下下周四下午两点", "25 May 2023 at 14:00"),
    ],
)
def test_phrases_resolve(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "You may march on, but this may take a second",
        "May I? I sat in the sun",
        "The 2 may be related",
        "It cost $2019, or 12.50 each",
        "Room 2019 has 7 chairs",
        "Look at 10 of them",
        "a letter from Jan and a gift for April",
        "my last year at school",
        "I ran it in two hours",
        "every Tuesday",
        "Good morning, and good night",
        "31 February 2023",
        "version 1.2.2020.4",
        "我有一点累，以前天天跑步",
        "她今年51岁",
        "[vault:date:2023-05-07]",
    ],
)
def test_no_false_dates(text):
    assert read(text) == []


def test_a_span_points_at_its_words():
    text = "I met Ana last week and I'll call her at 10 tomorrow."
    spans = find_spans(text, NOW)
    assert [span.text for span in spans] == ["last week", "at 10 tomorrow"]
    assert [text[slice(*span.at)] for span in spans] == [span.text for span in spans]
    assert [span.grain for span in spans] == ["week", "hour"]


def test_prefer_overrides_the_tense():
    assert read("I'll go on Friday", prefer="past") == ["5 May 2023"]
    assert read("I went on Friday", prefer="future") == ["12 May 2023"]


def test_an_hour_falls_on_the_day_its_sentence_names():
    assert read("Tomorrow I see Ana at 3pm")[-1] == "11 May 2023 at 15:00"


def test_times_are_the_wearers():
    kolkata = NOW.replace(tzinfo=ZoneInfo("Asia/Kolkata"))
    (due,) = find_spans("remind me at 10 tomorrow", kolkata)
    assert due.start == datetime(2023, 5, 11, 4, 30, tzinfo=UTC)
    late = datetime(2023, 5, 10, 23, 30, tzinfo=ZoneInfo("America/Los_Angeles"))
    assert read("today", late) == ["10 May 2023"]
    assert read("03/04/2023", late) == ["4 March 2023"]
    assert read("03/04/2023") == ["3 April 2023"]


def test_a_change_of_clocks():
    (day,) = find_spans("yesterday", datetime(2023, 3, 27, 9, tzinfo=LONDON))
    assert day.end.astimezone(UTC) - day.start.astimezone(UTC) == timedelta(hours=23)
    assert read("in two hours", datetime(2023, 3, 26, 0, 30, tzinfo=LONDON)) == [
        "26 March 2023 at 03:30"
    ]


def test_plans():
    plans = ["I'm going to see Ana", "We'll fly next week", "I'm flying on Friday", "我打算去北京"]
    others = ["I saw Ana yesterday", "I was planning to go", "Mia plays cello", "我昨天去了北京"]
    others += ["I met Will at the cafe", "I have two cats"]
    assert [sentence for sentence in plans + others if is_plan(sentence)] == plans


PIECES = "last next in at the of 0 31 999 2019 9999 May Feb Friday night ago years pm"
PIECES += " before : - 十 零 月 日 点 前"


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7), st.sampled_from(["", " "]))
def test_any_words_give_sound_spans(pieces, space):
    for span in find_spans(space.join(pieces), NOW):
        assert span.start < span.end
        assert describe(span)


def test_a_spoken_year():
    assert read("we met on march ninth twenty twenty one") == ["9 March 2021"]
