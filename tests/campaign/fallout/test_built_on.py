"""An undo takes what was built on an entry, and a load takes only the game's world back."""

import pytest

from tests import dom
from tests.campaign.fallout.test_base_game import ann, awaited, gm, guard  # noqa: F401
from tests.campaign.test_onlookers import add_screen

# ruff: noqa: F811


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize("undone", ["attack", "burn"])
def test_undoing_what_made_a_hit_takes_its_damage(gm, ann, guard, undone, dealt):
    made = ann.do("fallout.attack", target=guard, dice=[20 if undone == "attack" else 80])["seq"]
    if undone == "burn":
        made = ann.do("fallout.burn", entry=made)["seq"]
    damage = ann.do("fallout.damage", dice=[7])["seq"]
    if dealt:
        gm.do("fallout.hit", entry=damage)
    assert "builds on this one" in gm.refused("log.undo", entry=made)
    gm.do("log.undo", entry=made, with_later=True)
    assert (gm.view(guard)["hp"], awaited(gm)) == (40, [])


def test_undoing_experience_takes_the_level_that_it_bought(gm, ann):
    award = gm.do("fallout.xp", sheet=ann.sheet, points=1000)["seq"]
    ann.do("fallout.train", level=2)
    ann.do("fallout.train", points={"sneak": 5})
    gm.do("log.undo", entry=award, with_later=True)
    assert (ann.view()["level"], ann.view()["xp"], any(ann.view()["skill_points"].values())) == (1, 0, False)


def test_a_level_that_the_gm_gave_needs_no_experience(gm, ann):
    award = gm.do("fallout.xp", sheet=ann.sheet, points=10)["seq"]
    gm.do("sheet.set", sheet=ann.sheet, level=4)
    gm.do("log.undo", entry=award)
    assert ann.view()["level"] == 4


def test_a_load_keeps_notes_and_puts_back_the_handout_on_show(gm, ann):
    screen = add_screen(gm)
    first, second = (gm.do("handout.add", title=title)["handout"] for title in ("The vault", "The desert"))
    gm.do("handout.show", handout=first)
    gm.do("fallout.save", dice=[9])
    ann.do("sheet.set", notes="4471")
    gm.do("handout.show", handout=second)
    gm.do("fallout.load")
    assert ann.view()["notes"] == "4471"
    assert "The vault" in dom.text(dom.only(screen.page(), "#handout"))
