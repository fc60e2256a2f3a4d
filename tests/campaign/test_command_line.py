import pytest
from django.utils import translation

from campaign.core.games import GAMES
from tests.cast import new_gm, snapshot


def typed(gm, line, **form):
    answer = gm.client.post(f"{gm.base}do/command", {"formula": line, "audience": "all", **form})
    if answer.status_code != 200:
        return answer.json()["error"]["message"]
    entry = gm.log()[-1]
    return entry["result"] | {"action": entry["action"], "audience": entry["audience"]}


@pytest.fixture
def squad(gm):
    for name in ("Miller", "Mills", "Sgt Miller", "Алёша", "Ed"):
        gm.add_player(name)
    gm.add_player("Edward")
    return gm


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("3d10-2 # the mortar", {"action": "dice.roll", "formula": "3d10-2", "comment": "the mortar"}),
        ("/r д6", {"action": "dice.roll"}),
        ("/b d100", {"audience": "blind"}),
        ("d100 sniper /b", {"audience": "blind", "comment": "sniper"}),
        ("@ed /p physics high", {"audience": "private", "attribute": "physics"}),
        ("@ed physics high /ᲀ", {"audience": "blind"}),
        ("/В 2к6", {"audience": "blind"}),
        ("/p@mills d6", {"audience": "private", "who": "Mills"}),
        ("@miller combat high +10", {"who": "Miller", "attribute": "combat", "stake": "high", "modifier": 10}),
        ("@Sgt Miller lo gr − 5 # well-aimed +1", {"who": "Sgt Miller", "modifier": -5, "comment": "well-aimed +1"}),
        ("@ed PHYS hi +5 +5", {"who": "Ed", "attribute": "physics", "modifier": 10}),
        ("@edw luck cons", {"who": "Edward", "purpose": "consequences"}),
        ("@алеша удача эфф", {"who": "Алёша", "purpose": "effect"}),
        ("@ал grit низ", {"who": "Алёша", "stake": "low"}),
    ],
)
def test_what_it_understands(squad, line, expected):
    done = typed(squad, line)
    assert {name: done[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@mil combat low", "could be: Miller, Mills, Sgt Miller"),
        ("@miller combat", "could be: Combat · Low stake, Combat · High stake"),
        ("@zed d6", "Nobody at this table is called “zed”"),
        ("@", "Nobody"),
        ("combat low", "Say whose roll"),
        ("hello there", "neither dice"),
        ("@miller", "neither dice"),
        ("@miller luck effect +5", "takes no modifier"),
        ("@miller grit low vs 20", "no difficulty"),
        ("/blnd d6", "no command “/blnd”"),
        ("d6 /blnd", "no command “/blnd”"),
        ("/w ed d6", "Only a message"),
        ("/b d6 /o", "only one of"),
        ("@miller physics/p high", "neither dice"),
        ("@miller grit low +1000", "Modifier"),
        ("4d6 r1", "r1"),
        ("@miller " + "x" * 600, "500 characters"),
    ],
)
def test_what_it_refuses(squad, line, cause):
    before = snapshot(squad.seat.table_id)
    assert cause in typed(squad, line)
    assert snapshot(squad.seat.table_id) == before


def test_a_name_that_one_cannot_roll_for_is_not_called_unknown(gm, ann, bob):
    gm.do("sheet.retire", sheet=bob.sheet)
    assert "cannot roll for “Bob”" in typed(gm, "@bob d6")
    assert "cannot roll for “Bob”" in typed(ann, "@bo d6")
    gm.add_player("Cleo")
    assert "cannot roll for “Cleo”" in typed(ann, "@cleo d6")


def test_a_hidden_enemy_is_unknown_to_the_command_line(db):
    gm = new_gm("road")
    june = gm.add_player("June")
    gm.do("road.enemy.add", name="Sniper", shown="hidden")
    assert typed(june, "@sniper d6") == "Nobody at this table is called “sniper”."


def test_the_sheet_on_show_makes_the_games_rolls_but_not_the_gms_own_dice(gm, ann):
    assert typed(gm, "grit low", shown=ann.sheet, dice="55")["total"] == 55
    assert "who" not in typed(gm, "d6", shown=ann.sheet)


def test_moves_skills_and_tests(db):
    road, fallout = new_gm("road"), new_gm("fallout")
    road.add_player("June", skills=["first-aid"], aim=2)
    fallout.add_player("Nora", skills={"Small guns": 65})
    assert typed(road, "@j rock-n-roll -1", dice="3 4")["total"] == 8
    assert typed(road, "@j первая пом")["skill"]["en"] == "First aid"
    assert typed(fallout, "@n small +10", dice="75")["success"] is True
    assert typed(fallout, "@n сила против 12", dice="6")["margin"] == -1


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"own"}))  # Its stats and moves have the table's names.
def test_the_examples_in_the_help_work(db, game, language):
    gm = new_gm(game)
    gm.add_player("Ann")
    with translation.override(language):
        examples = [str(one) for one in GAMES[game].commands]
    assert [typed(gm, f"@ann {one}")["action"].split(".")[0] for one in examples] == [game, game]


def test_a_message_minds_its_flag_and_keeps_other_slashes(gm):
    gm.client.post(f"{gm.base}do/command", {"text": "/b the guide is a traitor /maybe", "audience": "all"})
    assert (gm.log()[-1]["audience"], gm.log()[-1]["result"]["comment"]) == ("blind", "the guide is a traitor /maybe")
