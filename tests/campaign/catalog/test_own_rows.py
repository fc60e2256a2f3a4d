"""A table's own rows work as shipped ones do, stay with their table, and keep their secrets."""

import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.catalog import rows
from campaign.core.games import GAMES
from rules.catalog.rows import KINDS
from tests import dom
from tests.cast import gm_with_rules, new_gm, own_rows, snapshot

BOXES = [{"kind": "box", "amount": 2, "track": "health"}]


@pytest.fixture
def gm(db):
    return new_gm("road")


def write(gm, kind, secret=None, /, **values):
    return gm.do("catalog.write", kind=kind, values=values, secret=secret)


def row(gm, kind, row_id):
    return next(one["values"] for one in gm.api("catalog").json()["catalog"][kind] if one["values"]["id"] == row_id)


def health(who):
    return who.view()["health"]["clean"]


def test_a_row_works_at_once_everywhere_and_at_no_other_table(gm, ann):
    start = gm.log()[-1]["seq"]
    assert write(gm, "perks", name_en="Hard as Nails", effects=BOXES)["row"] == "hard-as-nails"
    move = write(gm, "moves", name_ru="Тяжёлый взгляд", stat="personality", full_ru="Он отступает.")["row"]
    write(gm, "gear", name_en="Harpoon", kind="gun", damage=4, range_to="medium")
    assert "Тяжёлый взгляд" in json.dumps(ann.update(start), ensure_ascii=False)
    ann.do("sheet.set", perks=["hard-as-nails"]), ann.do("gear.pick", row="harpoon")
    rolled = ann.do("road.move", move=move, dice=[6, 6])
    assert (health(ann), "Он отступает." in rolled["text"]) == (7, True)
    for path in ("rules", f"builder?sheet={ann.sheet}&own", f"print?sheet={ann.sheet}"):
        assert "Hard as Nails" in ann.page(path)
    write(gm, "moves", id=move, full_ru="Он бежит.")
    assert ann.log()[-1]["text"] == rolled["text"]
    other = new_gm("road")
    assert own_rows(other) == {} and "Nails" not in other.page("rules") + other.page("export")


def test_a_shipped_row_is_changed_here_and_restored_and_each_step_is_undone(gm):
    ann = gm.add_player("Ann", perks=["tough"])
    changed = write(gm, "perks", id="Tough", effects=BOXES)
    assert (health(ann), own_rows(gm), "Effects" in changed["text"]) == (7, {"tough": "changed"}, True)
    restored = gm.do("catalog.restore", kind="perks", row="tough")
    assert (health(ann), "already" in gm.refused("catalog.restore", kind="perks", row="tough")) == (6, True)
    again = write(gm, "perks", id="tough", name_en="Tougher")
    assert "another" in gm.refused("log.undo", entry=restored["seq"])
    for entry, boxes in ((again, 6), (restored, 7), (changed, 6)):
        gm.do("log.undo", entry=entry["seq"])
        assert health(ann) == boxes


def test_a_row_in_use_can_only_be_retired(gm, ann):
    made = write(gm, "perks", name_en="Hardy", effects=BOXES)
    ann.do("sheet.set", perks=["hardy"])
    write(gm, "enemies", name_en="Ogre", perk="hardy")
    gm.do("road.enemy.add", template="ogre", scene=gm.do("scene.prepare", title="The cave")["scene"])
    write(gm, "characters", name_en="Vera", build='perks = ["hardy"]')
    assert "Ann, The cave, Ogre, Vera." in gm.refused("catalog.restore", kind="perks", row="hardy")
    assert "Ann uses" in gm.refused("log.undo", entry=made["seq"], with_later=True)
    write(gm, "perks", id="hardy", retired=True)
    assert (health(ann), "no “hardy”" in gm.add_player("Bob").refused("sheet.set", perks=["hardy"])) == (7, True)


def test_a_load_leaves_rows_alone_and_a_save_holds_on_to_them(db):
    gm = new_gm("fallout", base_game=True)
    write(gm, "traits", name_en="Nimble", corrects="agility", by=1)
    ann = gm.add_player("Ann", traits=["nimble"])
    gm.do("fallout.save"), ann.do("sheet.set", traits=[]), write(gm, "gear", name_en="Rope", load=3)
    assert "The saved game" in gm.refused("catalog.restore", kind="traits", row="nimble")
    gm.do("fallout.load"), ann.do("gear.pick", row="rope")
    assert (own_rows(gm), ann.view()["load"]) == ({"rope": "own", "nimble": "own"}, 3)


def test_a_secret_row_reaches_no_player_until_it_is_used(gm, ann, bob):
    start = gm.log()[-1]["seq"]
    write(gm, "moves", True, name_en="Hush move", stat="luck")
    write(gm, "skills", True, name_en="Hush skill")
    write(gm, "gear", True, name_en="Hush gun", kind="gun", damage=1)
    write(gm, "perks", True, name_en="Hush perk", effects=[{"kind": "grant", "move": "hush-move"}])
    write(gm, "enemies", name_en="Hush boss")
    assert not ann.update(start).get("panels")
    write(gm, "perks", name_en="Open", effects=[{"kind": "modifier", "amount": 1, "move": "hush-move"}])
    gm.do("catalog.switch", kind="enemies", row="hush-boss", on=False)
    paths = ("rules", "builder?own", "find-gear?q=hush", "find-perks?q=hush", "find-skills", "propose?kind=perks")
    seen = (
        ann.everything_seen()
        + "".join(map(ann.page, (*paths, "move?move=use-skill")))
        + gm.page(f"as/{ann.seat.number}/")
    )
    seen += ann.client.post(f"{ann.base}catalog-form?kind=perks", {"values.effects.0.kind": "grant"}).text
    assert "hush" not in seen.lower() and "Hush gun" in gm.page(f"?sheet={ann.sheet}")
    ann.refused("gear.pick", row="hush-gun"), ann.refused("road.move", move="hush-move")
    ann.refused(
        "catalog.propose", kind="perks", values={"name_en": "X", "effects": [{"kind": "grant", "move": "hush-move"}]}
    )
    gm.do("sheet.set", sheet=ann.sheet, perks=["hush-perk"])
    assert "Hush move" in ann.page() and "Hush" not in bob.everything_seen()
    assert "Hush move" in ann.do("road.move", move="hush-move")["text"]


@pytest.mark.parametrize(
    ("kind", "values", "cause"),
    [
        ("perks", {"text_en": "X"}, "Name: Give a name"),
        ("perks", {"name_en": "X", "effects": [{"kind": "box", "amount": 1}]}, "Effect 1. Track: This effect needs"),
        ("perks", {"name_en": "X", "colour": "red"}, "colour: there is no such column"),
        ("perks", {"name_en": "X", "id": "перк"}, "Id:"),
        ("perks", {"name_en": "X\0"}, "broken character"),
        ("gear", {"name_en": "X", "game": "tarawa"}, "another game"),
        ("characters", {"name_en": "X", "build": 'kit = ["tank"]'}, "no “tank”"),
        ("weapons", {"name_en": "X"}, "no catalog “weapons”"),
    ],
)
def test_a_bad_row_is_refused_at_its_field(gm, kind, values, cause):
    assert cause in gm.refused("catalog.write", kind=kind, values=values)


def test_the_limit_is_named(gm, monkeypatch):
    monkeypatch.setattr(rows, "MAX_OWN_ROWS", 1)
    write(gm, "perks", name_en="One"), write(gm, "perks", id="one", name_ru="Один")
    assert "holds 1 catalog rows" in gm.refused("catalog.write", kind="perks", values={"name_en": "Two"})


def sent_by(page):
    """The result is what the row's form would send as it was drawn."""
    form, sent = dom.only(page, ".row-form"), {}
    for field in dom.select(form, "[name]"):
        if field.tag == "select":
            sent[field.get("name")] = (dom.select(field, "[selected]") or dom.select(field, "option"))[0].get("value")
        elif field.get("type") == "checkbox":
            sent[field.get("name")] = str(field.get("checked") is not None).lower()
        else:
            sent[field.get("name")] = field.text or "" if field.tag == "textarea" else field.get("value")
    return sent


@pytest.mark.parametrize("game", GAMES)
def test_the_form_of_any_shipped_row_loses_nothing(db, game):
    gm = gm_with_rules(game, **GAMES[game].new_table_settings, **dict.fromkeys(GAMES[game].new_table_options, True))
    start = len(gm.log())
    for kind, listed in gm.api("catalog").json()["catalog"].items():
        for one in listed if KINDS[kind].details else listed[:2]:
            sent = sent_by(gm.page(f"catalog?kind={kind}&row={one['values']['id']}"))
            sent = {name: value for name, value in sent.items() if not name.startswith("held.")}
            assert gm.post("do/catalog.write", **sent).status_code == 200
    assert {len(entry["result"]["changed"]) for entry in gm.log()[start:]} == {0}
    assert gm.post("do/catalog.write", **sent | {"values.name_en": "Late"}).status_code == 200
    assert gm.post("do/catalog.write", **sent).status_code == 409


def test_an_item_an_enemy_and_a_character_are_kept(gm):
    ann = gm.add_player(
        "Ann",
        aim=2,
        perks=["tough"],
        notes="A diary",
        gear=[{"name": "Nailgun", "load": 1, "kind": "gun", "damage": 2}],
    )
    ann.do("gear.pick", row="smg"), ann.do("road.ammo", weapon=2, by=-1)
    assert row(gm, "gear", gm.do("catalog.keep", sheet=ann.sheet, item=1)["row"])["damage"] == 2
    assert "already" in gm.refused("catalog.keep", sheet=ann.sheet, item=1)
    build = row(gm, "characters", gm.do("catalog.keep", sheet=ann.sheet)["row"])["build"]
    assert "smg" in build and "diary" not in build
    gm.do("sheet.set", sheet=ann.sheet, name="Old Ann")
    (bob := gm.add_player("Bob")).do("sheet.take", ready=gm.do("sheet.offer", rows=["ann"])["ready"][0])
    assert [bob.view()[name] for name in ("aim", "perks")] == [2, ["tough"]]
    assert {one["name"] for one in bob.view()["gear"]} == {one["name"] for one in ann.view()["gear"]}

    boss = gm.do("road.enemy.add", name="Boss", count=2, health_boxes=8, shown="hidden")["sheet"]
    gm.do("gear.add", sheet=boss, name="Hush cannon", load=2, kind="gun", damage=9)
    again = gm.view(gm.do("road.enemy.add", template=gm.do("catalog.keep", sheet=boss)["row"], shown="hidden")["sheet"])
    assert (again["health"]["clean"], again["gear"][0]["name"]) == (8, "Hush cannon")
    assert "Hush" not in ann.page("rules") + ann.page()


@pytest.mark.parametrize("game", [one.id for one in GAMES.values() if "characters" in one.catalog])
def test_a_kept_character_is_the_one_that_was_taken(db, game):
    gm = new_gm(game, **dict.fromkeys(GAMES[game].new_table_options, True))
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    ann.do("sheet.take", ready=gm.do("sheet.offer")["ready"][0])
    ann.do("gear.add", name="Rope", load=0), gm.do("sheet.set", sheet=ann.sheet, name="Twin")
    kept = gm.do("catalog.keep", sheet=ann.sheet)["row"]
    gm.do("sheet.set", sheet=ann.sheet, name="Ann")
    bob.do("sheet.take", ready=gm.do("sheet.offer", rows=[kept])["ready"][0])
    first, second = ({name: one.view()[name] for name in GAMES[game].kinds[0].build} for one in (ann, bob))
    assert first == second and len(ann.view()["gear"]) == len(bob.view()["gear"])


def test_fallout_keeps_each_item_in_its_catalog_and_an_enemy_with_its_attack(db):
    gm = new_gm("fallout", base_game=True)
    gear = [
        {"name": "Pipe", "damage": "1d6"},
        {"name": "Vest", "armour_class": 3},
        {"name": "Tea", "heals": "1d2"},
        {"name": "Map"},
    ]
    ann = gm.add_player("Ann", gear=gear)
    kinds = [gm.do("catalog.keep", sheet=ann.sheet, item=item)["kind"] for item in (1, 2, 3, 4)]
    rat = gm.do("fallout.enemy.add", name="Rat king", hp=40, skill=70, damage="2d4")["sheet"]
    kept = row(gm, "creatures", gm.do("catalog.keep", sheet=rat)["row"])
    assert (kinds, kept["hp"], kept["skill"], kept["damage"]) == (
        ["weapons", "armour", "medicine", "gear"],
        40,
        70,
        "2d4",
    )


def test_a_proposal_waits_for_the_gm(gm, ann, bob):
    first = ann.do("catalog.propose", kind="perks", values={"id": "tough", "name_en": "Iron", "effects": BOXES})
    second = ann.do("catalog.propose", kind="gear", values={"name_en": "Tank"})
    assert [one["kind"] for one in gm.awaited()] == ["row", "row"] and "Iron" not in bob.everything_seen()
    assert "Iron" in gm.page(f"catalog?proposal={first['proposal']}")
    gm.do("catalog.decline", proposal=second["proposal"])
    accepted = gm.do("catalog.accept", proposal=first["proposal"], values={"name_en": "Iron hide"})
    assert (own_rows(gm), gm.awaited(), "Iron hide" in ann.log()[-1]["text"]) == ({"iron-hide": "own"}, [], True)
    gm.do("log.undo", entry=accepted["seq"])
    assert (own_rows(gm), len(gm.awaited())) == ({}, 1)
    assert "only these" in ann.refused("catalog.propose", kind="enemies", values={"name_en": "Kitten"})


def send(gm, kind, name, data, **more):
    answer = gm.post("pack", kind=kind, file=SimpleUploadedFile(name, data), **more)
    promise = re.search(r'name="promise" value="(\w+)"', answer.text)
    return " ".join(unescape(re.sub("<[^>]*>", "", answer.text)).split()), promise and promise[1]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
def test_a_spreadsheet_carries_rows_and_their_secrecy(gm, extension):
    write(gm, "perks", True, name_en="=Hush", effects=BOXES), write(gm, "perks", id="tough", name_ru="Кремень")
    data, other = gm.client.get(f"{gm.base}catalog.{extension}?kind=perks").content, new_gm("road")
    before = snapshot(other.seat.table_id)
    shown, promise = send(other, "perks", f"perks.{extension}", data)
    assert "New: 1 =Hush" in shown and "→ Кремень" in shown and snapshot(other.seat.table_id) == before
    send(other, "perks", f"perks.{extension}", data, promise=promise)
    assert other.api("catalog").json() == gm.api("catalog").json()
    assert send(other, "perks", f"perks.{extension}", data)[1] is None


def test_a_spreadsheet_as_a_club_keeps_it(gm):
    data = "ID;Name ru;Game;Load\r\nlamp;Фонарь «Летучая мышь»;;2\r\nkit;Вещмешок;Tarawa;1\r\n".encode("cp1251")
    shown, promise = send(gm, "gear", "gear.csv", data, encoding="windows-1251")
    assert "Фонарь" in shown and "kit: it belongs to another game" in shown
    write(gm, "gear", id="lamp", name_en="Lamp")
    assert "has changed since" in send(gm, "gear", "gear.csv", data, encoding="windows-1251", promise=promise)[0]
    assert "Row 2, column “load”" in send(gm, "gear", "gear.csv", b"id,load\nlamp,heavy")[0]


def test_a_long_list_of_moves_is_searched(gm, ann):
    moves = [{"id": f"trick-{number}", "name_en": f"Trick {number}", "stat": "luck"} for number in range(40)]
    gm.do("pack.import", file=json.dumps({"format": "shirma-pack", "version": 3, "rows": {"moves": moves}}))
    assert dom.select(ann.page(), "#move-assess") and not dom.select(ann.page(), "#move-trick-1")
    assert dom.texts(ann.page("find-moves?q=trick+39"), ".move > b") == ["Trick 39"]


def test_a_secret_row_is_not_given_away_by_what_names_it(gm, ann):
    write(gm, "moves", True, name_en="Hush move", stat="luck"), write(gm, "skills", True, name_en="Hush skill")
    write(gm, "perks", name_en="Open", effects=[{"kind": "modifier", "amount": 1, "move": "hush-move"}, *BOXES])
    ann.do("sheet.set", perks=["open"])
    assert "hush" not in ann.page(f"character/{ann.sheet}").lower() and "Hush" in gm.page(f"character/{ann.sheet}")
    open_move = {"name_en": "Cast", "stat": "luck", "unskilled": "hush-move"}
    assert "names a secret row" in gm.refused("catalog.write", kind="moves", values=open_move)
    gm.refused("roll.ask", sheets=[ann.sheet], roll="skill hush-skill")
    stranger = gm.do("sheet.add", name="Stranger")["sheet"]
    gm.do("gear.add", sheet=stranger, name="Hush key", load=0), gm.do("catalog.keep", sheet=stranger, item=1)
    assert "Hush" not in ann.everything_seen()


def test_a_change_must_leave_working_what_names_the_row(gm):
    write(gm, "moves", name_en="Zap", stat="aim", kind="shot")
    write(gm, "perks", name_en="Zapper", effects=[{"kind": "damage", "amount": 1, "move": "zap"}])
    assert "“Zapper” would not work" in gm.refused("catalog.write", kind="moves", values={"id": "zap", "kind": "plain"})
    gm.do("catalog.switch", kind="perks", row="zapper", on=False), gm.do("catalog.restore", kind="perks", row="zapper")
    write(gm, "perks", name_en="Zapper")
    assert gm.add_player("Ann", perks=["zapper"]).view()["perks"] == ["zapper"]


def test_the_form_remembers_what_it_hides_and_offers_a_way_out_of_a_conflict(gm):
    sent = sent_by(gm.page("catalog?kind=gear&row=pistol"))
    write(gm, "gear", id="pistol", load=2)

    def redrawn(sent):
        return f'<form class="row-form">{gm.post("catalog-form?kind=gear&row=pistol", **sent).text}</form>'

    as_an_item = redrawn(sent | {"values.kind": "item"})
    assert dom.select(as_an_item, "#row-conflict") and sent_by(as_an_item)["values.damage"] == "0"
    assert sent_by(redrawn(sent_by(as_an_item) | {"values.kind": "gun"}))["values.damage"] == sent["values.damage"]
