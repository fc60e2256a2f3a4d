"""Aimed attacks, blasts, fate points on attacks and medicine, and perks from the catalog."""

from urllib.parse import parse_qsl

import pytest

from tests import dom
from tests.cast import new_gm


@pytest.fixture
def gm(db):
    return new_gm("fallout", base_game=True, criticals=True)


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", agility=8, luck=10, level=5, hp=5)


@pytest.fixture
def robot(gm):
    return gm.do("fallout.enemy.add", name="Robot", hp=99, shown="revealed")["sheet"]


def picked(who, row):
    who.do("gear.pick", row=row)
    return who.view()["gear_ids"][-1]


@pytest.mark.parametrize(("part", "blow", "shot"), [("legs", 10, 20), ("head", 20, 40), ("eyes", 30, 60)])
def test_a_part_is_harder_to_hit_and_twice_as_hard_with_a_gun(ann, robot, part, blow, shot):
    def penalty(**weapon):
        plain, aimed = (ann.do("fallout.attack", target=robot, modifier=30, **weapon, **aim) for aim in ({}, at))
        return plain["chance"] - aimed["chance"]

    at = {"part": part}
    assert (penalty(), penalty(item=picked(ann, "scrap-pistol"), distance=2)) == (blow, shot)


def test_a_critical_hit_on_a_part_asks_the_gm_what_it_leaves(gm, ann, robot):
    assert not ann.do("fallout.attack", target=robot, dice=[30])["critical"]
    assert ann.do("fallout.attack", target=robot, part="head", dice=[30])["critical"]
    gm.do("fallout.hit", entry=ann.do("fallout.damage")["seq"])
    (critical,) = (one["about"] for one in gm.awaited() if one["kind"] == "injury")
    gm.do("fallout.injure", critical=critical, injury="blinded", modifier=-2)
    assert [one["label"] for one in ann.view(robot)["statuses"]] == ["Blinded −2/−20"]
    assert "Blinded −20" in gm.do("fallout.attack", sheet=robot, target=ann.sheet)["text"]


def test_a_blast_goes_through_each_ones_armour_and_a_cure_stops_at_the_maximum(gm, ann, robot):
    gm.do("sheet.set", sheet=robot, dt=3)
    gm.do("fallout.blast", sheets=[ann.sheet, robot], amount=4)
    assert (ann.view()["hp"], gm.view(robot)["hp"]) == (1, 98)
    gm.do("fallout.cure", sheets=[ann.sheet, robot], amount=200)
    assert (ann.view()["hp"], gm.view(robot)["hp"]) == (ann.view()["derived"]["max_hp"], 298)


def test_a_fate_point_rerolls_medicine_and_the_patient_gets_the_difference(gm, ann):
    healed = ann.do("fallout.heal", item=picked(ann, "bandage"), dice=[1])
    gm.do("sheet.adjust", sheet=ann.sheet, field="hp", by=-2)
    again = ann.do("fallout.spend", entry=healed["seq"], on="reroll", dice=[4])
    assert again["total"] - healed["total"] == 3 and ann.view()["hp"] == 5 - 2 + again["total"]


def test_a_point_is_burned_in_place_of_an_attack_or_of_a_roll_that_was_asked_for(gm, ann, robot):
    assert ann.do("fallout.burn", target=robot, part="eyes")["success"]
    gm.do("fallout.hit", entry=ann.do("fallout.damage")["seq"])
    assert gm.view(robot)["hp"] < 99
    gm.do("roll.ask", sheets=[ann.sheet], roll="stat-luck", difficulty=30)
    (button,) = dom.values(ann.page(), '#asked [data-do="fallout.burn"]', "data-args")
    ann.post("do/fallout.burn", **dict(parse_qsl(button)))
    assert (ann.log()[-1]["result"]["success"], ann.awaited()) == (True, [])


def test_a_trait_corrects_its_numbers_and_a_level_offers_the_perks_that_fit(gm, ann):
    before = ann.view()
    ann.do("sheet.set", traits=["bookworm"])
    assert ann.view()["base_skills"]["science"] == before["base_skills"]["science"] + 15
    gm.do("sheet.set", sheet=ann.sheet, level=2)
    gm.do("fallout.xp", points=3000)
    offered = set(dom.values(ann.page("level"), "[name=trait]", "value")) - {""}
    assert offered and not offered & {"wiry", "bookworm"}
    assert "does not offer" in ann.refused("fallout.train", level=3, trait="wiry")
    ann.do("fallout.train", level=3, trait=min(offered))
    assert ann.view()["traits"] == ["bookworm", min(offered)]


def test_a_load_puts_statuses_back(gm, ann):
    gm.do("status.add", sheets=[ann.sheet], name="Limping", until="removed")
    gm.do("fallout.save")
    gm.do("status.remove", sheet=ann.sheet, status=1)
    gm.do("status.add", sheets=[ann.sheet], name="Blinded", until="removed")
    gm.do("fallout.load")
    assert [one["name"] for one in ann.view()["statuses"]] == ["Limping"]


def test_a_blast_from_a_private_roll_stays_private(gm, ann, robot):
    bob = gm.add_player("Bob")
    before = bob.log()
    gm.do("fallout.blast", entry=ann.do("dice.roll", formula="d6", audience="private")["seq"], sheets=[robot])
    assert bob.log() == before


def test_the_victim_reads_who_hit_what_armour_stopped_and_what_was_lost(gm, ann, robot):
    bob = gm.add_player("Bob")
    ann.do("gear.add", name="Vest", load=0, armour_class=1, dt_normal=2)
    gm.do("gear.add", sheet=robot, name="Drill", damage="1d4")
    gm.do("fallout.strike", entry=gm.do("fallout.attack", sheet=robot, target=ann.sheet, dice=[1])["seq"], dice=[3])
    told = dom.text(dom.only(ann.page(), "#feed > [data-befalls]"))
    assert all(part in told for part in ("Robot", "Hits Ann for 1", "3 − DT 2 = 1", "Hit points 5 → 4"))
    assert "Hits Ann for 3, before armour" in bob.log()[-1]["text"]


def test_the_attack_form_keeps_the_distance_and_a_blow_names_its_parts(ann, robot):
    ann.do("fallout.attack", target=robot, item=picked(ann, "scrap-pistol"), distance=15)
    assert dom.values(ann.page("attack"), "[name=distance]", "value") == ["15"]
    ann.do("gear.add", name="Sledge", damage="2d6+2", skill="melee_weapons")
    assert "Weapon 2d6+2 · Melee damage +1" in ann.do("fallout.damage", item=ann.view()["gear_ids"][-1])["text"]
