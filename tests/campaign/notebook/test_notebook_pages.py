"""A page is the GM's, one player's or shared, and a link leads only where its reader may go."""

import pytest

from campaign.actions import notes
from campaign.files.table_import import import_table
from campaign.prose.gm_blocks import without_gm_blocks
from tests import dom
from tests.cast import Person


def write(person, title="", text="", **more):
    return person.do("note.write", title=title, text=text, **more)["note"]


def titles(person):
    return [one["title"] for one in person.notes()]


def links(person, page):
    return [(dom.text(one), one.get("href")) for one in dom.select(person.page(f"notebook?page={page}"), "a.page")]


def backlinks(person, page):
    return dom.texts(person.page(f"notebook?page={page}"), "#backlinks a")


def found(person, words):
    return dom.texts(person.page(f"notebook-list?q={words}"), "a")


def test_who_reads_and_who_writes(gm, ann, bob):
    plot, town = write(gm, "Zebra plot", "x"), write(gm, "Town", "x", shared=True)
    diary, journal = write(ann, "Giraffe diary", "x"), write(ann, "Journal", "x", shared=True)
    assert (titles(ann), titles(bob), len(gm.notes())) == (["Town", "Giraffe diary", "Journal"], ["Town", "Journal"], 4)
    assert [word in bob.everything_seen() for word in ("Zebra", "Giraffe", "Journal")] == [False, False, True]
    assert bob.refused("note.write", note=plot, text="y") == bob.refused("note.write", note=999, text="y")
    bob.refused("note.remove", note=diary)
    bob.refused("note.write", 403, note=town, text="y")
    bob.refused("note.write", 403, note=journal, shared=False)
    bob.refused("note.remove", 403, note=journal)
    bob.do("note.write", note=journal, text="Day two")
    assert ann.notes()[-1] == {"id": journal, "title": "Journal", "text": "Day two", "tags": [], "shared": True}


@pytest.mark.parametrize(
    "text",
    [
        "Open\n::: gm\nzebra\n:::\nEnd",
        "Open\n:::GM\n::: spoiler\nx\n:::\nzebra\n:::\nEnd",
        "Open\n> ::: gm zebra :::\nEnd",
        "Open\n::: мастер\nzebra\n::::\nEnd",
        "Open End\n```\n::: gm\nzebra, never closed",
    ],
)
def test_a_gm_block_is_cut_however_it_is_typed(text):
    assert [word in without_gm_blocks(text) for word in ("Open", "End", "zebra")] == [True, True, False]


def test_a_gm_block_stays_with_the_gm_in_search_backlinks_pictures_and_a_players_edit(gm, ann):
    duke, picture = write(gm, "Duke", "x", shared=True), gm.upload()
    journal = write(ann, "Journal", "We met him.", shared=True)
    heard = len(ann.log())
    gm.do("note.write", note=journal, text=f"We met him.\n::: gm\n[[Duke]] zebra ![](picture:{picture})\n:::")
    assert (found(gm, "zebra"), backlinks(gm, duke)) == (["Journal"], ["Journal"])
    assert (found(ann, "zebra"), backlinks(ann, duke), ann.can_fetch(picture), len(ann.log())) == ([], [], False, heard)
    ann.do("note.write", note=journal, text="We left.")
    downloads = ann.page(f"notebook.md?page={journal}") + ann.page(f"notebook-editor?page={journal}")
    assert "zebra" not in ann.everything_seen() + downloads
    assert gm.notes()[-1]["text"].startswith("We left.\n\n::: gm\n[[Duke]] zebra")
    assert "Only the GM" in ann.refused("note.write", note=journal, text="::: gm\nmine\n:::")
    gm.do("note.write", note=duke, text=f"![](picture:{picture})")
    assert ann.can_fetch(picture)


def test_links_lead_to_pages_sheets_and_scenes_and_survive_a_rename(gm, ann):
    scene = gm.do("scene.prepare", title="The pier")["scene"]
    index = write(gm, "Index", "[[duke|His *Grace*]], [[Ann]] at [[The pier]], `[[Ann]]`, [[Keep#Cellar]]", shared=True)
    duke, keep = write(gm, "Duke", "x", shared=True), write(gm, "Keep", "x")
    gm.do("note.write", note=duke, title="King"), gm.do("note.write", note=keep, title="Zebra lair")
    gm.do("sheet.set", sheet=ann.sheet, name="Anna"), gm.do("scene.prepare", scene=scene, title="Zebra pier")
    assert links(gm, index) == [
        ("His *Grace*", f"notebook?page={duke}"),
        ("Anna", f"./?sheet={ann.sheet}&tab=play"),
        ("Zebra pier", f"notebook?part=scenes&open={scene}"),
        ("Zebra lair#Cellar", f"notebook?page={keep}"),
    ]
    assert [words for words, _address in links(ann, index)] == ["His *Grace*", "Anna"]
    assert "at The pier" in dom.text(ann.page(f"notebook?page={index}")) and "Zebra" not in ann.everything_seen()
    assert (backlinks(ann, duke), backlinks(gm, keep)) == (["Index"], ["Index"])
    assert dom.texts(ann.page("notebook-titles?q=N"), "button") == ["Index", "King", "Anna"]


def test_a_title_that_was_secret_stays_so_after_the_page_is_shared(gm, ann):
    page = write(gm, "Traitor", "x")
    gm.do("note.write", note=page, title="Butler", shared=True)
    assert links(ann, write(ann, "Guess", "[[Traitor]]")) == []
    gm.do("note.write", note=page, title="Zebra", shared=False)
    assert "Zebra" not in ann.everything_seen()


def test_the_second_of_two_editors_is_refused_and_an_edit_is_undone(gm, ann, bob):
    journal = write(ann, "Journal", "One", shared=True, tags=["#Clue"])
    [promise] = dom.values(bob.page(f"notebook-editor?page={journal}"), "[name=promise]", "value")
    edit = ann.do("note.write", note=journal, text="Two")
    bob.refused("note.write", 409, note=journal, text="Three", promise=promise)
    gm.do("log.undo", entry=edit["seq"])
    assert [(one["text"], one["tags"]) for one in bob.notes()] == [("One", ["clue"])]


def test_search_reads_titles_first_and_tags_narrow_it(gm):
    write(gm, "Амбар", "Здесь живёт мельник."), write(gm, "Мельник", "Вдовец.", tags=["person"])
    assert (found(gm, "МЕЛЬНИК"), found(gm, "живет мельн")) == (["Мельник", "Амбар"], ["Амбар"])
    assert found(gm, "&tag=person") == ["Мельник"]


def test_each_person_has_room_of_their_own(gm, ann, monkeypatch):
    monkeypatch.setattr(notes, "MOST_PAGES", 10)
    write(ann, "One")
    assert "1 at most" in ann.refused("note.write", title="Two")
    assert write(gm, "One") and "title or a text" in gm.refused("note.write")


def test_the_dashboard_has_jottings_pinned_pages_and_the_scenes_notes(gm):
    duke = write(gm, "Duke", "Unpinned")
    write(gm, text="Buy milk"), write(gm, "Plan", "Pinned", pinned=True)
    scene = gm.do("scene.prepare", title="The pier", notes="[[Duke]] waits.")["scene"]
    gm.do("scene.play", scene=scene)
    pinned = dom.only(gm.page(), "#jottings")
    assert [word in dom.text(pinned) for word in ("Buy milk", "Pinned", "Unpinned")] == [True, True, False]
    assert dom.values(pinned, "#scene-notes a", "href") == [f"notebook?page={duke}"]


def test_a_scene_is_played_again_and_duplicated(gm):
    scene = gm.do("scene.prepare", title="The pier")["scene"]
    gm.do("scene.play", scene=scene)
    assert gm.state()["prepared"] == []
    gm.do("scene.start", title="Elsewhere"), gm.do("scene.play", scene=scene), gm.do("scene.duplicate", scene=scene)
    state = gm.state()
    assert (state["scene"]["title"], [one["title"] for one in state["prepared"]]) == ("The pier", ["The pier 2"])


@pytest.mark.parametrize(
    "block",
    [
        "::: gm\n::: note\nx\n:::\nzebra\n:::",
        "::: gm\n::: спойлер\nx\n:::\nzebra\n:::",
        "::: gm\n```\n:::\n```\nzebra\n:::",
        ":::: gm\n:::\nzebra\n::::",
    ],
)
def test_nothing_inside_a_gms_block_closes_it(gm, ann, block):
    write(gm, "Town", f"Before\n{block}\nAfter", shared=True)
    assert ann.notes()[0]["text"] == "Before\n\nAfter"


def test_a_gms_block_is_refused_where_it_would_hide_nothing(gm):
    for action in ("story.post", "session.end"):
        assert "only in the notebook" in gm.refused(action, text="::: gm\nzebra\n:::")


def test_a_shared_text_never_takes_in_the_new_title_of_a_secret_page(gm, ann):
    secret, town = write(gm, "The stranger", "x"), write(gm, "Town", "[[The stranger]] is hree.", shared=True)
    gm.do("note.write", note=secret, title="Zebra the traitor")
    text = dom.only(gm.page(f"notebook-editor?page={town}"), "#page-text").text
    gm.do("note.write", note=town, text=text.replace("hree", "here"))
    assert "Zebra" not in ann.everything_seen()
    assert dom.texts(gm.page(f"notebook?page={town}"), "#opened a.page") == ["Zebra the traitor"]


def test_a_players_longest_page_with_the_gms_block_can_still_be_imported(gm, ann):
    page = write(ann, "Journal", "x", shared=True)
    gm.do("note.write", note=page, text=f"x\n::: gm\n{'s' * 2000}\n:::")
    ann.do("note.write", note=page, text="word " * 9900)
    assert Person(import_table(gm.page("export").encode())).notes() == gm.notes()


def test_a_link_with_other_words_does_not_give_away_a_secret_title(gm, ann):
    write(gm, "Zebra the villain", "x")
    town = write(gm, "Town", "[[Zebra the villain|Someone]] watches [[Ann|her]].", shared=True)
    assert ann.page(f"notebook.md?page={town}").endswith("Someone watches [[Ann|her]].\n")
    assert "Zebra" not in ann.everything_seen() and "Town" not in ann.page("notebook-list?q=zebra")
