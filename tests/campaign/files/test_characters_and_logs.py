import csv
import io
import json

import pytest

from campaign.core.games import GAMES
from sheets.models import Sheet
from tests.campaign.files.conftest import upload
from tests.cast import gm_with_rules, new_gm
from tests.random_play import FIRST_SHEETS


def character(who):
    return who.client.get(f"{who.base}character/{who.sheet}").content


@pytest.mark.parametrize("game", GAMES)
def test_a_character_moves_to_another_table(db, game):
    first, other = gm_with_rules(game), gm_with_rules(game)
    ann = first.add_player("Аня", notes="Left-handed", gear=[{"name": "Rope", "load": 1}], **FIRST_SHEETS[game])
    assert upload(other.client, f"{other.base}character", character(ann)).status_code == 302
    assert other.state()["sheets"][0] | {"id": ann.sheet, "seat": ann.seat.number} == ann.view()


def test_a_character_of_another_game_or_player(gm, ann, bob):
    road = new_gm("road")
    assert "another game" in upload(road.client, f"{road.base}character", character(ann)).json()["error"]["message"]
    assert bob.client.get(f"{bob.base}character/{ann.sheet}").status_code == 404
    bad = character(ann).replace(b'"grit": 0', b'"grit": -4')
    assert (upload(gm.client, f"{gm.base}character", bad).status_code, len(gm.state()["sheets"])) == (422, 2)


@pytest.mark.parametrize("extension", ["md", "csv"])
def test_the_log_is_as_the_asking_seat_may_see_it(gm, ann, bob, extension):
    ann.do("dice.roll", formula="d6 zebra", audience="private")
    ann.do("dice.roll", formula="d6 giraffe")
    texts = [who.page(f"log.{extension}") for who in (gm, ann, bob)]
    assert [("zebra" in text, "giraffe" in text) for text in texts] == [(True, True), (True, True), (False, True)]


def test_users_text_stays_text_in_a_logs_file_and_its_name(gm):
    gm.do("table.set", name='A "b"; c/../d')
    gm.add_player("=HYPERLINK(1)").do("log.say", text="[a](http://b) <i>\n# c")
    assert list(csv.reader(io.StringIO(gm.page("log.csv"))))[-1][3].startswith("'=HYPERLINK")
    assert "\\[a\\](http://b) \\<i\\>  \n  \\# c" in gm.page("log.md")
    assert gm.client.get(f"{gm.base}log.md")["Content-Disposition"] == 'attachment; filename="A _b__ c_.._d.md"'


def test_a_vehicle_arrives_with_nobody_aboard_and_as_hidden_as_it_was(db):
    old, new = new_gm("road"), new_gm("road")
    ann, zed = old.add_player("Ann"), new.add_player("Zed")
    car = old.do("road.vehicle.add", template="pickup", name="Zebra")["sheet"]
    old.do("road.board", sheet=ann.sheet, vehicle=car, place="driver")
    old.do("road.show", sheet=car, shown="hidden")
    arrived = new.do("sheet.import", file=old.page(f"character/{car}"))["sheet"]
    assert Sheet.objects.get(table=new.seat.table, number=arrived).body["driver"] is None
    assert "Zebra" not in zed.everything_seen()


@pytest.mark.parametrize("field", ["kind", "harm", "range_from", "range_to"])
def test_an_unknown_word_in_a_file_is_refused(db, field):
    gm = new_gm("road")
    ann = gm.add_player("Ann")
    ann.do("gear.pick", row="pistol")
    file = json.loads(ann.page(f"character/{ann.sheet}"))
    file["body"]["gear"][0][field] = "zz"
    assert field in gm.refused("sheet.import", file=json.dumps(file))


def test_an_empty_file_and_an_empty_name_are_named(gm, ann):
    nameless = json.loads(ann.page(f"character/{ann.sheet}")) | {"name": ""}
    for data, cause in (
        (b"", "file is empty"),
        (b" \n", "file is empty"),
        (json.dumps(nameless).encode(), "“name”: it is empty"),
    ):
        assert cause in upload(gm.client, f"{gm.base}character", data).text
