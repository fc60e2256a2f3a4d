import pytest
from django.forms.models import model_to_dict

from rules.catalog.models import Move
from rules.catalog.shipped import install
from tests.cast import new_gm
from tests.factories import AdminFactory, MoveFactory

STATS = {"might": -1, "aim": 2, "expertise": 1, "personality": 0, "luck": -1}


@pytest.fixture
def gm(db):
    return new_gm("road")


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", **STATS)


@pytest.fixture
def admin(stranger):
    stranger.force_login(AdminFactory(), "campaign.accounts.backend.AnyCaseBackend")
    return stranger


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
    for move in moves.split():
        rolled = ann.do("road.move", move=move, dice=[4, 4])
        assert (rolled["total"], rolled["parts"][0]["source"]) == (8 + STATS[stat], stat)


def test_something_else_takes_any_stat_or_none(ann):
    assert ann.do("road.move", move="Something Else", dice=[3, 3])["outcome"] == "miss"
    assert ann.do("road.move", move="something-else", stat="aim", modifier=2, dice=[3, 3])["outcome"] == "full"


def test_what_cannot_be_rolled(ann):
    assert Move.objects.count() == 15
    assert "not rolled" in ann.refused("road.move", move="help-or-hinder")
    assert "no move" in ann.refused("road.move", move=MoveFactory(retired=True).id)
    assert "Aim" in ann.refused("sheet.set", aim=3)


def test_an_admins_edit_reaches_the_next_roll_and_no_old_card(ann, admin):
    old = ann.do("road.move", move="ram", dice=[4, 4])
    form = model_to_dict(Move.objects.get(id="ram")) | {"stat": "aim", "name_en": "Shunt", "retired": ""}
    assert admin.post("/admin/catalog/move/ram/change/", form).status_code == 302
    install()
    new = ann.do("road.move", move="ram", dice=[4, 4])
    assert (old["total"], new["total"], "Shunt" in new["text"]) == (9, 10, True)
    assert ann.log()[-2]["text"] == old["text"]


def test_a_move_in_one_language_shows_in_both(ann):
    ann.do("road.move", move=MoveFactory(name_en="", name_ru="Прыжок").id)
    assert "Прыжок" in ann.log()[-1]["text"]


def test_admin_search_folds_cyrillic_and_rows_are_never_deleted(admin):
    assert b"/ram/change" in admin.get("/admin/catalog/move/", {"q": "ТАРАН"}).content
    assert admin.post("/admin/catalog/move/ram/delete/", {"post": "yes"}).status_code == 403
