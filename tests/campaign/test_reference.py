import pytest

from campaign.core.games import GAMES
from campaign.log import cards
from sheets.road.catalog.moves import Move
from tests import dom
from tests.cast import new_gm


def sections(page):
    return dom.values(page, "article[id], section[id]", "id")


@pytest.mark.parametrize("game", GAMES)
def test_both_languages_have_every_section_that_a_card_links_to(db, game):
    player = new_gm(game, **({"base_game": True} if game == "fallout" else {})).add_player("Ann")
    english, russian = sections(player.page("rules")), sections(player.page("rules", "ru"))
    assert english == russian
    assert len(set(english)) == len(english)
    assert {*GAMES[game].sections.values(), *cards.SECTIONS.values()} <= set(english)
    for start in GAMES[game].sections:
        assert any(f"{message}.".startswith(f"{start}.") for message in cards.WRITERS), start


def test_a_card_links_to_its_rule(gm, ann):
    ann.do("tarawa.luck", purpose="effect")
    gm.do("tarawa.turn.open", text="The pier")
    assert dom.values(ann.page(), "#log .card a", "href") == ["rules#turn", "rules#luck"]


def test_it_has_this_tables_numbers(gm, ann):
    gm.do("table.set", winded_at=4, winded_penalty=-15, states=[{"name": "Zebra fever", "points": 1}])
    page = ann.page("rules")
    assert "down to 4 he is winded and rolls at −15" in dom.text(page)
    assert "Penalty when winded: −15" in dom.text(dom.only(page, "#settings"))
    assert "Zebra" not in page
    assert "Very dangerous: heavy losses" not in page
    assert "Very dangerous: heavy losses" in gm.page("rules")


def test_it_has_the_live_catalog(db):
    gm = new_gm("road")
    ann = gm.add_player("Ann")
    Move(id="swerve", name_en="Swerve <hard>", stat="expertise", full_en="You slip past").save()
    gm.do("catalog.switch", kind="perks", row="tough", on=False)
    ann.do("road.move", move="swerve")
    page = ann.page("rules", "ru")
    assert ("Swerve <hard>" in dom.text(page), "You slip past" in dom.text(page)) == (True, True)
    assert "rules#moves-swerve" in dom.values(ann.page(), ".card a", "href")
    assert {"moves-swerve", "perks-enduring"} <= set(sections(page))
    assert not {"perks-tough", "enemies-raider"} & set(sections(page))
    assert "enemies-raider" in sections(gm.page("rules"))


@pytest.mark.parametrize("game", GAMES)
def test_a_player_prints_only_their_own_sheet(db, game):
    gm = new_gm(game)
    ann, bob = gm.add_player("Ann", notes="giraffe"), gm.add_player("Bob", notes="zebra")
    assert "giraffe" in ann.page(f"print?sheet={ann.sheet}")
    assert "zebra" not in ann.page(f"print?sheet={bob.sheet}")
    assert "zebra" in gm.page(f"print?sheet={bob.sheet}")
    assert gm.client.get(f"{gm.base}print").status_code == 404
