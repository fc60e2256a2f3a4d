import re

import pytest

from campaign.engine.perform import perform
from campaign.story.chronicle import PAGE
from tests import dom
from tests.cast import browser, new_gm

MARKER = "zebra-marker"


def posts_in(page):
    return dom.texts(page, ".leaf > .post .written")


def read_to_the_end(person, view="story"):
    answer = person.client.post(f"{person.base}chronicle/read", {"view": view, "seq": person.state()["table"]["seq"]})
    assert answer.text == "0"


def unread(person):
    buttons = dom.select(person.page(), "[data-view-button][data-unread]")
    return {button.get("data-view-button"): int(button.get("data-unread")) for button in buttons}


@pytest.mark.parametrize("game", ["tarawa", "road", "fallout", "own"])
def test_it_reads_oldest_first_in_chapters_with_rolls_under_their_posts(db, game):
    gm = new_gm(game)
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    gm.do("scene.start", title="The pier")
    ann.do("dice.roll", formula="d20", dice=[17])
    bob.do("story.post", text="I wait.")
    ann.do("story.post", text="I **run**.")
    ann.do("log.say", text="brb")
    gm.do("day.next")
    gm.do("scene.start", title="The wall")
    ann.do("dice.roll", formula="d20", dice=[3])
    passages = dom.select(bob.page("chronicle"), ".passage")
    assert [one.get("class").split()[1] for one in passages] == ["chapter", "post", "post", "day", "chapter", "rolls"]
    assert [dom.texts(one, ".folded-rolls summary") for one in passages[1:3]] == [[], ["17"]]
    assert re.search(r"The pier.*I wait.*I \*\*run\*\*.*17.*Day 2.*The wall.*Ann.*3", bob.story(), re.S)
    assert "I [b]run[/b]." in bob.story("bbcode")
    assert "brb" not in bob.story("html")


def test_paging_misses_nothing_in_either_direction(gm, ann):
    written = [f"Post {number}" for number in range(3 * PAGE + 7)]
    for number, text in enumerate(written):
        if number % 11 == 0:
            perform(gm.seat, "scene.start", {"title": "On"})
        perform(ann.seat, "story.post", {"text": text})
    for first, way, in_order in (("from=0", "from=", 1), ("end", "before=", -1)):
        pages, address = [], f"chronicle?{first}"
        while address:
            pages.append(page := gm.page(address))
            further = [one for one in dom.values(page, "nav button", "hx-get") if way in one and "from=0" not in one]
            address = further[0] if further else None
        assert [text for page in pages[::in_order] for text in posts_in(page)] == written
    assert re.findall(r"Post \d+", gm.story()) == written


def test_it_opens_at_what_is_new_and_counts_it(gm, ann, bob):
    for number in range(2 * PAGE):
        perform(ann.seat, "story.post", {"text": f"Old {number}"})
    read_to_the_end(bob)
    assert posts_in(bob.page("chronicle"))[-1] == f"Old {2 * PAGE - 1}"
    bob.do("story.post", text="Mine")
    ann.do("story.post", text=MARKER, to=[])
    ann.do("story.post", text="Fresh")
    ann.do("log.say", text="Anyone?")
    assert unread(bob) == {"story": 1, "talk": 1}
    assert dom.texts(bob.page("chronicle"), ".new-mark + .passage .written") == ["Fresh"]
    read_to_the_end(bob, "talk")
    assert unread(bob) == {"story": 1}


def test_the_discussion_has_no_rolls_and_keeps_its_whispers(gm, ann, bob):
    cy = gm.add_player("Cy")
    ann.do("log.say", text="Saturday?")
    ann.do("log.say", text=MARKER, to=[bob.sheet])
    for _ in range(50):
        perform(ann.seat, "dice.roll", {"formula": "d6"})
    assert dom.texts(bob.page("?tab=story&view=talk"), "#talk .comment") == [MARKER, "Saturday?"]
    assert dom.texts(cy.page("log?view=talk"), ".comment") == ["Saturday?"]


def test_a_link_to_a_post_works_for_any_seat(gm, ann, bob):
    seqs = [perform(ann.seat, "story.post", {"text": f"Post {number}"}).entry.seq for number in range(3 * PAGE)]
    (link,) = dom.values(ann.page(f"chronicle?at={seqs[50]}"), f"#p{seqs[50]} [data-copy-link]", "href")
    page = bob.client.get(link, follow=True).content.decode()
    assert dom.texts(page, f".tab.current #p{seqs[50]} .written") == ["Post 50"]


def test_a_newcomer_sees_the_recap_first(gm, ann):
    ann.do("story.post", text="Long ago.")
    seq = gm.do("story.post", text="We hold the pier.", recap=True)["seq"]
    cy = gm.add_player("Cy")
    assert dom.texts(cy.page(), ".tab.current .leaf > :first-child .written") == ["We hold the pier."]
    read_to_the_end(cy)
    assert dom.only(cy.page(), ".tab.current").get("id") == "tab-play"
    assert "open to the whole" in gm.refused("story.pin", entry=gm.do("story.post", text=MARKER, to=[])["seq"])
    gm.do("log.undo", entry=seq)
    assert not dom.select(cy.page("chronicle"), ".recap")


def test_the_open_link_shows_only_what_was_open_to_the_whole_table(gm, ann, bob):
    secret_picture, open_picture = ann.upload(), ann.upload()
    gm.do("table.set", open_groups=False)
    gm.do("scene.play", scene=gm.do("scene.prepare", title="Pier", secret_danger="calm", notes=MARKER)["scene"])
    ann.do("story.post", text=f"For all ![](picture:{open_picture})")
    ann.do("story.post", text=f"{MARKER} ![](picture:{secret_picture})", to=[bob.sheet])
    ann.do("dice.roll", formula=f"d6 # {MARKER}", audience="private")
    ann.do("log.say", text=MARKER)
    ann.do("story.edit", entry=ann.do("story.post", text=MARKER)["seq"], text="Better")
    gm.do("group.split", name="Flank", sheets=[bob.sheet])
    bob.do("story.post", text=MARKER)
    link = re.search("/c/.*", gm.do("story.share")["link"])[0]

    reader = browser()
    paths = ("", "?end", "?contents", "?q=zebra", "chronicle.html", "chronicle.markdown", "chronicle.bbcode")
    seen = b"".join(reader.get(link + path).getvalue() for path in paths).decode()
    seen += gm.client.get(f"{gm.base}chronicle.html?open=on").getvalue().decode()
    assert (seen.count("For all"), MARKER in seen, "Seems fine" in seen) == (6, False, False)
    assert [reader.get(f"{link}pictures/{one}").status_code for one in (open_picture, secret_picture)] == [200, 404]
    assert link.split("/")[2] not in ann.everything_seen() + gm.client.get(f"{gm.base}export").getvalue().decode()
    gm.do("story.share", shared=False)
    assert reader.get(link).status_code == 404


def test_the_html_file_stands_alone(gm, ann):
    ann.do("sheet.set", portrait=ann.upload())
    gm.do("table.set", name="<!-- passages --> </style><b>")
    for _ in range(3):
        ann.do("story.post", text="Again.")
    gm.do("scene.start", title="Map", picture=gm.upload())
    file = ann.story("html")
    assert file.count("data:image/webp") == 2
    assert not dom.select(file, "script, link, b") and all(
        one.startswith("data:") for one in dom.values(file, "img", "src")
    )


def test_formats_and_dialects(gm, ann):
    ann.do("story.post", text="* one\n* two")
    assert "[ul][li]one" in ann.story("bbcode")
    assert "[list][*]one" in ann.story("BBCode", dialect="phpBB")
    gm.do("table.set", forum="phpbb")
    assert "[list][*]one" in ann.story("bbcode")
    assert "markdown, bbcode, html" in ann.api("story?format=pdf").json()["error"]["message"]


def test_what_a_load_has_abandoned_is_marked(db):
    gm = new_gm("fallout")
    ann = gm.add_player("Ann", luck=10)
    gm.do("fallout.save", dice=[6])
    gm.do("scene.start", title="The vault")
    gm.do("fallout.load")
    assert re.search(r"The vault \(abandoned\).*[Ll]oad", ann.story(), re.S)


def test_reading_a_part_leaves_the_rest_unread(ann, bob):
    first, *_later = (ann.do("story.post", text=f"Post {number}")["seq"] for number in range(3))
    assert bob.page("chronicle") and unread(bob) == {"story": 3}
    assert bob.post("chronicle/read", view="story", seq=first).text == "2"
