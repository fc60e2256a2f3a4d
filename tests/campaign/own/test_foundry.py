"""These files are written for the tests, in the format of Foundry's PbtA system."""

import io
import json
import zipfile

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.packs.importing import LEFT_OUT, import_contents, preview
from campaign.packs.reading import Reader
from rules.refusal import Refusal
from sheets.words import explain
from tests.cast import new_gm

SHEET = b"""
rollFormula = "2d6"
maxMod = 3
sparkles = true
[rollResults]
failure = { range = "6-", label = "Trouble" }
partial = { range = "7-9", label = "A near thing" }
success = { range = "10-12", label = "Well done" }
critical = { range = "15+", label = "Legend" }
[character.stats]
Dash = "Dash"
poise = "Poise"
[character.moveTypes]
basic = "Courier moves"
[character.attributesTop]
armor = "Number"
wear = { type = "Clock", label = "Wear", max = 4 }
aura = { type = "Hologram" }
[character.attributesLeft.moods]
type = "ListMany"
condition = true
options = ["Winded (-2 to sprint)", "Lost (-1 to poise)"]
[npc.attributesTop]
grip = { type = "Resource", max = 3 }
"""
SPRINT = {
    "name": "Sprint & Dodge",
    "type": "move",
    "system": {
        "description": "<p>When you <strong>run</strong>, see @UUID[Item.x]{Catch Breath} and lose [[/r 1d4]].</p>"
        "<script>alert(1)</script><ul><li>Nobody follows</li><li>The parcel is whole</li></ul>",
        "moveType": "basic",
        "rollType": "DASH",
        "rollMod": 1,
        "moveResults": {"success": {"value": "<p>You are away.</p>"}, "partial": {"value": "<p>Choose 1.</p>"}},
        "uses": 3,
    },
}
REST = {"name": "Отдышаться", "data": {"description": "<p>Сядьте.</p>"}}
FILES = [("sprint.json", json.dumps(SPRINT).encode()), ("rest.yml", yaml.safe_dump(REST).encode()), ("s.toml", SHEET)]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(f"game/{name}", content)
    return "game.zip", data.getvalue()


def bring(gm, *files):
    """The result is what was left out."""
    reader = Reader(gm.seat)
    reader.files(files)
    lines = preview(gm.seat, reader.contents)
    import_contents(gm.seat, reader.contents)
    return " ".join(line.name for line in lines if line.state == LEFT_OUT)


@pytest.fixture
def gm(db):
    return new_gm("own")


@pytest.mark.parametrize(
    "batches",
    [[FILES], [FILES[::-1]], [[zipped([*FILES, ("LICENSE.txt", b"Free")])]], [[one] for one in FILES]],
    ids=["together", "reversed", "a zip", "moves first"],
)
def test_a_game_is_imported_and_played(gm, batches):
    left_out = " ".join(bring(gm, *files) for files in batches)
    assert [word for word in ("sparkles", "Hologram", "uses") if word not in left_out] == []
    ann = gm.add_player("Ann", stats={"Dash": 1}, values={"moods": ["winded"], "wear": 4})
    roll = ann.do("own.move", move="sprint-dodge", dice=[4, 4])
    assert (roll["total"], roll["outcome"]) == (8, "partial")
    assert "The parcel is whole" in ann.do("own.apply", entry=roll["seq"], choices=[4])["text"]
    totals = [ann.do("own.roll", modifier=by, dice=[6, 6]) for by in (0, 1, 2, 9)]
    assert [(one["total"], one["outcome"]) for one in totals] == [
        *((12, "success"), (13, "success")),
        *((14, "critical"), (15, "critical")),
    ]
    assert "Сядьте" in ann.do("own.move", move="отдышаться")["text"]
    page = ann.page("rules")
    assert "<strong>run</strong>, see Catch Breath and lose 1d4." in page and "alert(1)" not in page
    assert "Сядьте" in page and "Courier moves" in ann.page()


def test_the_page_previews_several_files_and_changes_nothing(gm):
    answer = gm.post("pack", file=[SimpleUploadedFile(*one) for one in FILES])
    assert ("Sprint &amp; Dodge" in answer.text, "sparkles" in answer.text, gm.log()) == (True, True, [])


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (("s.toml", b"rollFormula = "), "not TOML"),
        (("m.yml", b"a: &a [1]\nb: *a"), "aliases"),
        (("m.yml", b"[" * 500), "levels deep"),
        (("m.json", b'{"colour": "red"}'), "neither a pack"),
        (("m.zip", b"PK\3\4 nothing"), "damaged"),
        (zipped([("m.json", b" " * 11_000_000)]), "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_game_is_refused_with_its_cause(gm, file, cause):
    with pytest.raises(Refusal) as refused:
        bring(gm, file)
    assert cause in explain(refused.value)


@pytest.mark.parametrize("odd", [None, 5, "text", [], [[]], {}, {"value": {}}, True])
def test_no_odd_value_refuses_the_rest(gm, odd):
    moves = [SPRINT | {"name": name, "system": SPRINT["system"] | {name: odd}} for name in SPRINT["system"]]
    bring(gm, ("moves.json", json.dumps(moves).encode()))
    assert len(gm.api("catalog").json()["catalog"]["own-moves"]) == len(moves)


def test_a_later_playbooks_move_never_replaces_its_namesake(gm):
    for playbook in ("Monk", "Witch", "Witch"):
        move = SPRINT | {"system": SPRINT["system"] | {"class": playbook, "moveType": "starting"}}
        bring(gm, ("move.json", json.dumps(move).encode()))
    rows = [one["values"] for one in gm.api("catalog").json()["catalog"]["own-moves"]]
    assert {one["id"]: one["playbook"] for one in rows} == {"sprint-dodge": "monk", "sprint-dodge-2": "witch"}


def test_a_sheet_keeps_what_it_says_nothing_of_and_names_what_goes(gm):
    bring(gm, ("s.toml", SHEET))
    (
        gm.do("own.value.write", name="Team"),
        gm.do("own.value.write", value="wear", is_public=True),
        gm.do("own.rules", least=-1),
    )
    assert "so they go: Team" in bring(gm, ("s.toml", SHEET))
    rules = gm.state()["settings"]["rules"]
    assert (rules["least"], [one["id"] for one in rules["values"] if one.get("is_public")]) == (-1, ["wear"])
