"""Markers are planted, and then every byte that another seat can fetch is searched."""

import re

import pytest

from tests import dom

MARKER = "zebra-marker"


def test_a_private_roll_and_its_reroll_reach_only_its_player_and_the_gm(gm, bob):
    ann = gm.add_player("Ann", combat=2)
    shot = ann.do("tarawa.roll", attribute="combat", stake="low", audience="private", comment=MARKER)
    again = ann.do("tarawa.reroll", entry=shot["seq"], comment=f"{MARKER}-2")
    assert again["audience"] == "private"
    assert f"{MARKER}-2" in ann.everything_seen()
    assert MARKER in gm.everything_seen()
    assert MARKER not in bob.everything_seen()
    assert not dom.card_numbers(bob.page(f"log?q={MARKER}"))


def test_a_hidden_entry_reaches_others_as_a_bare_seq(gm, bob):
    ann = gm.add_player("Ann", combat=2)
    shot = ann.do("tarawa.roll", attribute="combat", stake="low", audience="private")
    ann.do("tarawa.reroll", entry=shot["seq"])
    ann.do("sheet.adjust", field="stress", by=1)
    assert bob.update(shot["seq"] - 1) == {"after": shot["seq"] - 1, "seq": shot["seq"] + 2, "focus": None}


def test_a_blind_roll_leaves_no_trace_for_its_own_player(gm):
    ann = gm.add_player("Ann", luck=2)
    own = ann.do("tarawa.luck", purpose="consequences")
    blind = gm.do("tarawa.luck", sheet=ann.sheet, purpose="consequences", audience="blind", comment=MARKER)
    assert MARKER not in ann.everything_seen()
    assert ann.update(own["seq"]).keys() == {"after", "seq", "focus"}
    assert ann.refused("tarawa.reroll", entry=blind["seq"]) == f"There is no entry {blind['seq']} in your log."
    assert "blind" in gm.refused("tarawa.reroll", entry=blind["seq"])
    assert ann.do("tarawa.reroll", entry=own["seq"])["audience"] == "all"


def test_only_the_gm_rolls_blind(ann):
    assert "Only the GM" in ann.refused("dice.roll", 403, formula="d6", audience="blind")


def test_the_gms_private_roll_is_for_the_gm_alone(gm, ann):
    gm.do("dice.roll", formula="d6", audience="private", comment=MARKER)
    assert MARKER not in ann.everything_seen()


def test_a_closed_sheet_shows_only_its_name(gm, ann, bob):
    ann.do("sheet.set", notes=MARKER, skills=MARKER, gear=[{"name": MARKER, "load": 1}], morale=917, audience="all")
    ann.do("sheet.adjust", field="morale", by=1, audience="all")
    assert bob.view(ann).keys() == {
        "statuses",
        "id",
        "name",
        "kind",
        "group",
        "retired",
        "rank",
        "role",
        "wounds",
        "bio",
        "portrait",
    }
    seen = bob.everything_seen() + bob.page(f"?sheet={ann.sheet}") + bob.page(f"update?sheet={ann.sheet}&redraw")
    assert MARKER not in seen
    assert not re.search(r"\b91[78]\b", seen)
    assert not dom.card_numbers(bob.page("log?q=917"))
    assert dom.card_numbers(ann.page("log?q=917"))


def test_open_sheets_show_all_but_the_notes(gm, ann, bob):
    gm.do("table.set", open_sheets=True)
    seq = ann.do("sheet.set", notes=MARKER, morale=7)["seq"]
    assert bob.view(ann)["morale"] == 7
    assert "12 → 7" in bob.log()[-1]["text"]
    assert bob.update(seq - 1)["panels"].keys() == {f"party-{ann.sheet}"}
    assert MARKER not in bob.everything_seen()


def test_comrades_see_the_total_modifier_and_not_its_parts(ann, bob):
    ann.do("tarawa.roll", attribute="grit", stake="low", modifier=-45, dice=[80])
    assert "−45" in ann.log()[-1]["text"]
    assert (bob.log()[-1]["result"]["modifier"], "parts" in bob.log()[-1]["result"]) == (-30, False)


def test_the_secret_danger(gm, ann):
    gm.do("scene.start", title="Pier", secret_danger="very-dangerous")
    gm.do("scene.danger", danger="unknown", secret_danger="calm")
    seen = ann.everything_seen()
    assert not any(word in seen for word in ("very-dangerous", "calm", "secret_danger", "Very dangerous"))
    assert len(ann.log()) == 2
    assert not dom.card_numbers(ann.page("log?q=very"))
    assert gm.state()["scene"]["secret_danger"] == "calm"


def test_tokens_are_in_no_log_and_on_no_page(gm, ann, bob):
    seen = gm.everything_seen() + ann.everything_seen()
    for token in (gm.seat.token, ann.seat.token, bob.seat.token, gm.seat.table.join_token):
        assert token not in seen


@pytest.mark.parametrize("named", ["roll", "reroll"])
def test_revealing_a_roll_reveals_its_later_changes(gm, bob, named):
    ann = gm.add_player("Ann", combat=3)
    shot = ann.do("tarawa.roll", attribute="combat", stake="low", audience="private", comment=MARKER, dice=[11])
    again = ann.do("tarawa.reroll", entry=shot["seq"], dice=[77])
    revealed = gm.do("log.reveal", entry=(shot if named == "roll" else again)["seq"])
    seen = bob.log()[-1]["result"]
    assert (seen["total"], seen["earlier"], seen["comment"], seen["who"]) == (77, [11], MARKER, "Ann")
    assert len(gm.update(revealed["seq"] - 1)["amended"]) == 2
    assert "amended" not in bob.update(revealed["seq"] - 1)
    assert ann.do("tarawa.reroll", entry=revealed["seq"])["audience"] == "all"
    assert "already" in gm.refused("log.reveal", entry=shot["seq"])


def test_a_message_can_be_revealed_and_an_edit_cannot(gm, ann, bob):
    gm.do("log.reveal", entry=ann.do("log.say", text=MARKER, audience="private")["seq"])
    assert MARKER in bob.everything_seen()
    assert "Only rolls" in gm.refused("log.reveal", entry=ann.do("sheet.set", notes="mine")["seq"])


def test_users_text_stays_text(gm):
    hostile = '<img src=x>"{who}%s{{7}}'
    ann = gm.add_player(hostile, notes="</textarea><img src=x>")
    gm.do("scene.start", title=hostile)
    gm.do("table.set", name=hostile)
    ann.do("dice.roll", formula=f"d6 # {hostile}")
    for html in (gm.page(), ann.page(), gm.page(f"?sheet={ann.sheet}"), gm.page("settings"), ann.page("log?q=img")):
        assert "<img src=x>" not in html  # on the bytes, so that it holds however they are parsed
        assert "&lt;img src=x&gt;&quot;{who}%s{{7}}" in html
        assert not dom.select(html, "img[src=x]")


def test_a_change_of_the_secret_danger_does_not_stir_a_players_page(gm, ann):
    changed = gm.do("scene.danger", danger="unknown", secret_danger="calm")["seq"]
    assert ann.update(changed - 1).keys() == {"after", "seq", "focus"}
    assert "bar" in gm.update(changed - 1)["panels"]
