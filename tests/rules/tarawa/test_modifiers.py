import pytest

from rules.refusal import Refusal
from rules.tarawa import mind, modifiers
from rules.tarawa.marine import Item, Marine
from rules.tarawa.modifiers import Declared, Part
from rules.tarawa.settings import Settings

LADEN = (Item(1, {}, 2),)


def total(marine, attribute="combat", settings=Settings(), **declared):  # noqa: B008
    return modifiers.total(modifiers.gather(marine, Declared(attribute, **declared), settings))


def test_shock_and_watching_lie_outside_the_cap():
    assert total(Marine(shock=2), given=[Part("gm", -45)], watching="Ann") == -50


def test_ordinary_modifiers_are_summed_before_the_cap():
    assert total(Marine(condition=6), given=[Part("gm", 45)]) == 30
    assert total(Marine(condition=6, morale=5, stress=5, gear=LADEN), "physics") == -30


@pytest.mark.parametrize(
    ("attribute", "movement", "penalty"),
    [
        ("combat", None, -5),
        ("physics", None, -10),
        ("combat", "none", 0),
        ("physics", "light", -5),
        ("grit", "heavy", 0),
    ],
)
def test_load_goes_by_movement(attribute, movement, penalty):
    assert total(Marine(gear=LADEN), attribute, movement=movement) == penalty


@pytest.mark.parametrize(
    ("source", "fine", "hit"),
    [
        ("winded", Marine(condition=7), Marine(condition=6)),
        ("shaken", Marine(stress=11), Marine(stress=12)),
        ("low-morale", Marine(morale=7), Marine(morale=6)),
    ],
)
def test_penalties_by_situation_can_be_switched_off(source, fine, hit):
    assert (total(fine), total(hit), total(hit, switched_off=[source])) == (0, -10, 0)


def test_penalties_follow_the_settings():
    assert total(Marine(condition=8), settings=Settings(winded_at=8, winded_penalty=-15)) == -15


def test_buying_off_shock_cures_nothing_and_does_not_wind_that_roll():
    marine = Marine(shock=3, condition=7)
    after = modifiers.act(marine, 2)
    assert (total(marine, buy_off_shock=2), after.condition, after.shock, total(after)) == (-5, 5, 3, -25)


@pytest.mark.parametrize("marine", [Marine(shock=1), Marine(shock=5, condition=1)])
def test_what_cannot_be_bought_off(marine):
    with pytest.raises(Refusal):
        modifiers.act(marine, 2)


def test_the_crash_comes_after_the_roll_that_adrenaline_fuels():
    marine = mind.adrenaline(Marine(stress=9, condition=8), 9, scene=0)
    modifiers.check_fit(marine, scene=0)
    assert (total(marine, given=[Part("gm", 40)]), total(modifiers.act(marine))) == (45, -10)
    assert total(marine, scene=1) == -10


@pytest.mark.parametrize("unfit", [{"condition": 0}, {"morale": 0}])
def test_an_unfit_marine_acts_only_by_leave_and_once(unfit):
    allowed = Marine(**unfit, allowed_to_act=True)
    modifiers.check_fit(allowed, 0)
    with pytest.raises(Refusal, match="GM can allow"):
        modifiers.check_fit(modifiers.act(allowed), 0)
