import pytest
from django.contrib.auth.models import Group

from rules.catalog.rows import KINDS
from rules.catalog.shipped import EDITORS, install, shipped
from sheets.road.catalog.moves import Move
from sheets.road.catalog.perks import Perk
from tests import dom
from tests.cast import new_gm
from tests.factories import UserFactory


@pytest.fixture
def gm(db):
    return new_gm("road")


@pytest.fixture
def editor(stranger):
    user = UserFactory(is_staff=True)
    user.groups.add(Group.objects.get(name=EDITORS))
    stranger.force_login(user, "campaign.accounts.backend.AnyCaseBackend")
    return stranger


def submit(editor, kind, row, path="add"):
    """Posts a row as the admin's form would. Returns the errors by field."""
    kind, data = KINDS[kind], {}
    blank = (
        kind.values(kind.model()) if not kind.details else {f.name: f.get_default() for f in kind.model._meta.fields}
    )
    details = row.get(kind.details, [])
    lines = [({f.name: f.get_default() for f in kind.detail_model._meta.fields} | one) for one in details]
    data |= {f"{kind.details}-TOTAL_FORMS": len(lines), f"{kind.details}-INITIAL_FORMS": 0}
    data |= {
        f"{kind.details}-{place}-{name}": value for place, line in enumerate(lines) for name, value in line.items()
    }
    data |= {name: value for name, value in (blank | row).items() if name != kind.details}
    data = {name: value for name, value in data.items() if value is not None and value is not False}
    answer = editor.post(f"/admin/catalog/{kind.model._meta.model_name}/{path}/", data)
    if answer.status_code == 302:
        return {}
    inlines = [form.errors for inline in answer.context_data["inline_admin_formsets"] for form in inline.formset]
    return {
        name: errors
        for found in (answer.context_data["adminform"].form.errors, *inlines)
        for name, errors in found.items()
    }


def act(editor, action, row_id, model="move"):
    editor.post(f"/admin/catalog/{model}/", {"action": action, "_selected_action": row_id})


@pytest.mark.parametrize("kind", KINDS)
def test_the_shipped_rows_pass_the_admins_own_checks(editor, kind):
    for row in shipped(kind).values():
        assert submit(editor, kind, row | {"id": f"copy-{row['id']}"}) == {}
        assert editor.get(f"/admin/catalog/{KINDS[kind].model._meta.model_name}/{row['id']}/change/").status_code == 200


@pytest.mark.parametrize(
    ("effect", "check"),
    [
        (
            {"kind": "modifier", "amount": 1, "move": "ram"},
            lambda ann: ann.do("road.move", move="ram")["modifier"] == 1,
        ),
        ({"kind": "box", "amount": 2, "track": "energy"}, lambda ann: ann.view()["energy"]["clean"] == 7),
        (
            {"kind": "reroll", "move": "assess", "once_a_scene": True},
            lambda ann: (
                ann.do("road.reroll", entry=ann.do("road.move", move="assess")["seq"], perk="new", dice=[6, 6])["total"]
                == 12
            ),
        ),
    ],
)
def test_a_new_perk_works_at_once(gm, editor, effect, check):
    assert submit(editor, "perks", {"id": "NEW", "name_ru": "Новый", "effects": [effect]}) == {}
    ann = gm.add_player("Ann", perks=["new"])
    assert check(ann)
    assert "Новый" in ann.page()


@pytest.mark.parametrize(
    ("kind", "row", "field"),
    [
        (
            "moves",
            {"stat": "aim", "picks_full": 3, "consequences": [{"when": "full", "text_en": name} for name in "ab"]},
            "picks_full",
        ),
        (
            "moves",
            {"stat": "aim", "picks_full": 3, "picks_partial": 1}
            | {"consequences": [{"text_en": "a"}, {"text_en": "b"}, {"text_en": "c", "mode": "question"}]},
            "picks_full",
        ),
        ("moves", {"stat": "aim", "unskilled": "help-or-hinder"}, "unskilled"),
        ("moves", {"stat": "aim", "consequences": [{"mode": "automatic", "effect": "morale", "amount": 1}]}, "effect"),
        ("perks", {"effects": [{"kind": "reroll", "move": "help-or-hinder", "once_a_scene": True}]}, "move"),
        ("perks", {"effects": [{"kind": "damage", "move": "assess", "amount": 1}]}, "move"),
        ("moves", {"stat": "aim", "id": "use__skill"}, "id"),
        ("moves", {"stat": "aim", "ammo": 1}, "ammo"),
        ("moves", {"stat": "aim", "consequences": [{"mode": "automatic", "effect": "half"}]}, "effect"),
        ("moves", {"stat": "aim", "name_en": ""}, "name_en"),
        ("moves", {"stat": "aim", "id": "RAM"}, "id"),
        ("perks", {"effects": [{"kind": "reroll", "move": "fly", "once_a_scene": True}]}, "move"),
        ("perks", {"effects": [{"kind": "box", "amount": 1}]}, "track"),
        ("gear", {"game": "road", "kind": "gun", "range_from": "long", "range_to": "close"}, "range_to"),
    ],
)
def test_a_row_that_makes_no_sense_is_refused_at_the_field(editor, kind, row, field):
    assert list(submit(editor, kind, {"id": "new", "name_en": "New", **row})) == [field]


def test_an_edit_reaches_the_next_roll_and_no_old_card_and_can_be_restored(gm, editor):
    ann = gm.add_player("Ann", aim=2)
    old = ann.do("road.move", move="trust-fate", dice=[4, 4])
    assert submit(editor, "moves", {"stat": "aim", "name_en": "Wing it"}, "trust-fate/change") == {}
    install()
    new = ann.do("road.move", move="trust-fate", dice=[4, 4])
    assert (new["total"], "Wing it" in new["text"], ann.log()[-2]["text"]) == (10, True, old["text"])
    act(editor, "restore", "trust-fate")
    assert ann.do("road.move", move="trust-fate", dice=[4, 4])["text"] == old["text"]


def test_a_retired_row_stays_on_sheets_and_one_switched_off_does_nothing(gm, editor):
    ann, bob = gm.add_player("Ann", perks=["tough"]), gm.add_player("Bob")
    act(editor, "retire", "tough", "perk")
    assert editor.post("/admin/catalog/perk/tough/delete/", {"post": "yes"}).status_code == 403
    ann.do("sheet.set", perks=["tough", "enduring"])
    assert (ann.view()["health"]["clean"], "catalog" in bob.refused("sheet.set", perks=["tough"])) == (6, True)
    for kind, row in (("perks", "enduring"), ("moves", "ram")):
        gm.do("catalog.switch", kind=kind, row=row, on=False)
    assert (ann.view()["energy"]["clean"], "no move" in ann.refused("road.move", move="ram")) == (5, True)
    assert dom.select(gm.page("catalog"), "[name=on]:not([checked])")
    assert new_gm("road").add_player("Cy").do("road.move", move="ram")["move"] == "ram"


def test_duplicate_search_and_what_an_editor_may_see(editor):
    act(editor, "duplicate", "ram")
    assert (Move.objects.get(id="ram-2").consequences.count(), Perk.objects.count()) == (6, 13)
    assert b"/heads-or-tails/change" in editor.get("/admin/catalog/perk/", {"q": "ОРЕЛ"}).content
    assert [app["app_label"] for app in editor.get("/admin/").context_data["app_list"]] == ["catalog"]


def test_gear_has_a_preview(editor):
    page = editor.get("/admin/catalog/gear/revolver/change/").text
    assert "damage 3" in dom.text(dom.only(page, ".card-preview"))


def test_a_form_that_has_gone_stale_says_so(editor):
    path = "/admin/catalog/move/rock-n-roll/change/"
    form = dom.only(editor.get(path).text, "#move_form")
    typed = {name: value for name, value in form.form_values() if "__prefix__" not in name}
    KINDS["moves"].detail_model.objects.filter(row="rock-n-roll").delete()
    assert "changed after you opened it" in dom.text(editor.post(path, typed).text)
