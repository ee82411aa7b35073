import cv2
import numpy as np
import pytest

from lapel_edge.senses.vision.read import PictureReader
from lapel_edge.tools.demo.scenes import business_card, photograph


@pytest.fixture(scope="session")
def reader():
    return PictureReader()


@pytest.fixture
def card():
    return business_card("Ada Byron", "Analyst", "Engines Ltd", "ada@example.org", "020 7946 0958")


@pytest.fixture
def shoot():
    def shoot(picture, seed=0, angle=0, **faults):
        photo = photograph(picture, seed, angle, **faults)
        return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)

    return shoot
