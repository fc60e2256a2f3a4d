"""Nothing that waits is dropped unasked, and nothing that a person made is skipped in silence."""

import pytest

from campaign.core.games import GAMES
from campaign.engine.adventures import prepare_adventure
from campaign.engine.demo import add_demo_tables
from rules.catalog.rows import KINDS
from tests import dom
from tests.campaign.road.conftest import waiting_harm
from tests.cast import new_gm


def kinds(who):
    return [one["kind"] for one in who.awaited()]


def text_of(who, seq, language="en"):
    return next(entry["text"] for entry in who.log(language) if entry["seq"] == seq)


@pytest.fixture
def road(db):
    gm = new_gm("road", harm_waits=True)
    return gm, gm.add_player("Ann"), gm.do("road.enemy.add", name="Raider", health_boxes=9)["sheet"]


@pytest.fixture
def fallout(db):
    gm = new_gm("fallout", base_game=True)
    guard = gm.do("fallout.enemy.add", name="Guard", hp=40, skill=60, damage="1d4")["sheet"]
    return gm, gm.add_player("Ann", hp=30, agility=8), guard


def test_clearing_the_enemies_names_the_harm_that_it_drops_and_the_card_stops_waiting(road):
    gm, ann, raider = road
    ann.do("road.move", move="lets-dance", target=raider, dice=[4, 4])
    told = ann.do("road.confirm", entry=ann.log()[-1]["seq"])["seq"]
    assert "waiting for the GM" in text_of(ann, told)
    assert "Ann → Raider: damage 1" in gm.asked_about("scene.clear")

    cleared = gm.do("scene.clear")["seq"]
    assert "never applied" in text_of(ann, told)
    assert ("Больше не ждёт" in text_of(gm, cleared, "ru"), "No longer" in text_of(ann, cleared)) == (True, False)
    gm.do("log.undo", entry=cleared)
    assert ("waiting for the GM" in text_of(ann, told), kinds(gm)) == (True, ["harm"])


def test_agreeing_to_one_loss_does_not_cover_another(road):
    gm, ann, raider = road
    gm.do("roll.ask", sheets=[ann.sheet], formula="d6")
    agreed = gm.post("do/scene.start", title="Later", dropping="").json()["error"]["dropping"]
    ann.do("road.move", move="lets-dance", target=raider, dice=[4, 4])
    again = gm.post("do/scene.start", title="Later", dropping=agreed).json()["error"]
    assert (again["code"], len(again["message"].splitlines())) == ("would_drop", 2)
    assert gm.post("do/scene.start", title="Later", dropping=again["dropping"]).status_code == 200


def test_a_new_scene_names_a_danger_and_a_price(road):
    gm, ann, _raider = road
    shot = ann.do("road.move", move="rock-n-roll", dice=[4, 4])["seq"]
    ann.do("road.confirm", entry=shot, choices=[3])
    ann.do("road.move", move="extreme-driving", dice=[4, 4])
    question = gm.asked_about("scene.start", title="Later")
    assert ("Ann is in danger" in question, "was not applied" in question) == (True, True)


def test_a_new_scene_names_a_hit_and_marks_its_card(fallout):
    gm, ann, guard = fallout
    hit = gm.do("fallout.attack", sheet=guard, target=ann.sheet, dice=[5])["seq"]
    assert "Guard has hit Ann" in gm.asked_about("scene.start", title="Later")
    gm.do("scene.start", title="Later")
    assert "Not applied" in text_of(ann, hit)


def test_a_new_scene_ends_a_fight(fallout):
    gm, ann, _guard = fallout
    while "move" not in kinds(ann):
        gm.do("fallout.initiative.next")
    assert "turn of Ann" in gm.asked_about("scene.start", title="Later")
    gm.do("scene.start", title="Later")
    assert kinds(ann) == []


def test_a_second_attack_leaves_the_first_hit(fallout):
    gm, ann, guard = fallout
    hits = [gm.do("fallout.attack", sheet=guard, target=ann.sheet, dice=[5])["seq"] for _ in range(2)]
    assert kinds(gm) == ["harm", "harm"]
    for hit in hits:
        gm.do("fallout.strike", entry=hit, dice=[3])
    assert ann.view()["hp"] == 24


def test_a_skill_test_leaves_the_damage_button(fallout):
    _gm, ann, guard = fallout
    hit = ann.do("fallout.attack", target=guard, dice=[5])["seq"]
    ann.do("fallout.test", skill="sneak")
    assert any(f"entry={hit}" in one for one in dom.values(ann.page(), "[data-do='fallout.damage']", "data-args"))
    assert ann.do("fallout.damage", entry=hit)["seq"]


def test_clearing_the_enemies_leaves_a_vehicle_that_may_be_the_partys(road):
    gm, _ann, _raider = road
    gm.do("road.vehicle.add", name="Our van", boxes=6, shown="revealed")
    gm.do("road.vehicle.add", name="Their bike", boxes=2, side="theirs")
    kept = gm.do("scene.keep", title="Again")["scene"]
    gm.do("scene.clear")
    assert [one["name"] for one in gm.state()["sheets"]] == ["Ann", "Our van"]
    gm.do("scene.play", scene=kept)
    assert [one["name"] for one in gm.state()["sheets"]] == ["Ann", "Our van", "Raider", "Their bike"]


def test_a_prepared_clock_whose_name_is_in_use_gets_a_number(gm):
    gm.do("clock.add", name="Tide", filled=3)
    scene = gm.do("scene.prepare", title="The reef")["scene"]
    gm.do("scene.add_clock", scene=scene, name="Tide", segments=8)
    gm.do("scene.play", scene=scene)
    assert [(one["name"], one["filled"]) for one in gm.state()["clocks"]] == [("Tide", 3), ("Tide 2", 0)]


@pytest.mark.parametrize("game", GAMES)
def test_retired_rows_block_no_adventure_ready_character_or_demo(db, game):
    for name, kind in KINDS.items():
        if name != "characters":
            for row in kind.model.objects.all():
                row.retired = True
                row.save()
    add_demo_tables()
    gm = new_gm(game)
    ann = gm.add_player("Ann")
    assert prepare_adventure(gm.seat)
    if game == "own":
        ann.do("own.playbook", playbook="diver")
    else:
        ann.do("sheet.take", ready=gm.state()["ready"][0]["id"])
    assert ann.view()["gear"]


def test_a_perk_without_a_name_is_refused(fallout):
    gm, ann, _guard = fallout
    gm.do("fallout.xp", points=1000)
    assert "required" in ann.refused("fallout.train", level=2, corrects="max_hp", by=4)
    assert "together with a level" in ann.refused("fallout.train", perk="Tough", points={"sneak": 1})


def test_a_deleted_picture_leaves_the_places_where_it_was_used(gm, ann):
    picture = gm.upload()
    gm.do("scene.start", title="The pier", picture=picture)
    gm.do("sheet.set", sheet=ann.sheet, portrait=picture)
    gm.do("picture.remove", pictures=[picture])
    assert (ann.view()["portrait"], ann.state()["scene"].get("picture")) == (None, None)
    for source in dom.values(ann.page(), "img[src*='pictures/']", "src"):
        assert ann.client.get(ann.base + source).url.endswith("deleted.svg")


def test_a_typed_roll_asks_before_it_takes_the_options_away(gm, ann):
    gm.do("tarawa.turn.open", options=[{"text": "Fire"}])
    assert "counts for the open turn" in ann.page("preview/command?formula=/r combat low")
    assert (
        "has picked no option"
        in ann.post("do/command", formula="/r combat low", dropping="").json()["error"]["message"]
    )


def test_tapping_the_chosen_option_again_logs_nothing(gm, ann):
    gm.do("tarawa.turn.open", options=[{"text": "Fire"}, {"text": "Wait"}])
    first, again, other = (ann.do("tarawa.turn.answer", option=letter)["seq"] for letter in "AAB")
    assert (again, other) == (first, first + 1)


def test_a_revealed_card_stops_waiting_too(road):
    gm, ann, raider = road
    roll = ann.do("road.move", move="lets-dance", target=raider, dice=[4, 4], audience="private")["seq"]
    ann.do("road.confirm", entry=roll)
    gm.do("log.reveal", entry=roll)
    gm.do("road.harm.apply", harm=waiting_harm(gm))
    assert not any("waiting for the GM" in entry["text"] for entry in gm.log())


def test_a_new_scene_names_a_hit_whose_damage_is_yet_to_be_rolled(fallout):
    gm, ann, guard = fallout
    ann.do("fallout.attack", target=guard, dice=[5])
    assert "yet to roll the damage" in gm.asked_about("scene.start", title="Later")
    assert ann.asked_about("fallout.damage") == ""
