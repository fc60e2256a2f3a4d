import json
from pathlib import Path

import pytest
from django.apps import apps

from campaign.files import format as shapes
from campaign.files.exports import PARTS
from campaign.models import Picture, Seat, Table
from rules.catalog.released import fingerprint, shipped_before
from rules.catalog.rows import KINDS
from sheets.road.catalog.perks import Perk
from tests.campaign.files.conftest import exported, upload
from tests.cast import Person, new_gm, own_rows

# Each with its reason. Anything else that a table stores must be in its file.
LEFT_OUT = {
    "id": "belongs to one database",
    "table": "belongs to one database",
    "user": "belongs to one server",
    "token": "a secret",
    "join_token": "a secret",
    "chronicle_token": "a secret",
    "pitch_token": "a secret",
    "key": "a secret: the key of a join claims its seat",
    "digest": "goes with the key",
    "created": "the new table's own",
    "importing": "the new table's own",
    "subscribed": "notices belong to one server",
    "demo": "the new table's own",
    **dict.fromkeys(("search_public", "search_personal", "search_secret"), "made again on import"),
    **dict.fromkeys(("view", "pictures", "thumbnail", "size", "rows_stamp", "notes_stamp"), "made again on import"),
}
NOT_OF_A_TABLE = {"Invitation", "Revision", "ReadMark", "TextUsed"}


def test_no_model_or_field_is_left_out_of_the_export():
    written = {Table: shapes.TableRow, Picture: shapes.PictureRow} | {
        model: shape for model, shape, _order in PARTS.values()
    }
    in_catalog = {model for kind in KINDS.values() for model in (kind.model, kind.detail_model)}
    ours = {model for model in apps.get_models() if model.__module__.startswith(("campaign", "rules", "sheets"))}
    ours -= set(apps.get_app_config("notices").get_models())
    assert {model.__name__ for model in ours - in_catalog - written.keys()} == NOT_OF_A_TABLE
    for model, shape in written.items():
        assert {field.name for field in model._meta.get_fields()} - LEFT_OUT.keys() == set(shape.__struct_fields__)


def test_a_file_holds_no_token_and_an_import_has_new_ones(gm, ann, stranger, bring):
    stranger.post(f"/j/{gm.seat.table.join_token}", {"name": "Cy", "key": "a-key-that-claims-a-seat"})
    tokens = {gm.seat.table.join_token, "a-key-that-claims-a-seat", *Seat.objects.values_list("token", flat=True)}
    data = exported(gm)
    assert [token for token in tokens if token.encode() in data] == []
    assert tokens.isdisjoint(Seat.objects.filter(table=bring(data).seat.table).values_list("token", flat=True))


def test_play_goes_on_after_a_move(gm, bring):
    ann = gm.add_player("Ann", combat=1)
    roll = ann.do("tarawa.roll", attribute="combat", stake="low")["seq"]
    moved = bring(exported(gm))
    moved.do("log.undo", entry=moved.do("tarawa.reroll", entry=roll)["seq"])
    assert (moved.view(ann)["rerolls"]["combat"], moved.add_player("Bob").sheet) == (1, ann.sheet + 2)


def test_rows_that_the_server_lacks_or_has_differently_become_the_tables_own(bring):
    gm = new_gm("road")
    ann = gm.add_player("Ann", perks=["tough"])
    file = json.loads(exported(gm).replace(b'"tough"', b'"tougher"'))
    file["catalog"]["perks"][0]["name_en"] = "Overwritten"
    moved = bring(json.dumps(file).encode())
    assert (
        moved.view(ann)["health"]["clean"] == moved.add_player("Bob", perks=["tougher"]).view()["health"]["clean"] == 6
    )
    assert own_rows(moved) == {file["catalog"]["perks"][0]["id"]: "changed", "tougher": "own"}
    assert not Perk.objects.filter(name_en="Overwritten").exists() and b"tougher" not in exported(gm)


@pytest.mark.parametrize("release", sorted(Path(__file__).parents[2].glob("fixtures/[0-9]*")), ids=lambda one: one.name)
def test_rows_as_a_release_shipped_them_are_the_servers(bring, release):
    catalog = json.loads((release / "road.json").read_bytes())["catalog"]
    assert {fingerprint(KINDS[kind], row) for kind in catalog for row in catalog[kind]} <= shipped_before()
    file = json.loads(exported(new_gm("road"))) | {"catalog": catalog}
    assert own_rows(bring(json.dumps(file).encode())) == {}


def test_a_characters_rows_become_its_new_tables_own(db):
    gm, other, third = (new_gm("road") for _ in range(3))
    gm.do("catalog.write", kind="moves", values={"id": "leap", "name_en": "Leap", "stat": "might", "granted": True})
    gm.do("catalog.write", kind="perks", values={"name_en": "Legs", "effects": [{"kind": "grant", "move": "leap"}]})
    ann = gm.add_player("Ann", perks=["legs", "tough"])
    came = other.do("sheet.import", file=ann.page(f"character/{ann.sheet}"))
    assert (own_rows(other), own_rows(third)) == ({"leap": "own", "legs": "own"}, {})
    other.do("road.move", sheet=came["sheet"], move="leap")
    other.do("log.undo", entry=came["seq"], with_later=True)
    assert own_rows(other) == {}


def edited(change):
    def mangle(data):
        file = json.loads(data)
        change(file)
        return json.dumps(file).encode()

    return mangle


@pytest.mark.parametrize(
    ("mangle", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (lambda data: b'{"actors": []}', "not a table"),
        (lambda data: b"[" * 100_000, "nested"),
        (edited(lambda file: file.update(version=shapes.VERSION + 1)), "newer Shirma"),
        (edited(lambda file: file.update(version=0)), "version"),
        (edited(lambda file: file["table"].update(game="chess")), "chess"),
        (edited(lambda file: file["table"].update(day="soon")), "table.day"),
        (edited(lambda file: file["table"]["settings"].update(joining="never")), "Joining"),
        (edited(lambda file: file.pop("sheets")), "sheets"),
        (edited(lambda file: file["entries"].pop(0)), "entries"),
        (edited(lambda file: file["entries"][1].update(message="nothing")), "entries 2"),
        (edited(lambda file: file["entries"][1].update(public={})), "entries 2"),
        (edited(lambda file: file["entries"][1]["public"].update(comment="\0")), "NUL"),
        (edited(lambda file: file["sheets"][0]["body"].update(combat=999)), "Combat"),
        (edited(lambda file: file["sheets"][0].update(group=77)), "groups"),
        (edited(lambda file: file["rolls"][0].update(state={})), "rolls 2"),
        (edited(lambda file: file["seats"].pop(0)), "seats"),
    ],
)
def test_a_bad_file_is_refused_by_cause_and_leaves_nothing(gm, ann, account, mangle, cause):
    ann.do("tarawa.roll", attribute="combat", stake="low")
    answer = upload(account, "/tables/import", mangle(exported(gm)))
    assert (answer.status_code, Table.objects.count()) == (422, 1)
    assert cause in answer.json()["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_that_an_editor_has_saved_again(gm, bring, encoding):
    gm.add_player("Орёл", notes='\\"[{' * 99)
    text = json.dumps(json.loads(exported(gm)), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert bring(text.encode(encoding, "ignore")).state()["sheets"][0]["name"] == "Орёл"


def test_only_an_account_may_send_a_large_file(ann, account):
    assert ["may-import" in client.get("/").cookies for client in (ann.client, account)] == [False, True]


def test_an_archived_table_is_read_but_not_played(gm, ann):
    gm.do("table.archive")
    assert "archived" in ann.refused("dice.roll", formula="d6")
    assert "The table is archived" in ann.page()
    gm.do("table.archive", archived=False)
    ann.do("dice.roll", formula="d6")


def test_only_the_owner_deletes_and_only_by_name(gm, ann):
    other = Person(Seat.objects.get(token=gm.do("seat.add_gm", name="Co")["token"]))
    assert other.client.post(f"{other.base}delete", {"name": "Red Beach"}).status_code == 403
    assert gm.client.post(f"{gm.base}delete", {"name": "Red"}).status_code == 422
    assert gm.client.post(f"{gm.base}delete", {"name": " red beach"}).status_code == 302
    assert (ann.api("state").status_code, [model.objects.count() for model, *_ in PARTS.values()]) == (401, [0] * 6)
