"""What a button or a preview shows is what then happens."""

import random
import re
from urllib.parse import parse_qsl, urlencode

import pytest

from campaign.engine.actions import ACTIONS
from tests import dom
from tests.cast import new_gm

COUNTERS = {"Condition": "condition", "Cond": "condition", "Morale": "morale", "Stress": "stress", "▼": "load"}
DEEDS = ("tarawa.exert", "tarawa.push_on", "tarawa.steel", "tarawa.pack")
REHEARSED = {"tarawa.suppress", "tarawa.adrenaline", "tarawa.burn", "tarawa.rest", "tarawa.consume"}
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(3, 40))]


def number(text):
    return int(text.replace("−", "-"))


def steps_in(caption):
    return {
        COUNTERS[name]: number(step) for step, name in re.findall(r"([+−]\d+) (\w+|▼)", caption) if name in COUNTERS
    }


def moved(before, after):
    return {name: after[name] - before[name] for name in COUNTERS.values() if after[name] != before[name]}


def press(person, action, arguments):
    return person.client.post(f"{person.base}do/{action}", arguments)


def shuffle(gm, ann, chance):
    """Near the bounds, where captions go wrong."""
    gear = [{"name": "Gun", "load": chance.randint(0, 8)}, {"name": "Pack", "load": chance.randint(1, 3), "pack": True}]
    gm.do(
        "sheet.set",
        sheet=ann.sheet,
        condition=chance.choice([1, 2, 6, 8, 9, 9]),
        morale=chance.choice([1, 6, 12, 998]),
        stress=chance.choice([4, 7, 15, 40]),
        shock=chance.randint(0, 2),
        gear=gear,
    )


@pytest.fixture
def ann(gm):
    ann = gm.add_player("Ann", combat=20, physics=8, grit=20)
    gm.do("tarawa.state.add", sheets=[ann.sheet], name="Thirst")
    return ann


def test_every_action_with_a_preview_is_tried_here():
    shown = {one.id for one in ACTIONS.values() if one.prefix == "tarawa" and (one.preview or one.rehearsed)}
    assert shown == {*REHEARSED, "tarawa.roll", "tarawa.turn.apply"}


@pytest.mark.parametrize("seed", SEEDS)
def test_captions(seed, gm, ann):
    chance = random.Random(seed)
    for action in (*DEEDS, "tarawa.pack", "tarawa.adrenaline", "tarawa.adrenaline"):
        shuffle(gm, ann, chance)
        before, control = ann.view(), dom.select(ann.page(), f'[data-do="{action}"]')[-1]
        if action in DEEDS:
            caption, arguments = dom.text(control), dict(parse_qsl(control.get("data-args")))
        else:
            option = chance.choice(dom.select(control, "option"))
            caption, arguments = dom.text(option), dict(control.form_values()) | {"points": option.get("value")}
        assert press(ann, action, arguments).status_code == 200
        assert moved(before, ann.view()) == steps_in(caption)
        if action not in DEEDS:
            assert f"+{ann.log()[-1]['result']['bonus']} to the roll" in caption


@pytest.mark.parametrize("seed", SEEDS)
def test_rehearsals(seed, gm, ann):
    chance, own, chosen = random.Random(seed), {"sheet": ann.sheet}, {"sheets": ann.sheet}
    given = {
        "tarawa.suppress": own,
        "tarawa.adrenaline": own | {"points": 4},
        "tarawa.burn": own | {"attribute": "combat"},
        "tarawa.rest": chosen | {"minutes": chance.choice([15, 45, 200])},
        "tarawa.consume": chosen | {"name": chance.choice(["Glucose", "Benzedrine"])},
    }
    for action in sorted(REHEARSED):
        shuffle(gm, ann, chance)
        before, shown = ann.view(), dom.text(gm.page(f"preview/{action}?{urlencode(given[action])}"))
        gm.do(action, **given[action])
        told = re.findall(r"(Condition|Morale|Stress) (\d+) → (\d+)", shown)
        assert moved(before, ann.view()) == {COUNTERS[name]: int(now) - int(was) for name, was, now in told}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_end_of_a_turn(seed, gm, ann):
    chance = random.Random(seed)
    shuffle(gm, ann, chance)
    gm.do("tarawa.turn.open", text="The pier")
    gm.do("tarawa.turn.resolve", casualties=["light"])
    form = {"stress": chance.randint(-5, 15), "morale": chance.randint(-3, 3), "minutes": chance.choice([0, 45])}
    before, shown = ann.view(), gm.page(f"preview/tarawa.turn.apply?{urlencode(form)}")
    gm.do("tarawa.turn.apply", promise=dom.values(shown, "[name=promise]", "value")[0], **form)
    told = re.findall(r"(Condition|Morale|Stress) (\d+) → (\d+)", dom.text(shown))
    assert moved(before, ann.view()) == {COUNTERS[name]: int(now) - int(was) for name, was, now in told}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("setting", ["free", "asked", "turn", "asked in a turn"])
def test_odds(seed, setting, gm, ann):
    chance = random.Random(f"{seed} {setting}")
    shuffle(gm, ann, chance)
    form = {"sheet": ann.sheet, "attribute": chance.choice(["combat", "physics"]), "modifier": chance.randint(-20, 20)}
    if "turn" in setting:
        turn = gm.do("tarawa.turn.open", options=[{"text": "Go", "modifier": 15, "stress": 3, "movement": "heavy"}])
        ann.do("tarawa.turn.answer", option="A")
        form |= {"turn": turn["turn"]} if setting == "turn" else {}
    if "asked" in setting:
        gm.do("roll.ask", sheets=[ann.sheet], roll=form["attribute"], modifier=-7)
    odds, stake = ann.page(f"preview/tarawa.roll?{urlencode(form)}"), chance.choice(["low", "high"])
    (shown,), (promise,) = dom.texts(odds, f"[value={stake}] .odds-bar"), dom.values(odds, "[name=promise]", "value")
    rolled = ann.do("tarawa.roll", stake=stake, promise=promise, **form)
    assert shown == f"{sum(die + rolled['modifier'] >= {'low': 40, 'high': 60}[stake] for die in range(1, 101))}%"


def test_pushing_on_at_one_short_of_the_maximum(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, condition=9)
    assert steps_in(dom.texts(ann.page(), '[data-do="tarawa.push_on"]')[0]) == {"condition": 1}


@pytest.mark.parametrize(
    ("action", "meanwhile"),
    [
        ("tarawa.exert", {"gear": [{"name": "Gun", "load": 9}]}),
        ("tarawa.push_on", {"condition": 9}),
        ("tarawa.steel", {"stress": 30}),
        ("tarawa.pack", {"gear": [{"name": "Pack", "load": 3, "pack": True}]}),
        ("tarawa.adrenaline", {"condition": 2}),
        ("tarawa.roll", {"shock": 1}),
    ],
)
def test_a_stale_price_is_refused_and_a_harmless_change_is_not(action, meanwhile, db):
    gm = new_gm()
    ann = gm.add_player(
        "Ann", physics=2, grit=2, condition=8, stress=5, gear=[{"name": "Pack", "load": 1, "pack": True}]
    )
    gm.do("tarawa.state.add", sheets=[ann.sheet], name="Thirst")
    control = dom.select(ann.page(), f'[data-do="{action}"]')[-1]
    arguments = dict(parse_qsl(control.get("data-args")) if action in DEEDS else control.form_values())
    arguments |= {"stake": "low", "attribute": "grit", "modifier": 5} if action == "tarawa.roll" else {}
    change = gm.do("sheet.set", sheet=ann.sheet, **meanwhile)
    assert press(ann, action, arguments).json()["error"]["code"] == "changed"
    gm.do("log.undo", entry=change["seq"])
    gm.do("sheet.set", sheet=ann.sheet, rank="Cpl")
    assert press(ann, action, arguments).status_code == 200
