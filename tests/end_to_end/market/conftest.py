from functools import partial

import pytest

from tests.support.trading import User


@pytest.fixture
def user(lapel, cloud, tmp_path):
    return partial(User, lapel=lapel, cloud=cloud, folder=tmp_path)


@pytest.fixture
def ada(user):
    ada = user("ada")
    ada.workflow = ada.learn()
    ada.add_stores()
    return ada


@pytest.fixture
def bob(user, lapel_cloud):
    bob = user("bob")
    lapel_cloud("credits", "issue", "bob", 12)
    return bob
