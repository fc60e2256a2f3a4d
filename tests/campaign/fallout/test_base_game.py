import pytest

from tests import dom
from tests.cast import new_gm

STATS = {"strength": 6, "perception": 7, "endurance": 5, "charisma": 3, "intelligence": 6, "agility": 8, "luck": 5}


@pytest.fixture
def gm(db):
    return new_gm("fallout", base_game=True)


@pytest.fixture
def ann(gm):
    ann = gm.add_player("Ann", tags=["small-guns", "sneak", "Repair"], **STATS)
    ann.do("gear.pick", row="scrap-pistol")
    return ann


@pytest.fixture
def guard(gm):
    numbers = {"hp": 40, "armour_class": 15, "dt": 2, "dr": 25, "skill": 60, "sequence": 9}
    return gm.do("fallout.enemy.add", name="Guard", damage="2d10", **numbers)["sheet"]


def awaited(who):
    return [one["kind"] for one in who.api("awaited").json()["awaited"]]


def test_hit_points_follow_their_maximum_while_they_are_full(gm, ann):
    assert ann.view()["hp"] == 31
    ann.do("sheet.set", endurance=7)
    ann.do("sheet.adjust", field="hp", by=-5)
    ann.do("sheet.set", endurance=8)
    assert (ann.view()["hp"], ann.view()["derived"]["max_hp"]) == (30, 37)
    ann.do("sheet.adjust", field="hp", by=99)
    gm.do("fallout.level_up", sheet=ann.sheet)
    assert ann.view()["hp"] == 44


def test_switching_it_on_fills_only_hit_points_that_were_never_set_and_loses_nothing(db):
    gm = new_gm("fallout")
    fresh, down = gm.add_player("Fresh", skills={"Sneak": 48}), gm.add_player("Down", hp=5)
    hardy = gm.add_player("Hardy", hp=90)
    down.do("sheet.adjust", field="hp", by=-5)
    assert "derived" not in fresh.view() and "no “shiv”" in fresh.refused("gear.pick", row="shiv")
    assert "without the base game" in hardy.refused("fallout.attack", target=down.sheet)
    gm.do("fallout.save")
    gm.do("table.set", base_game=True)
    gm.do("fallout.load")
    assert [one.view()["hp"] for one in (fresh, down, hardy)] == [30, 0, 90]
    fresh.do("fallout.load_check", dice=[20])
    assert [fresh.do("fallout.test", skill=name)["value"] for name in ("Sneak", "sneak", "Наука")] == [48, 20, 20]
    fresh.do("sheet.set", tags=["sneak"])
    before = fresh.view()
    gm.do("table.set", base_game=False)
    gm.do("table.set", base_game=True)
    assert fresh.view() == before


def test_a_number_shows_where_it_came_from_and_takes_a_correction(gm, ann):
    ann.do("fallout.amend", number="small-guns", correction=-5, points=3)
    parts = ["Base 5 + 4 × Agility 8 37", "Tagged +20", "Points put in 2 × 3 +6", "Correction −5", "Small guns58"]
    assert dom.texts(ann.page("working?of=small-guns"), ".working li") == parts
    assert "beyond what the levels bring: 3" in gm.log()[-1]["text"]
    assert "Up to 3" in ann.refused("sheet.set", tags=["sneak", "steal", "pilot", "doctor"])
    assert "add up to 45" in ann.do("sheet.set", charisma=8)["text"]
    gm.do("sheet.lock", sheet=ann.sheet)
    ann.refused("fallout.amend", 403, number="max_hp", correction=50)


def test_an_attack_keeps_the_enemys_armour_from_players_until_it_is_revealed(gm, ann, guard):
    assert "57%" in dom.text(ann.page("attack")) and "42%" in dom.text(gm.page(f"attack?sheet={ann.sheet}"))
    shot = ann.do("fallout.attack", target=guard, dice=[43])
    assert (shot["chance"], shot["success"], "margin" in shot, "armour_class" in shot) == (57, False, False, False)
    assert (gm.log()[-1]["result"]["chance"], gm.log()[-1]["result"]["margin"]) == (42, -1)
    assert "42%" not in ann.everything_seen()
    ann.do("fallout.spend", entry=shot["seq"], on="reroll", dice=[42])
    blow = ann.do("fallout.damage", dice=[8])
    assert (blow["total"], awaited(gm)) == (11, ["harm"])
    assert "11 − DT 2 = 9; DR 25% stops 2; 7 gets through" in gm.do("fallout.hit", entry=blow["seq"])["text"]
    assert ("damage" in ann.log()[-1]["result"], "hp" in ann.view(guard), awaited(gm)) == (False, False, [])
    gm.do("fallout.show", sheet=guard, shown="revealed")
    assert (ann.do("fallout.attack", target=guard, distance=30)["chance"], ann.view(guard)["hp"]) == (27, 33)


def test_the_chance_stops_at_95_and_a_critical_hit_doubles_before_armour(gm, ann, guard):
    assert gm.do("fallout.attack", sheet=ann.sheet, target=guard, modifier=200, dice=[96])["chance"] == 95
    shot = ann.do("fallout.attack", target=guard, dice=[5])
    blow = ann.do("fallout.damage", entry=shot["seq"], dice=[7])
    assert "closed" in ann.refused("fallout.damage", entry=shot["seq"])
    assert gm.do("fallout.hit", entry=blow["seq"], target=guard)["damage"] == 14
    gm.do("table.set", criticals=False)
    assert not ann.do("fallout.attack", target=guard, dice=[1])["critical"]


def test_blows_add_melee_damage_and_shots_take_ammo(ann, guard):
    ann.do("sheet.set", strength=9)
    ann.do("gear.pick", row="shiv")
    assert ann.do("fallout.damage", dice=[3])["total"] == 8
    ann.do("gear.edit", item=1, fired=5, spare=2)
    ann.do("fallout.attack", target=guard, item=1)
    assert "empty" in ann.refused("fallout.attack", target=guard)
    ann.do("fallout.reload")
    assert (ann.view()["gear"][0]["fired"], "no spare" in ann.refused("fallout.reload")) == (4, True)


def test_an_enemy_attacks_through_the_armour_that_is_worn(gm, ann, guard):
    ann.do("gear.pick", row="tyre-armour")
    shot = gm.do("fallout.attack", sheet=guard, target=ann.sheet, dice=[42])
    assert (shot["chance"], "chance" in ann.log()[-1]["result"], awaited(gm)) == (42, False, ["harm"])
    assert gm.do("fallout.strike", entry=shot["seq"], dice=[6, 6])["damage"] == 8
    assert "31 → 23" in ann.log()[-1]["text"]
    assert "closed" in gm.refused("fallout.strike", entry=shot["seq"])
    bob = gm.add_player("Bob")
    ann.do("gear.give", item=2, to=bob.sheet)
    assert [one.view()["derived"]["armour_class"] for one in (ann, bob)] == [8, 15]
    bob.do("fallout.equip", item=1, in_use=False)
    assert bob.view()["derived"]["armour_class"] == 5


def test_a_gift_leaves_the_weapon_in_hand_where_it_is(gm, ann):
    bob = gm.add_player("Bob", gear=[{"name": "Pipe", "damage": "1d4"}])
    ann.do("gear.give", item=1, to=bob.sheet)
    assert "Pipe" in dom.texts(bob.page(), "#attack")[0]


def test_a_fight_goes_by_sequence_and_counts_action_points(gm, ann, guard):
    bob = gm.add_player("Bob")
    gm.do("fallout.enemy.add", template="feral-dog", name="Zebra", sequence=30, shown="hidden")
    assert "only in a fight" in ann.refused("fallout.step")
    gm.do("fallout.save", dice=[3])
    assert (gm.do("fallout.initiative.next")["acting"], awaited(ann)) == ("Ann", ["move"])
    ann.do("fallout.attack", target=guard, aimed=True)
    assert ann.do("fallout.step")["action_points"] == 3
    assert "takes 4 action points, and there are 3" in ann.refused("fallout.attack", target=guard)
    ann.refused("fallout.attack", 403, target=guard, allow=True)
    gm.do("fallout.action_points", sheet=ann.sheet, by=1)
    ann.do("fallout.attack", target=guard)
    gm.do("fallout.attack", sheet=ann.sheet, target=guard, allow=True)
    assert ann.do("fallout.end_turn")["acting"] == "Bob"
    assert "not the turn" in ann.refused("fallout.end_turn")
    assert bob.do("fallout.end_turn")["acting"] == "Guard"
    assert (gm.do("fallout.initiative.next")["left"], ann.view()["action_points"]) == (2, 9)
    gm.do("fallout.load")
    assert "Zebra" not in ann.everything_seen()


def test_a_load_brings_back_ammo_medicine_experience_and_the_dead(gm, ann, guard):
    ann.do("gear.pick", row="injector")
    gm.do("fallout.initiative.next")
    ann.do("fallout.step")
    gm.do("fallout.save", dice=[9])
    before = ann.view()
    ann.do("fallout.attack", target=guard)
    ann.do("fallout.heal", item=2)
    gm.do("fallout.xp", points=500)
    gm.do("sheet.retire", sheet=ann.sheet)
    heir = ann.do("sheet.take_new", name="Heir")["sheet"]
    gm.do("fallout.load")
    assert ann.view() == before | {"check_due": True}
    assert dom.values(ann.page(f"?sheet={heir}"), "#status [data-awaited]", "data-focus") == [str(ann.sheet)]


def test_healing(gm, ann):
    bob = gm.add_player("Bob", endurance=9)
    for one in (ann, bob):
        one.do("sheet.set", hp=5)
    ann.do("gear.pick", row="injector")
    assert "heals nothing" in ann.refused("fallout.heal", item=1)
    healed = ann.do("fallout.heal", item=2, target=bob.sheet, dice=[4])
    assert (bob.view()["hp"], len(ann.view()["gear"]), "18" in healed["text"]) == (18, 1, False)
    gm.do("fallout.save")
    assert "run out" in gm.do("fallout.rest", hours=13)["text"]
    gm.do("day.next")
    assert [one.view()["hp"] for one in (ann, bob)] == [8, 27]


def test_a_level_is_offered_by_experience_and_taken_once(gm, ann):
    gm.do("sheet.lock", sheet=ann.sheet)
    gm.do("fallout.xp", points=999)
    assert "takes 1000" in ann.refused("fallout.train", level=2)
    gm.do("fallout.xp", sheet=ann.sheet, points=1)
    assert awaited(ann) == ["level"] and "Skill points left: 17" in ann.page("level")
    assert "by 1" in ann.refused("fallout.train", level=2, points={"sneak": 18})
    taken = ann.do("fallout.train", level=2, points={"sneak": 10, "speech": 2}, perk="Fleet", corrects="sequence", by=2)
    assert "Sneak 49 → 69 · Speech 15 → 17 · Most hit points 31 → 36" in taken["text"]
    assert "not the one" in ann.refused("fallout.train", level=2)
    ann.do("fallout.train", points={"speech": 5})
    view = ann.view()
    assert (view["fate"]["available"], view["derived"]["sequence"], view["base_skills"]["speech"]) == (3, 16, 22)
    assert "Fleet" in ann.page("print")


def test_the_play_tab_has_the_tagged_and_the_latest_skills(ann):
    for skill in ("speech", "sneak", "barter", "pilot", "speech", "doctor"):
        ann.do("fallout.test", skill=skill)
    shown = [text.rsplit(" ", 1)[0] for text in dom.texts(ann.page(), "#play [hx-get^='test?']")]
    assert shown == ["Small guns", "Sneak", "Repair", "Barter", "Doctor", "Pilot"]
    assert len(dom.select(ann.page("tests"), "#all-tests button")) == 7 + 19


def test_a_late_joiners_ledger_names_the_tables_game_session(gm):
    for _each in range(2):
        gm.do("fallout.new_session")
    late = gm.add_player("Late")
    gm.do("fallout.award", sheet=late.sheet, deed="Kindness")
    assert "session 3" in dom.text(dom.only(late.page(), ".ledger"))


def test_two_hits_both_wait_for_the_gm(gm, ann, guard):
    ann.do("fallout.attack", target=guard, dice=[20])
    first = ann.do("fallout.damage", dice=[7])["seq"]
    ann.do("fallout.attack", target=guard, dice=[20])
    second = ann.do("fallout.damage", dice=[3])["seq"]
    assert awaited(gm) == ["harm", "harm"]
    assert [gm.do("fallout.hit", entry=roll)["hp"] for roll in (first, second)] == [[40, 34], [34, 31]]


def test_the_form_warns_of_an_attack_out_of_turn(gm, ann, guard):
    gm.do("fallout.initiative.next")
    assert "not the turn" not in dom.text(ann.page("attack"))
    gm.do("fallout.initiative.next")
    assert "It is not the turn of Ann." in dom.text(ann.page("attack"))


def test_a_character_with_no_hit_points_is_marked(gm, ann):
    assert "Down" not in dom.texts(gm.page(), "#squad .warned")
    ann.do("sheet.set", hp=0)
    assert "Down" in dom.texts(gm.page(), "#squad .warned")
    assert "Down" in dom.texts(ann.page(), "#status .warned")


def test_a_skills_button_counts_the_check_after_a_load(gm, ann):
    gm.do("fallout.save", dice=[9])
    gm.do("fallout.load")
    ann.do("fallout.load_check", dice=[20])
    assert dom.texts(ann.page(), "#play .at-hand button")[0] == "Small guns 67%"


def test_a_field_that_is_left_blank_keeps_the_templates_value(gm):
    robot = gm.do("fallout.enemy.add", template="yard-robot", name="", damage="", hp="")["sheet"]
    assert [attack["damage"] for attack in gm.view(robot)["gear"]] == ["2d6+3", "2d8"]
