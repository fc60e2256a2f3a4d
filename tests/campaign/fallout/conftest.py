import pytest

from tests.cast import new_gm


@pytest.fixture
def gm(db):
    return new_gm("fallout")


@pytest.fixture
def ann(gm):
    return gm.add_player(
        "Ann", level=5, luck=10, hp=30, skills={"Sneak": 40}, gear=[{"name": "Gun", "damage": "1к8 + 2"}]
    )
