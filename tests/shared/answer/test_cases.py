"""Each case has a store of its own: a few notes, a day apart, and one question."""

from datetime import UTC, datetime, timedelta

import pytest

from lapel_edge.dialogue import asking
from lapel_edge.intake.notes import remember

pytestmark = pytest.mark.usefixtures("answer_models")

START = datetime(2026, 6, 1, 12, tzinfo=UTC)  # a Monday
RELEASE = "Release workflow: 1. bump the version 2. tag the commit 3. push to PyPI"

CASES = [
    (["I work at Siemens.", "I started working at Bosch."], "Where do I work?", "Bosch"),
    (["I work as a nurse."], "What do I do for a living?", "nurse"),
    (
        ["My favourite film is Alien.", "My favourite film is Heat."],
        "What's my favorite movie?",
        "Heat",
    ),
    (
        ["The plumber is coming on Friday at 3pm."],
        "When does the plumber come?",
        "5 June 2026 at 15:00",
    ),
    (["Haircut on 9 June.", "The haircut was moved to 12 June."], "When is my haircut?", "12 June"),
    (["I need to buy milk.", "I need to buy stamps."], "What do I need to buy?", "Milk and stamps"),
    (["Lent my drill to Oskar."], "Who has my drill?", "Oskar"),
    (["Lent my drill to Oskar."], "Who borrowed the drill?", "Oskar"),
    (["Nadia recommended the book Piranesi."], "Which book did Nadia recommend?", "Piranesi"),
    (["Paid the electrician 120 pounds."], "What did the electrician charge?", "120 pounds"),
    (["The rent is $1,450 a month."], "How much is my rent?", "$1,450"),
    (["I drive a red Mazda."], "What colour is my car?", "Red"),
    (["I drive a Mazda."], "What car do I drive?", "Mazda"),
    (["I parked the car by the red door."], "What colour is my car?", None),
    (["My locker number is 214."], "What's my locker number?", "214"),
    (["The hotel room is 412."], "Which room am I staying in at the hotel?", "412"),
    (["My blood type is O negative."], "What is my blood type?", "O negative"),
    (["Jonas is vegetarian."], "Is Jonas vegetarian?", "vegetarian"),
    (["Jonas is vegetarian."], "Is Petra vegetarian?", None),
    (["Met Ingrid at the conference. She works for Nokia."], "Where does Ingrid work?", "Nokia"),
    (["Met Ingrid at the conference."], "Where did I meet Ingrid?", "At the conference"),
    (["Met Ingrid at the conference."], "Where does Ingrid work?", None),
    (["I took my pills at 8am."], "What time did I take my pills?", "08:00"),
    (["I went swimming.", "I went swimming."], "When did I last go swimming?", "2 June"),
    (["The wifi password is tulip-9931x"], "what's the wi-fi password", "tulip-9931x"),
    (["My Netflix password is Xk29!pqr"], "What is my Gmail password?", None),
    (["My sister's phone number is +44 7911 123456."], "What is my phone number?", None),
    (["My wallet is in my coat.", "Moved the wallet to the safe."], "Where is my wallet?", "safe"),
    (
        ["The charger is in the bag.", "The charger is broken."],
        "Where is the charger?",
        "In the bag",
    ),
    (["I had ramen for dinner."], "What did I have for dinner?", "amen"),
    (["I had ramen for dinner."], "What did I have for breakfast?", None),
    (["I had ramen for dinner."], "What did I eat yesterday?", None),
    (
        ["Mum wants a scarf for her birthday."],
        "What should I get my mother for her birthday?",
        "scarf",
    ),
    (
        ["The car insurance expires on 30 September."],
        "When does my car insurance run out?",
        "30 September",
    ),
    (["I have lived in Ghent for six years."], "How long have I lived in Ghent?", "Six years"),
    (
        ["Dr Okafor said to take 200 mg of ibuprofen."],
        "How much ibuprofen should I take?",
        "200 mg",
    ),
    (["Mia's teacher is Mr Alvarez."], "Who teaches Mia?", "Alvarez"),
    (["I visited Rome.", "I visited Kyoto."], "Which cities have I visited?", "Rome and Kyoto"),
    (["I speak French and German."], "What languages do I speak?", "French and German"),
    (["I play tennis.", "I no longer play tennis."], "Do I play tennis?", "no longer"),
    (["I promised Lena I would send the slides."], "What did I promise Lena?", "slides"),
    (["The bins go out every Tuesday."], "When do the bins go out?", "every Tuesday"),
    (["I moved the sofa to the garage."], "Where do I live?", None),
    (["Saw Yuki, she's moving to Osaka."], "Where do I live?", None),
    (["Dropped the car off, ready Thursday."], "When will the car be ready?", "4 June"),
    (["The fair is from 3 to 5 September."], "When is the fair?", "3 to 5 September"),
    (["Sam's daughter Elsie just turned four."], "How old is Elsie?", "Four"),
    (["Gave the house keys to Fatima."], "Where are the house keys?", "Fatima"),
    (["我住在北京。", "我搬到了上海。"], "我住在哪里？", "上海"),
    (["我的车是白色的。"], "我的车是什么颜色？", "白色"),
    (["我表弟今年28岁。"], "我表妹多大了？", None),
    (["我把车停在地下二层。"], "我的车停在哪里？", "地下二层"),
    (["下周三下午三点开项目会。"], "项目会是什么时候？", "6月10日15:00"),
    (["小李借了我的相机。"], "谁借了我的相机？", "小李"),
    ([RELEASE], "What is the release workflow?", "2. Tag the commit"),
    ([RELEASE], "What are the steps of a release?", "2. Tag the commit"),
    (["To wash the dog: fill the tub, add soap, then rinse."], "How do I walk the dog?", None),
    (["泡茶的步骤：先烧水，然后放入茶叶。"], "怎么泡茶？", "2. 放入茶叶。"),
]


@pytest.mark.parametrize(("notes", "question", "expected"), CASES)
def test_everyday_questions(device, notes, question, expected):
    for days, note in enumerate(notes):
        remember(device, note, START + timedelta(days=days))
    answer = asking.ask(device, question, now=START + timedelta(days=3), reveal=True).answer
    assert expected in (answer or "") if expected else answer is None, answer
