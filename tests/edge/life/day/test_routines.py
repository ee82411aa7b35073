from datetime import date, timedelta

from lapel_edge.life.upkeep import keep_up
from lapel_edge.manage.forgetting import forget
from lapel_edge.tools.bench.day_routines import bench_routines
from lapel_shared.system.progress import silently

STEPS = ("Made coffee", "Walked Zorblat", "Read the news")


def live(diary, days):
    notes = []
    for number in days:
        day = date(2026, 3, 2) + timedelta(days=number)
        for n, step in enumerate(STEPS):
            notes.append(diary.note(f"{day:%m-%d}T07:{15 * n + number % 7:02}", step))
        keep_up(diary.device)
    return notes


def routines(device):
    return list(device.store.memories(["procedural"], history=True))


def test_three_days_make_a_routine_which_then_grows(diary, device):
    notes = live(diary, range(2))
    assert not routines(device)
    notes += live(diary, [2])
    (first,) = routines(device)
    assert (first.body.entry_type, first.body.steps) == ("routine", STEPS)
    assert first.id in device.db.column("SELECT memory FROM outbox")
    notes += live(diary, [3])
    (grown,) = routines(device)
    assert (grown.id, set(grown.sources)) == (first.id, {note.id for note in notes})
    for question in ("What is my morning routine?", "我早上通常做什么？"):
        reply = diary.ask(question)
        assert "2. Walked Zorblat" in reply.answer
        assert reply.sources[0].id == first.id
    assert diary.ask("What is my evening routine?").answer.startswith("I know of none")


def test_it_is_rebuilt_from_what_remains(diary, device):
    notes = live(diary, range(4))
    forget(device, notes[9:])  # back to the very evidence that it was first made from
    (routine,) = routines(device)
    assert set(routine.sources) == {note.id for note in notes[:9]}
    forget(device, [notes[1]])
    (routine,) = routines(device)
    assert "Zorblat" not in routine.text
    forget(device, [notes[0]])
    assert not routines(device)


def test_an_old_routine_is_rebuilt_too(diary, device):
    notes = live(diary, range(4))
    diary.note("09-01T12:00", "Moved house")
    keep_up(device)
    forget(device, [notes[0]])
    (routine,) = routines(device)
    assert len(routine.sources) == 11


def test_a_forgotten_routine_stays_forgotten(diary, device):
    live(diary, range(3))
    forget(device, routines(device))
    live(diary, range(3, 60, 4))
    assert not routines(device)


def test_planted_routines_are_found_and_none_invented():
    found, invented, in_noise = bench_routines(silently, seeds=[0])
    assert (found["count"], invented["count"], in_noise["count"]) == (found["of"], 0, 0)


def test_a_renamed_place_is_renamed_in_an_old_routine(diary, device):
    live(diary, range(3))
    visits = [diary.at(f"03-0{day}T08:00", "Clinic") for day in (2, 3, 4)]
    keep_up(device)
    diary.note("09-01T12:00", "Moved house")
    keep_up(device)
    assert routines(device)[0].body.steps == (*STEPS, "At Clinic")
    renamed = visits[0].body.model_copy(update={"place": "Studio"})
    device.store.apply(visit.edited(body=renamed) for visit in visits)
    keep_up(device)
    (routine,) = routines(device)
    assert routine.body.steps == (*STEPS, "At Studio")
