from pathlib import Path

import pytest

from rules.catalog.shipped import shipped
from tests import dom
from tests.campaign.road.conftest import armed, boxes

FULL = [6, 6]


def use(who, skill, dice=FULL, choices=None, **more):
    rolled = who.do("road.move", move="use-skill", skill=skill, dice=dice, **more)
    return rolled if choices is None else who.do("road.confirm", entry=rolled["seq"], choices=choices)


@pytest.mark.parametrize("skill", shipped("skills"))
def test_a_skill_rolls_expertise_or_else_luck_and_offers_its_risks(gm, skill):
    ann = gm.add_player("Ann", expertise=2, luck=-1)
    untrained = use(ann, skill)
    assert (untrained["move"], untrained["total"], "costs something" in untrained["text"]) == ("trust-fate", 11, True)
    ann.do("sheet.set", skills=[skill.upper()])
    assert use(ann, skill, [3, 3])["total"] == 8
    assert shipped("skills")[skill]["risks_en"].replace("\n", " · ") in gm.log()[-1]["text"]


def test_acrobatics_buys_one_more_once(gm):
    ann = gm.add_player("Ann", skills=["acrobatics"])
    leap = use(ann, "acrobatics", [3, 3])["seq"]
    assert (ann.do("road.boost", entry=leap)["outcome"], boxes(ann, ann, "energy")[0]) == ("partial", 4)
    ann.refused("road.boost", entry=leap)
    ann.refused("road.boost", entry=use(ann, "stealth")["seq"])


def test_stealth_makes_one_action_succeed_without_a_roll(gm, foe):
    ann = gm.add_player("Ann", skills=["stealth"])
    use(ann, "stealth", choices=[1], target=foe)
    sure = ann.do("road.move", move="lets-dance", target=foe, bonuses=[1])
    assert (sure["dice"], sure["outcome"]) == ([], "full")
    ann.refused("road.move", move="lets-dance", target=foe, bonuses=[1])


def test_a_trap_is_kept_until_it_matters(gm):
    ann = gm.add_player("Ann", skills=["traps"])
    ann.do("road.trap.set", skill="traps", text="A wire on the stairs")
    gm.do("scene.start", title="Later")
    assert "A wire on the stairs" in ann.page("move?move=use-skill&trap=1")
    assert "also catches another" in use(ann, "traps", trap=1)["text"]
    ann.refused("road.move", move="use-skill", skill="traps", trap=1)


def test_repair(gm, ann, car):
    ann.do("sheet.set", skills=["repair"])
    gm.do("road.damage", sheet=car, amount=3)
    gm.do("road.defect", sheet=car, defect="tyre")
    use(ann, "repair", choices=[1], target=car)
    use(ann, "repair", choices=[2], target=car)
    assert (boxes(ann, car, "damage"), ann.view(car)["defects"], boxes(ann, ann, "energy")[0]) == ((10, 2, 0), [], 3)
    gm.do("road.damage", sheet=car, amount=12, kind="heavy")
    assert "destroyed" in ann.refused("road.move", move="use-skill", skill="repair", target=car)


def test_a_thrown_grenade_takes_both_tracks(gm, ann, foe):
    ann.do("sheet.set", skills=["throwing"])
    use(ann, "throwing", choices=[2], weapon=armed(ann, "grenade"), target=foe, range="medium")
    assert boxes(gm, foe) == boxes(gm, foe, "energy") == (6, 0, 3)
    assert ann.do("road.move", move="assess", bonuses=[1])["modifier"] == 1


def test_first_aid(gm, ann, bob):
    ann.do("sheet.set", skills=["first-aid"])
    assert "no clean Health" in ann.refused("road.move", move="use-skill", skill="first-aid", target=bob.sheet)
    gm.do("road.damage", sheet=bob.sheet, amount=9)
    assert "helpless" in bob.refused("road.move", move="assess")
    use(ann, "first-aid", choices=[], target=bob.sheet)
    assert boxes(bob, bob) == (1, 4, 0)


def test_perks_that_shape_the_sheet(gm):
    view = gm.add_player("Ann", might=1, perks="tough, enduring, load-bearer").view()
    assert (view["health"]["clean"], view["energy"]["clean"], view["load_limit"]) == (6, 6, 6)


def test_reputation_counts_only_when_ticked_on_a_social_move(gm):
    ann = gm.add_player("Ann", perks=["reputation"])
    assert [ann.do("road.move", move="deceive", perks=ticked)["modifier"] for ticked in ([], ["reputation"])] == [0, 1]
    ann.refused("road.move", move="ram", perks=["reputation"])


def test_reminders_reach_the_gm(gm):
    gm.add_player("Ann", perks=["survival-instinct", "quick-draw"])
    assert dom.texts(gm.page(), ".flagged[title]:not([title=''])") == [
        "Survival instinct",
        "Quick draw",
        "A strong build",
    ]


def test_instant_reload(gm):
    ann = gm.add_player("Ann", perks=["instant-reload"])
    assert ann.do("road.reload", weapon=armed(ann, "pistol"))["takes_turn"] is False


def test_will_to_live(gm):
    ann = gm.add_player("Ann", perks=["will-to-live"])
    for _ in range(2):
        gm.do("road.damage", sheet=ann.sheet, amount=5)
        ann.do("road.move", move="assess")
        ann.refused("road.move", move="assess")
        gm.do("road.treat", sheet=ann.sheet, boxes=1)


def test_battle_rush_and_the_killing_blow(gm):
    ann = gm.add_player("Ann", perks=["battle-rush"])
    gun, foes = armed(ann, "shotgun"), gm.do("road.enemy.add", template="raider", count=2)["sheets"]

    def shoot(foe, **more):
        shot = ann.do("road.move", move="rock-n-roll", weapon=gun, target=foe, dice=FULL, **more)
        return shot["modifier"], ann.do("road.confirm", entry=shot["seq"])["text"]

    assert "Raider 1: Helpless" in shoot(foes[0])[1]
    ann.refused("road.move", move="assess", bonuses=[1])
    assert shoot(foes[1], bonuses=[1])[0] == 1
    ann.refused("road.move", move="rock-n-roll", bonuses=[1])
    assert "Killed" in shoot(foes[0])[1]


def test_erudite(gm):
    assert (
        gm.add_player("Ann", expertise=2, perks=["erudite"]).do("road.move", move="recall", dice=[3, 4])["total"] == 7
    )


def test_seductive_rerolls_only_a_missed_persuade(gm):
    ann = gm.add_player("Ann", perks=["seductive"])
    for move, dice in (("persuade", [4, 4]), ("deceive", [1, 1])):
        ann.refused("road.reroll", entry=ann.do("road.move", move=move, dice=dice)["seq"], perk="seductive")
    missed = ann.do("road.move", move="persuade", dice=[1, 1])["seq"]
    assert ann.do("road.reroll", entry=missed, perk="seductive", dice=FULL)["outcome"] == "full"


def test_heads_or_tails_works_once_a_scene(gm):
    ann = gm.add_player("Ann", perks=["heads-or-tails"])
    for _ in range(2):
        seq = use(ann, "computers")["seq"]
        ann.do("road.reroll", entry=seq, perk="heads-or-tails")
        assert "once a scene" in ann.refused("road.reroll", entry=seq, perk="heads-or-tails")
        gm.do("scene.start", title="Later")


def test_a_veteran_driver_pays_to_ignore_every_penalty(gm, ann, car):
    ann.do("sheet.set", perks=["veteran-driver"], expertise=1)
    for defect in ("tyre", "view"):
        gm.do("road.defect", sheet=car, defect=defect)
    assert ann.do("road.move", move="extreme-driving", modifier=-1)["modifier"] == -3
    assert ann.do("road.move", move="extreme-driving", modifier=-1, perks=["veteran-driver"])["modifier"] == 1
    assert boxes(ann, ann, "energy")[0] == 4


def test_no_code_outside_the_shipped_rows_names_a_perk():
    root = Path(__file__).parents[3]
    folders = ("campaign", "rules", "sheets", "templates", "static/js")
    code = "".join(
        path.read_text()
        for folder in folders
        for kind in ("py", "html", "js")
        for path in (root / folder).rglob(f"*.{kind}")
        if path.parent.name != "migrations"
    )
    assert len(shipped("perks")) == 13
    assert [perk for perk in shipped("perks") if f'"{perk}"' in code] == []


def test_a_knife_is_thrown_further_than_it_reaches_in_hand(ann, foe):
    throw = {"move": "use-skill", "skill": "throwing", "weapon": armed(ann, "knife"), "target": foe}
    assert ann.do("road.move", range="medium", **throw)["target_name"] == "Raider"
    assert "no further than: Medium" in ann.refused("road.move", range="long", **throw)


def test_a_change_of_skill_fills_in_what_it_newly_asks(ann, car):
    form = "preview/road.move?move=use-skill&skill=repair"
    chosen = f"option[selected][value='{car}']"
    assert dom.select(ann.page(form), chosen)
    assert not dom.select(ann.page(f"{form}&target="), chosen)
