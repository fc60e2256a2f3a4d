import pytest

from rules.refusal import Refusal
from rules.tarawa import pools
from rules.tarawa.marine import Marine
from rules.tarawa.settings import Settings


def test_points_run_out_and_a_new_day_refills_them():
    spent = pools.spend(pools.spend(Marine(combat=2), "combat"), "combat")
    with pytest.raises(Refusal, match="No Combat points"):
        pools.spend(spent, "combat")
    assert pools.points_left(pools.new_day(spent), "combat") == 2


def test_a_burned_point_costs_one_today_and_one_on_every_later_day():
    marine = pools.burn(Marine(grit=3), "grit", 1, Settings())
    for _ in range(3):
        assert pools.points_left(marine, "grit") == 2
        marine = pools.new_day(marine)


def test_burning_takes_an_unspent_point():
    with pytest.raises(Refusal, match="No Grit points"):
        pools.burn(pools.spend(Marine(grit=1), "grit"), "grit", 1, Settings())


@pytest.mark.parametrize("day", [3, 4])
def test_no_burning_on_or_after_the_last_day(day):
    with pytest.raises(Refusal, match="day 3"):
        pools.burn(Marine(grit=3), "grit", day, Settings())
    assert pools.burn(Marine(grit=3), "grit", day, Settings(last_day=5)).pools["grit"].burned_today == 1
