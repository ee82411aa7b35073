from datetime import UTC, datetime, timedelta

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Frame
from lapel_edge.senses.vision.gate import Gate

START = datetime(2025, 3, 4, tzinfo=UTC)


def desktop(line="retries = 3", clock="09:00", cursor=False):
    screen = np.full((1080, 1920, 3), 30, np.uint8)
    for text, place in (("[network]", (40, 280)), (line, (40, 300)), (clock, (1800, 20))):
        cv2.putText(screen, text, place, 0, 0.45, (220, 220, 220), 1, cv2.LINE_AA)
    if cursor:
        screen[288:304, 200:208] = 220
    return screen


def kept(screens, seconds=1.5):
    gate = Gate(screen=True)
    return [
        index
        for index, screen in enumerate(screens)
        for verdict in gate.offer(Frame(screen, "s", START + timedelta(seconds=seconds * index)))
        if verdict.reason is None and verdict.novelty > 0
    ]


def test_one_character_keeps_the_frame_and_so_does_changing_it_back():
    assert kept(desktop(f"retries = {digit}") for digit in "33883") == [0, 2, 4]


def test_a_cursor_and_a_clock_are_ignored_but_an_edit_beside_them_is_not():
    screens = (
        desktop(f"retries = {3 if tick < 15 else 5}", f"09:00:{tick * 3 // 2:02}", tick % 2)
        for tick in range(30)
    )
    assert [index for index in kept(screens) if index > 2] == [15]


def test_a_clock_without_seconds_is_learned():
    assert kept((desktop(clock=f"09:{tick // 3:02}") for tick in range(15)), seconds=20) == [0, 3]


def test_a_counter_is_kept_when_it_comes_to_rest():
    assert kept(desktop(f"retries = {digit}") for digit in "2345688")[-1] == 6
