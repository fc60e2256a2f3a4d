import pytest

from tests.cast import gm_with_rules


@pytest.fixture
def gm(db):
    return gm_with_rules("own")


@pytest.fixture
def ann(gm):
    ann = gm.add_player("Ann")
    ann.do("own.playbook", playbook="diver")
    return ann
