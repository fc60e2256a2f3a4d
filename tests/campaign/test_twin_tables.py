"""Two tables that differ only in their secrets give an outsider the same bytes."""

import pytest

from campaign.core.games import GAMES
from tests.random_scripts import SCRIPTS, SHARED
from tests.twins import Twins

ON_SHOW = {"open_sheets": True, "screen_tracks": True}
TABLES = {
    "road, closed sheets": ("road", {}),
    **{f"{game}, open sheets": (game, ON_SHOW) for game in GAMES},
    "tarawa, closed groups": ("tarawa", ON_SHOW | {"open_groups": False}),
}


@pytest.mark.parametrize(
    ("seed", "times"), [(1, 1), *(pytest.param(seed, 2, marks=pytest.mark.soak) for seed in (2, 3))]
)
@pytest.mark.parametrize("table", TABLES)
def test_an_outsider_cannot_tell(db, table, seed, times):
    """What all games share is played once in each game, and by the soak at every table."""
    game, settings = TABLES[table]
    twins = Twins(game, seed, **settings, **({"base_game": True} if game == "fallout" else {}))
    is_a_repeat = times == 1 and table in ("road, open sheets", "tarawa, open sheets")
    twins.play([one for one in SCRIPTS[game] if not (is_a_repeat and one in SHARED)] * times)
    assert len(twins.secrets) >= 12 and twins.open_steps >= 20
