"""Contact details from cards and signs, told apart by person, place and time."""

from datetime import UTC, datetime, timedelta

import pytest

from lapel_edge.dialogue import asking
from lapel_edge.intake.recorder import record
from lapel_shared.detect.cards import Card
from lapel_shared.memory import Episodic, Memory

NOW = datetime(2026, 3, 14, 18, tzinfo=UTC)
SIGHTS = [
    (4, "Café Aurora", Card("Inês Valente", "Architect", "Atelier Sul"),
     "ines@example.org\nFax: +351 21 555 0199\nTel: +351 21 555 0100"),
    (1, "City Library", Card("Omar Haddad", "Plumber", "Haddad Pipes"), "omar@example.com"),
    (4, "Café Aurora", None, "Wi-Fi password: galao2026"),
    (2, "Hotel Mar", None, "WiFi password: seaview-88"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("What was the email on the card I saw at the café?", "ines@"),
        ("What was the email on the card I saw yesterday?", "omar@"),
        ("What was the email on that business card?", "omar@"),
        ("what's ines's phone number", "+351 21 555 0100"),
        ("What is the architect's email?", "ines@"),
        ("How can I contact the plumber?", "omar@"),
        ("What is the Wi-Fi password at the café?", "galao2026"),
        ("What's the hotel wifi password?", "seaview-88"),
        ("Whose card did I see at the library?", "Omar Haddad"),
        ("Who was on the card I saw at the library?", "Omar Haddad"),
        ("Where does Inês work?", "Atelier Sul"),
        ("Where did I meet Omar?", "City Library"),
        ("What is Omar's phone number?", None),
        ("What was the email on the card I saw at the airport?", None),
        ("What is the Wi-Fi password at the library?", None),
        ("What is my email?", None),
    ],
)
def test_the_right_entry_answers(device, question, opening):
    for days, place, card, text in SIGHTS:
        secrets, heading = [], [card.name, card.title, card.organisation] if card else []
        details = device.guard.screen("\n".join([*heading, text]), secrets)
        summary = f"A business card: {', '.join(heading)}" if card else ""
        body = Episodic(event_type="sight", summary=summary, details=details, place=place)
        seen = Memory(body=body, time=NOW - timedelta(days=days), provenance="seen")
        record(device, seen, secrets, card=card)
    answer = asking.ask(device, question, now=NOW, reveal=True).answer
    assert (answer or "").startswith(opening) if opening else answer is None, answer
