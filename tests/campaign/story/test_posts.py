import pytest

from campaign.engine import text_share
from campaign.engine.stale_previews import preview_digest
from tests import dom

OLD, NEW = "zebra-before", "okapi-after"


def test_a_post_may_run_to_fifty_thousand_characters(ann, bob):
    ann.do("story.post", text="ж" * 49_990 + " the end")
    assert "the end" in bob.page("chronicle")
    assert "the end" not in dom.text(dom.only(bob.page(), "#log .card .written"))
    assert "50000" in ann.refused("story.post", text="x" * 50_001)


@pytest.mark.parametrize("tag", ["[private]", "[PRIVATE=Bob]", '[private="Bob, Cy"]'])
@pytest.mark.parametrize(
    ("action", "field"),
    [("story.post", "text"), ("log.say", "text"), ("sheet.set", "bio"), ("tarawa.turn.post", "post")],
)
def test_a_private_tag_is_refused(gm, ann, tag, action, field):
    gm.do("tarawa.turn.open")
    assert "whisper" in ann.refused(action, **{field: f"Hello {tag}psst[/private]"})


def test_a_whispered_post(gm, ann, bob):
    cy = gm.add_player("Cy")
    ann.do("story.post", text=OLD, to=[bob.sheet])
    assert [OLD in one.everything_seen() for one in (gm, ann, bob, cy)] == [True, True, True, False]
    assert "→ Bob" in dom.text(bob.page("chronicle"))


def test_the_gm_posts_as_an_npc(gm, ann):
    (hicks,) = gm.do("tarawa.npc.add", names=["Hicks"])["sheets"]
    gm.do("sheet.set", sheet=hicks, portrait=(face := gm.upload()))
    gm.do("story.post", text="Down!", speaker="hicks")
    gm.do("story.post", text="Over.", speaker="The radio")
    page = ann.page("chronicle")
    assert dom.texts(page, ".post h3") == ["Hicks GM", "The radio GM"]
    assert dom.values(page, ".portrait img", "src") == [f"pictures/{face}?small"]
    ann.refused("story.post", 403, text="I am the GM", speaker="GM")


@pytest.mark.parametrize("editor", ["ann", "gm"])
def test_only_the_author_and_the_gm_can_read_or_find_what_it_was(request, gm, ann, bob, editor):
    seq = ann.do("story.post", text=OLD)["seq"]
    edited = request.getfixturevalue(editor).do("story.edit", entry=seq, text=NEW)["seq"]
    assert OLD not in bob.everything_seen()
    assert [bool(dom.card_numbers(one.page(f"log?q={OLD}"))) for one in (gm, ann, bob)] == [True, True, False]
    assert OLD in ann.page(f"chronicle/edit?entry={seq}")
    assert dom.texts(bob.page(f"chronicle?q={NEW}"), ".edited") == ["edited"]
    assert not dom.select(bob.page(f"chronicle?q={OLD}"), ".passage")
    assert NEW in bob.update(edited - 1)["amended"][0]


def test_who_may_edit_what(gm, ann, bob):
    seq = ann.do("story.post", text=OLD)["seq"]
    bob.refused("story.edit", 403, entry=seq, text=NEW)
    assert bob.client.get(f"{bob.base}chronicle/edit?entry={seq}").status_code == 403
    assert "Only a post" in gm.refused("story.edit", entry=ann.do("dice.roll", formula="d6")["seq"], text=NEW)
    assert "no entry" in bob.refused("story.edit", entry=ann.do("story.post", text=OLD, to=[])["seq"], text=NEW)


def test_two_people_edit_one_post(gm, ann):
    seq = ann.do("story.post", text=OLD)["seq"]
    (promise,) = dom.values(ann.page(f"chronicle/edit?entry={seq}"), "[name=promise]", "value")
    gm.do("story.edit", entry=seq, text=NEW)
    ann.refused("story.edit", 409, entry=seq, text="Mine", promise=promise)
    ann.do("story.edit", entry=seq, text="Mine", promise=preview_digest(NEW))


def test_undoing_an_edit_and_undoing_a_post(gm, ann, bob):
    seq = ann.do("story.post", text=OLD)["seq"]
    gm.do("log.undo", entry=ann.do("story.edit", entry=seq, text=NEW)["seq"])
    assert (OLD in bob.story(), NEW in bob.everything_seen(), "edited" in bob.story()) == (True, False, False)
    ann.do("story.edit", entry=seq, text=NEW)
    gm.do("log.undo", entry=seq, with_later=True)
    assert (NEW in bob.story(), OLD in bob.everything_seen()) == (False, False)
    assert "undone" in ann.refused("story.edit", entry=seq, text="Again")


def test_a_renamed_seat_signs_what_comes_after(gm, ann, bob):
    gm.do("sheet.retire", sheet=ann.sheet)
    ann.do("sheet.take_new", name="Hicks")
    assert dom.select(ann.page(), "#switcher [data-do='seat.rename']")
    assert "already sits here" in ann.refused("seat.rename", name="bob")
    ann.refused("seat.rename", 403, name="Zed", seat=bob.seat.number)
    ann.do("seat.rename", name="Hicks")
    assert ann.do("story.post", text="Reporting.")["text"].startswith("Hicks:")
    assert not dom.select(ann.page(), "#switcher [data-do='seat.rename']")


def test_a_bio_is_public_and_what_it_was_is_not(ann, bob):
    ann.do("sheet.set", bio=OLD)
    ann.do("sheet.set", bio=f"**{NEW}**")
    assert dom.texts(bob.page(f"chronicle/people?sheet={ann.sheet}"), "strong") == [NEW]
    assert OLD not in bob.everything_seen()


def test_a_death_has_its_card_its_last_words_and_its_place_in_the_roll(gm, ann, bob):
    gm.do("scene.start", title="The pier")
    assert "not dead" in ann.refused("sheet.last_words", text="Too soon")
    gm.do("sheet.retire", sheet=ann.sheet)
    said = ann.do("sheet.last_words", text="Tell Mary.")["seq"]
    assert dom.texts(bob.update(said - 1)["amended"][0], ".plaque q") == ["Tell Mary."]
    assert dom.texts(bob.page("chronicle"), ".plaque") == ["Ann has fallen Tell Mary."]
    assert "Ann Fell on day 1 · The pier Tell Mary." in dom.text(bob.page("chronicle/people"))
    gm.do("sheet.retire", sheet=bob.sheet, dead=False)
    gm.do("sheet.retire", sheet=ann.sheet, retired=False)
    assert "Nobody has fallen" in gm.page("chronicle/people")


def test_a_private_is_a_rank_too(ann):
    assert "[Private Jones]" in ann.do("story.post", text="[Private Jones] Sir!")["text"]


def test_an_undone_post_leaves_its_readers_and_stays_with_its_author(gm, ann, bob):
    gm.do("log.undo", entry=ann.do("story.post", text=OLD)["seq"])
    assert [OLD in one.everything_seen() for one in (gm, ann, bob)] == [True, True, False]
    assert not dom.card_numbers(bob.page(f"log?q={OLD}"))


@pytest.mark.parametrize(
    "text",
    ['[note="Ann"]psst[/note]', "[NOTE=Ann]psst", "[hide]psst[/hide]", "[whisper=Bob]psst", "[Private to Ann: psst]"],
)
def test_other_forums_tags_for_hidden_text_are_refused(ann, text):
    assert "send it as a whisper" in ann.refused("story.post", text=text)


def test_words_in_brackets_are_no_such_tag(ann):
    assert ann.do("story.post", text="[Note] [Private Jones] found a [secret] door. [Note to self: dig]")["seq"]


def test_a_seat_has_a_share_of_text_and_can_still_roll_past_it(gm, ann, bob, monkeypatch):
    monkeypatch.setattr(text_share, "SHARE", 1000)
    long = "word " * 120
    gm.do("log.undo", entry=ann.do("story.post", text=long)["seq"])
    for action, field in (("story.post", "text"), ("sheet.set", "notes"), ("log.say", "text")):
        assert "million characters" in ann.refused(action, 413, **{field: long})
    assert ann.do("dice.roll", formula="d6", comment="Still here")["seq"]
    assert all(who.do("story.post", text=long)["seq"] for who in (bob, gm, gm))


def test_a_rolls_comment_takes_no_such_tag_either(ann):
    assert "whisper" in ann.refused("dice.roll", formula='d6 # [note="Bob"]psst[/note]')


def test_a_spoiler_is_one_in_the_logs_markdown_too(ann):
    ann.do("story.post", text="It was ||the butler||.")
    assert "It was ||the butler||." in ann.page("log.md")
