import pytest

from tests.support.dashboard import Visit, link_for


@pytest.fixture
def visit(paired, cloud):
    return Visit(link_for(cloud))
