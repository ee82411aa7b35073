from datetime import UTC, datetime, timedelta

import cv2
import numpy as np
import pytest

from lapel_edge.senses.vision.frames import Frame
from lapel_edge.senses.vision.gate import Gate
from lapel_edge.senses.vision.media import load_photo
from lapel_edge.tools.demo.scenes import business_card, draw_day, sign

START = datetime(2025, 3, 4, tzinfo=UTC)


def reasons(images, seconds=1.5):
    gate, verdicts = Gate(), []
    for index, image in enumerate(images):
        verdicts += gate.offer(Frame(image, str(index), START + timedelta(seconds=seconds * index)))
    verdicts = sorted(verdicts + gate.flush(), key=lambda verdict: verdict.frame.time)
    assert [verdict.frame.ref for verdict in verdicts] == [str(i) for i in range(len(images))]
    return [verdict.reason for verdict in verdicts]


def test_dark_and_blurred_frames_are_dropped(card, shoot):
    assert reasons([shoot(card, light=0.05), shoot(card, blur=40)]) == ["dark", "blurred"]


def test_light_text_on_black_is_not_dark():
    screen = cv2.putText(
        np.zeros((720, 1280, 3), np.uint8), "make test", (40, 80), 0, 1, (255,) * 3, 2
    )
    assert reasons([screen]) == [None]


def test_the_sharpest_of_a_shaken_run_is_kept(card, shoot):
    soft = [cv2.GaussianBlur(shoot(card, seed), (0, 0), 1.3) for seed in (1, 2)]
    assert reasons([soft[0], shoot(card, 3), soft[1]]) == ["repeat", None, "repeat"]


def test_cards_of_one_template_are_all_kept(shoot):
    people = [("Ann Lee", "ann"), ("Dan Lee", "dan"), ("Ann Lee", "lee"), ("Amy Low", "amy")]
    cards = [
        business_card(name, "Buyer", "Acme", f"{user}@example.com", "555 0100")
        for name, user in people
    ]
    assert reasons([shoot(card, seed) for seed, card in enumerate(cards)]) == [None] * 4


def test_a_glance_back_is_a_repeat_but_a_later_visit_is_not(card, shoot):
    images = [shoot(card, 1), shoot(sign(["Exit"])), shoot(card, 2)]
    assert reasons(images) == [None, None, "repeat"]
    assert reasons(images, seconds=3600) == [None, None, None]


def test_a_long_stare_is_kept_once_without_waiting_for_its_end(card, shoot):
    gate, image = Gate(), shoot(card)[::2, ::2]
    frames = [Frame(image, "a", START + timedelta(seconds=1.5 * index)) for index in range(7)]
    verdicts = [verdict for frame in frames for verdict in gate.offer(frame)]
    assert [verdict.reason for verdict in verdicts].count(None) == 1
    assert gate.flush() == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (20, 20), (17, 640)])
def test_odd_sizes_get_verdicts(shape):
    image = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert reasons([image, image]).count(None) <= 1


def test_the_demo_day_keeps_one_legible_frame_a_scene(tmp_path, reader):
    frames = [load_photo(path, UTC) for path in draw_day(tmp_path, START)]
    assert [frame.time for frame in frames] == sorted(frame.time for frame in frames)
    found = reasons([frame.image for frame in frames])
    assert set(found) == {None, "dark", "blurred", "repeat"}
    kept = [frame for frame, reason in zip(frames, found, strict=True) if reason is None]
    assert [reader.read(frame.image).rows[0][0] for frame in kept] == [
        "Café Luna",
        "Maya Okafor",
        "Guest Wi-Fi",
        "Project Falcon plan",
        "Lemon Pasta Recipe",
    ]


def crowd(seed):
    """A room in which blobs wander, with the same colours throughout."""
    room = np.full((480, 640, 3), 110, np.uint8)
    places = np.random.default_rng(0).integers(0, (640, 480), (60, 2))
    for index, place in enumerate(places + np.random.default_rng(seed).integers(-9, 10, (60, 2))):
        cv2.circle(room, place.tolist(), 22, (40 + 3 * index, 170, 220 - 3 * index), -1)
    return room


def test_a_scene_in_motion_is_sampled_now_and_then():
    rooms = [crowd(seed) for seed in (1, 2, 3)]
    assert reasons(rooms).count(None) == 1
    assert reasons(rooms, seconds=90).count(None) == 3


@pytest.mark.parametrize("width", [220, 320])
def test_a_new_card_is_noticed_amid_motion(width):
    rooms = [crowd(1), crowd(2)]
    for room, name in zip(rooms, ("Ann Lee", "Raj Rao"), strict=True):
        card = business_card(name, "Buyer", "Acme", f"{name[:3]}@example.com", "555 0100")
        card.thumbnail((width, width))
        room[150 : 150 + card.height, 160 : 160 + card.width] = np.asarray(card)
    assert reasons(rooms) == [None, None]


def test_a_turning_head_is_sampled_but_a_card_held_up_is_kept(card):
    wall = np.hstack([crowd(seed) for seed in range(4)])
    views = [wall[:, 45 * step : 45 * step + 640].copy() for step in range(40)]
    assert reasons(views).count(None) <= 10
    card.thumbnail((300, 300))
    for view, at in ((views[13], 150), (views[14], 165)):
        view[at : at + card.height, at : at + card.width] = np.asarray(card)
    assert None in reasons(views)[13:15]


def slide(*bullets):
    page = np.full((540, 960, 3), 250, np.uint8)
    for row, text in enumerate(("Plans for the year", *bullets)):
        cv2.putText(page, text, (90, 90 + 60 * row), 0, 1, (30, 30, 30), 2, cv2.LINE_AA)
    return page


def test_a_slide_is_kept_in_its_finished_state():
    built = slide("Hire two people", "Open in Porto")
    ticked = cv2.line(built.copy(), (800, 400), (830, 440), (0, 0, 200), 2)
    slides = [slide(), slide("Hire two people"), built, ticked, slide("Close the shop")]
    assert reasons(slides) == ["repeat", "repeat", "repeat", None, None]


def test_a_late_addition_to_a_kept_slide_is_kept_too():
    found = reasons([slide("Hire two people")] * 10 + [slide("Hire two people", "Or 3")])
    assert found.count(None) == 2
    assert found[-1] is None


def test_print_is_more_novel_than_scenery(card, shoot):
    def novelty(image):
        gate = Gate()
        (verdict,) = gate.offer(Frame(image, "a", START)) + gate.flush()
        return verdict.novelty

    assert 0 < novelty(crowd(1)) < novelty(shoot(card)) <= 1
