import pytest

from tests import dom
from tests.campaign.road.conftest import armed, boxes, item, waiting_harm

STATS = {"might": -1, "aim": 2, "expertise": 1, "personality": 0, "luck": -1}
MISS, PARTIAL, FULL = [1, 1], [4, 4], [6, 6]


def settle(who, move, dice, choices=(), confirm=None, **more):
    rolled = who.do("road.move", move=move, dice=dice, **more)
    return who.do("road.confirm", entry=rolled["seq"], choices=list(choices), **(confirm or {}))


@pytest.mark.parametrize(
    ("stat", "moves"),
    [
        ("aim", "rock-n-roll aimed-shot suppressive-fire dual-wield"),
        ("expertise", "assess use-skill extreme-driving ram"),
        ("personality", "persuade deceive read-person"),
        ("might", "lets-dance"),
        ("luck", "trust-fate"),
    ],
)
def test_each_move_adds_its_stat(ann, stat, moves):
    ann.do("sheet.set", **STATS)
    for move in moves.split():
        rolled = ann.do("road.move", move=move, dice=[4, 4])
        assert (rolled["total"], rolled["parts"][0]["source"]) == (8 + STATS[stat], stat)


def test_something_else_takes_any_stat_or_none(ann):
    ann.do("sheet.set", aim=2)
    assert ann.do("road.move", move="Something Else", dice=[3, 3])["outcome"] == "miss"
    assert ann.do("road.move", move="something-else", stat="aim", modifier=2, dice=[3, 3])["outcome"] == "full"


def test_what_cannot_be_rolled(gm, ann, foe):
    assert "not rolled" in ann.refused("road.move", move="help-or-hinder")
    assert "no move" in ann.refused("road.move", move="recall")
    assert "not a character" in gm.refused("road.move", sheet=foe, move="assess")


@pytest.mark.parametrize(
    ("dice", "choices", "left", "ammo"),
    [(FULL, [], 6, 2), (PARTIAL, [2], 6, 1), (PARTIAL, [3], 6, 2), (PARTIAL, [4], 7, 2)],
)
def test_rock_n_roll(ann, foe, gm, dice, choices, left, ammo):
    settle(ann, "rock-n-roll", dice, choices, weapon=armed(ann, "revolver"), target=foe)
    assert (boxes(gm, foe)[0], item(ann, "Revolver")["left"]) == (left, ammo)


def test_range_halves_down_then_the_move_halves_up_then_armour(gm, ann, foe):
    gun = armed(ann, "revolver")
    settle(ann, "rock-n-roll", [4, 5], [4], weapon=gun, target=foe, range="long")
    assert boxes(gm, foe)[0] == 8
    gm.do("sheet.set", sheet=foe, armour=1)
    assert ann.do("road.move", move="rock-n-roll", weapon=gun, range="sniper")["modifier"] == -2
    settle(ann, "rock-n-roll", FULL, weapon=gun, target=foe)
    assert boxes(gm, foe)[0] == 6


@pytest.mark.parametrize(("choices", "health", "morale"), [([2, 5], 6, 1), ([3, 4], 8, 3)])
def test_aimed_shot(gm, ann, foe, choices, health, morale):
    gm.do("sheet.set", sheet=foe, armour=1)
    shot = ann.do("road.move", move="aimed-shot", weapon=armed(ann, "revolver"), target=foe, dice=FULL)["seq"]
    assert "to pick: 2" in ann.refused("road.confirm", entry=shot, choices=choices[:1])
    ann.do("road.confirm", entry=shot, choices=choices)
    assert (boxes(gm, foe)[0], boxes(gm, foe, "morale")[0]) == (health, morale)
    assert "closed" in ann.refused("road.confirm", entry=shot, choices=choices)


def test_suppressive_fire(gm, ann, bob):
    smg, pistol, _theirs = armed(ann, "smg"), armed(ann, "pistol"), armed(bob, "assault-rifle")
    assert ann.do("road.move", move="suppressive-fire", weapon=smg, extra_ammo=3, range="close")["modifier"] == 4
    assert "empty" in ann.refused("road.move", move="suppressive-fire", weapon=smg)
    assert "Not enough ammo" in ann.refused("road.move", move="suppressive-fire", weapon=pistol, extra_ammo=2)
    ann.do("road.move", move="suppressive-fire", weapon=pistol, extra_ammo=2, partner=bob.sheet)
    assert item(bob, "Assault rifle")["left"] == 4
    assert "takes a turn" in ann.do("road.reload", weapon=pistol)["text"]
    ann.do("road.reload", weapon=smg)
    ann.do("road.move", move="suppressive-fire", weapon=pistol, second_weapon=smg, extra_ammo=3)
    assert (item(ann, "Pistol")["left"], item(ann, "Submachine gun")["left"]) == (0, 3)


def test_two_guns(gm, ann, foe):
    guns = {"weapon": armed(ann, "pistol"), "second_weapon": armed(ann, "revolver")}
    settle(ann, "dual-wield", PARTIAL, [2], target=foe, **guns)
    assert (boxes(gm, foe)[0], item(ann, "Pistol")["left"], item(ann, "Revolver")["left"]) == (5, 2, 1)


@pytest.mark.parametrize(
    ("choice", "foe_energy", "foe_morale", "health", "energy"),
    [(3, 7, 3, 3, 5), (4, 8, 3, 4, 5), (5, 6, 3, 3, 4), (6, 8, 3, 3, 5), (7, 8, 2, 3, 5)],
)
def test_lets_dance_with_fists_against_a_knife(gm, ann, foe, choice, foe_energy, foe_morale, health, energy):
    gm.do("gear.pick", sheet=foe, row="knife")
    settle(ann, "lets-dance", FULL, [choice], target=foe)
    assert (boxes(gm, foe, "energy")[0], boxes(gm, foe, "morale")[0]) == (foe_energy, foe_morale)
    assert (boxes(ann, ann)[0], boxes(ann, ann, "energy")[0]) == (health, energy)


def test_melee_and_throwing_have_their_reach(ann):
    assert "Personal" in ann.refused("road.move", move="lets-dance", weapon=armed(ann, "knife"), range="close")
    ann.do("road.move", move="lets-dance", weapon=armed(ann, "axe"), range="close")
    assert "Medium" in ann.refused("road.move", move="use-skill", skill="throwing", range="long")
    assert "no weapon for" in ann.refused("road.move", move="rock-n-roll", weapon=1)


@pytest.mark.parametrize(("dice", "choices", "morale"), [(FULL, [1], 1), (PARTIAL, [2], 2), (FULL, [], 3)])
def test_persuade(gm, ann, foe, dice, choices, morale):
    settle(ann, "persuade", dice, choices, target=foe)
    assert boxes(gm, foe, "morale")[0] == morale


def test_stung_waits_for_that_enemy_and_distracted_lasts_the_scene(gm, ann, bob, foe):
    other = gm.do("road.enemy.add", name="Other")["sheets"][0]
    settle(ann, "deceive", PARTIAL, [4], target=foe)
    assert "does not apply" in ann.refused("road.move", move="rock-n-roll", target=other, bonuses=[1])
    settle(ann, "deceive", PARTIAL, [2], {"ally": bob.sheet}, target=foe)
    assert ann.do("road.move", move="rock-n-roll", target=foe, bonuses=[1])["modifier"] == 1
    ann.refused("road.move", move="rock-n-roll", target=foe, bonuses=[1])
    assert [bob.do("road.move", move="rock-n-roll", target=foe, bonuses=[1])["modifier"] for _ in range(2)] == [1, 1]
    gm.do("scene.start", title="Later")
    bob.refused("road.move", move="rock-n-roll", target=foe, bonuses=[1])


def test_assess_holds_questions_and_a_bonus_for_the_very_next_move(ann):
    settle(ann, "assess", PARTIAL)
    assert "Acting on the answers +1" in ann.page("move?move=persuade")
    assert "honestly" in ann.do("road.ask", hold=1, question=6)["text"]
    ann.refused("road.ask", hold=1, question=1)
    assert ann.do("road.move", move="persuade")["modifier"] == 0
    ann.refused("road.move", move="persuade", bonuses=[1])


def test_read_person_holds_questions_until_the_scene_ends(gm, ann):
    settle(ann, "read-person", FULL)
    assert "Are they lying?" in ann.do("road.ask", hold=1, question=1)["text"]
    assert "need not" in ann.do("road.ask", hold=1, text="Who paid him?")["text"]
    gm.do("scene.start", title="Later")
    ann.refused("road.ask", hold=1, question=2)


def test_help_and_hindrance(gm, ann, bob):
    cy = gm.add_player("Cy")
    shot = ann.do("road.move", move="rock-n-roll", dice=[4, 5])["seq"]
    assert "own roll" in ann.refused("road.help", entry=shot)
    assert "road.hinder" in "".join(bob.update(shot - 1)["panels"].values())
    assert bob.do("road.help", entry=shot)["outcome"] == "full"
    assert "once" in bob.refused("road.hinder", entry=shot)
    assert (cy.do("road.hinder", entry=shot)["total"], boxes(cy, cy, "energy")) == (8, (4, 1, 0))
    assert "just changed" in ann.refused("road.confirm", entry=shot, outcome="full")
    secret = ann.do("road.move", move="assess", audience="private")["seq"]
    assert "no entry" in bob.refused("road.help", entry=secret)
    assert "panels" not in bob.update(secret - 1)


def test_on_a_miss_only_the_gm_is_prompted_with_risks(gm, ann):
    assert "Risks" not in ann.do("road.move", move="trust-fate", dice=MISS)["text"]
    assert "Risks: A turn for the worse" in gm.log()[-1]["text"]


def test_harm_to_another_waits_for_the_gm_and_shows_no_hidden_numbers(gm, ann, foe):
    gm.do("table.set", harm_waits=True)
    gm.do("sheet.set", sheet=foe, health_boxes=77, armour=1, notes="zebra")
    ghost = gm.do("road.enemy.add", name="zebra", shown="hidden")["sheets"][0]
    gm.do("road.damage", sheet=ghost, amount=9)
    assert "no sheet" in ann.refused("road.move", move="rock-n-roll", target=ghost)
    assert "damage 3" in settle(ann, "rock-n-roll", FULL, weapon=armed(ann, "revolver"), target=foe)["text"]
    assert boxes(gm, foe)[0] == 77
    harm = waiting_harm(gm)
    gm.do("road.harm.apply", harm=harm)
    gm.refused("road.harm.apply", harm=harm)
    seen = ann.everything_seen() + ann.page("move?move=rock-n-roll")
    assert (boxes(gm, foe)[0], "zebra" in seen, "☐" * 9 in seen, "health" in ann.view(foe)) == (75, False, False, False)
    gm.do("road.show", sheet=foe, shown="revealed")
    assert boxes(ann, foe)[0] == 75


def test_the_form_remembers_the_last_shot(gm, ann, foe):
    second = gm.do("road.enemy.add", name="Other")["sheets"][0]
    armed(ann, "pistol")
    ann.do("road.move", move="rock-n-roll", weapon=armed(ann, "smg"), target=second, range="long")
    chosen = dom.values(ann.page("move?move=aimed-shot"), "option[selected]:not([value=''])", "value")
    assert chosen == ["2", str(second), "long"]
    assert not dom.select(ann.page("move?move=assess"), "#move-fields select")


def test_ammo_never_comes_off_a_gun_that_did_not_fire(ann, bob):
    revolver = armed(ann, "revolver")
    rolled = ann.do("road.move", move="rock-n-roll", weapon=revolver, dice=PARTIAL)
    ann.do("gear.give", item=revolver, to=bob.sheet)
    assert armed(ann, "pistol") == revolver
    ann.do("road.confirm", entry=rolled["seq"], choices=[2])
    assert [weapon["ammo"] - weapon["left"] for weapon in ann.view()["weapons"]] == [0]
