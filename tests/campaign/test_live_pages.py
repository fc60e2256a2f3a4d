"""A page that is kept up by pushed updates equals the same page drawn afresh, after every action of a long game."""

import html
import json
from collections import Counter
from types import SimpleNamespace

import pytest

from campaign.core.games import GAMES
from campaign.core.state import TableState
from campaign.core.table_settings import table_fields
from campaign.live.watchers import Watcher, prepare
from campaign.log.card_html import PAGE
from campaign.models import Seat
from tests import dom
from tests.cast import Person
from tests.random_play import RandomPlay


class PushedPage:
    """A page that is loaded once. It then applies what the hub sends it, as `live.js` does."""

    def __init__(self, person, focus=None, language="en"):
        self.person, self.path, self.language = person, f"?tab=play&sheet={focus or ''}", language
        self.body = self.load()
        wire = SimpleNamespace(paused=False)
        self.watcher = Watcher(person.seat, None, language, focus, int(self.body.get("data-seq")), wire)

    def load(self):
        return dom.only(self.person.page(self.path, self.language), "body")

    def apply(self, update):
        assert update["after"] == int(self.body.get("data-seq"))
        log = self.body.get_element_by_id("log")
        if "log" in update:
            log[:] = dom.parse(update["log"])
        for card in (dom.parse(markup)[0] for markup in update.get("cards", ())):
            if log.get_element_by_id(card.get("id"), None) is None:
                log.insert(0, card)
        for markup in (*update.get("amended", ()), *update.get("panels", {}).values()):
            fresh = dom.parse(markup)[0]
            if (old := self.body.get_element_by_id(fresh.get("id"), None)) is not None:
                fresh.tail = old.tail
                old.drop_tree() if "data-gone" in fresh.attrib else old.getparent().replace(old, fresh)
            elif (listed := self.body.get_element_by_id(fresh.get("data-in", "-"), None)) is not None:
                listed[:] = sorted([*listed, fresh], key=lambda one: int(one.get("data-place")))
        self.body.set("data-seq", str(update["seq"]))


def meaning(body):
    """Without what may rightly differ: a form's token, what scripts arrange, and cards older than a fresh page's."""
    for arranged in dom.select(body, "#feed, .controls, #book"):
        arranged[:], arranged.text = [], ""
    for counted in dom.select(body, ".gm #awaited"):
        counted.drop_tree()
    for part in dom.select(body, ".tab, .tabs button"):
        part.set("class", " ".join(name for name in part.classes if name not in ("current", "waiting")))
        part.attrib.pop("aria-current", None)
    for button in dom.select(body, "[data-unread]"):
        del button.attrib["data-unread"]
    for token in dom.select(body, "[name=csrfmiddlewaretoken]"):
        token.set("value", "")
    body.attrib.pop("data-bookmark", None)
    for older in (*body.get_element_by_id("log")[PAGE:], *dom.select(body, "#kept > *")):
        older.drop_tree()
    return body


def open_pages(table):
    gm, (ann, bob, _cy) = table.gm, table.players
    shared_screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    return {
        "the dashboard": PushedPage(gm),
        "the dashboard with a sheet open": PushedPage(gm, focus=ann.sheet, language="ru"),
        "a player": PushedPage(ann),
        "a player who reads Russian": PushedPage(bob, language="ru"),
        "the shared screen": PushedPage(shared_screen),
    }


def play_and_compare(game, seed, actions, **settings):
    table = RandomPlay(game, seed)
    table.gm.do("table.set", **settings)
    pages = open_pages(table)
    for count, entry in enumerate(table.entries(actions), 1):  # noqa: B007
        handed = table.done.as_committed() if entry.seq % 3 else None  # or else it is read back
        push_and_compare(pages, entry.table_id, entry, handed)
    assert count == actions


def push_and_compare(pages, table_id, cause, committed=None):
    by_watcher = {page.watcher: page for page in pages.values()}
    for watcher, message in prepare(table_id, list(by_watcher), committed):
        by_watcher[watcher].apply(json.loads(message))
    for name, page in pages.items():
        ids = Counter(map(str, page.body.xpath("//@id")))
        assert [one for one, count in ids.items() if count > 1] == [], "A part is found by its id."
        pushed, fresh = meaning(page.body), meaning(page.load())
        if dom.compact(pushed) != dom.compact(fresh):
            assert dom.outline(pushed) == dom.outline(fresh), f"{name}, after {cause}"


@pytest.mark.parametrize("game", GAMES)
def test_a_change_of_settings_reaches_open_pages(db, game):
    table = RandomPlay(game, seed=1)
    pages = open_pages(table)
    settings = TableState(table.gm.seat.table).settings
    switches = [name for name in table_fields(GAMES[game]) if isinstance(settings.get(name), bool)]
    assert "real_dice" in switches
    for changes in (dict.fromkeys(switches, False), dict.fromkeys(switches, True), {"day": 2}):
        table.gm.do("table.set", **changes)
        push_and_compare(pages, table.gm.seat.table_id, changes)
    table.gm.do("table.set", name="Green Beach")
    push_and_compare({"a player": pages["a player"]}, table.gm.seat.table_id, "a new name")


@pytest.mark.parametrize("game", GAMES)
def test_pushed_pages_equal_fresh_ones(db, game):
    play_and_compare(game, seed=1, actions=25, screen_tracks=True)


def test_a_turn_reaches_the_board_row_by_row(db):
    table = RandomPlay("tarawa", seed=1)
    gm, (ann, bob, cy) = table.gm, table.players
    gm.do("scene.start", title="The reef", danger="dangerous")
    gm.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat", "stake": "low"}])
    pages = {"the dashboard": PushedPage(gm), "a player": PushedPage(cy)}
    for person, action, arguments in (
        (ann, "tarawa.turn.answer", {"option": "A"}),
        (ann, "tarawa.roll", {"attribute": "combat", "stake": "low", "watch": bob.sheet}),
        (bob, "tarawa.luck", {"purpose": "consequences"}),
        (gm, "tarawa.turn.mark", {"sheet": bob.sheet, "factors": ["careful"]}),
        (gm, "tarawa.turn.mark", {"sheet": bob.sheet, "factors": []}),
        (gm, "tarawa.turn.unlock", {"sheet": ann.sheet}),
        (gm, "tarawa.state.add", {"sheets": [cy.sheet], "name": "Stunned", "points": 1, "out_of_action": True}),
        (gm, "group.split", {"name": "Left", "sheets": [bob.sheet]}),
        (gm, "tarawa.luck", {"sheet": bob.sheet, "purpose": "effect"}),
    ):
        person.do(action, **arguments)
        push_and_compare(pages, gm.seat.table_id, action)


def test_a_turns_posts_reach_pages_one_by_one(gm, ann, bob):
    cy = gm.add_player("Cy")
    gm.do("tarawa.turn.open", text="The opening")
    pages = {"the dashboard": PushedPage(gm), "its writer": PushedPage(ann), "a comrade": PushedPage(cy)}
    last = None
    for person, action, arguments in (
        (ann, "tarawa.turn.post", {"post": "Kept back", "audience": "private"}),
        (bob, "tarawa.turn.post", {"post": "Bob's own"}),
        (ann, "tarawa.turn.post", {"post": "Told", "audience": "all"}),
        (ann, "tarawa.turn.post", {"post": "Told again"}),
        (gm, "log.undo", {}),
        (ann, "tarawa.turn.post", {"audience": "private"}),
        (ann, "story.post", {"text": "Aside"}),
        (ann, "story.edit", {"text": "Far aside"}),
        (gm, "log.undo", {}),
        (ann, "story.post", {"text": "A slip"}),
        (gm, "log.undo", {}),
    ):
        before = gm.state()["table"]["seq"]
        last = person.do(action, **arguments, **({"entry": last} if action in ("log.undo", "story.edit") else {}))[
            "seq"
        ]
        push_and_compare(pages, gm.seat.table_id, (action, arguments))
        sent = json.dumps([who.update(before) for who in (gm, cy)])
        is_a_new_post = action in ("tarawa.turn.post", "story.post")
        assert "game-posts" not in sent
        assert person is bob or not is_a_new_post or not ("Bob's own" in html.unescape(sent) or "The opening" in sent)


def test_taking_back_a_private_answer_sends_a_comrade_no_panel(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat", "stake": "low"}])
    ann.do("tarawa.turn.answer", option="A", audience="private")
    ann.do("tarawa.roll", attribute="combat", stake="low", audience="private")
    page = PushedPage(bob)
    gm.do("tarawa.turn.unlock", sheet=ann.sheet)
    [(_watcher, message)] = prepare(gm.seat.table_id, [page.watcher])
    assert json.loads(message).keys() == {"after", "seq", "focus"}


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 3))
@pytest.mark.parametrize("game", GAMES)
def test_pushed_pages_equal_fresh_ones_in_longer_games(db, game, seed):
    play_and_compare(game, seed, actions=150, screen_tracks=seed == 1, open_sheets=seed == 2)


def test_a_list_that_grew_post_by_post_is_emptied_by_a_redraw(gm, ann):
    pages = {"the dashboard": PushedPage(gm), "its writer": PushedPage(ann)}
    for person, action, arguments in (
        (gm, "tarawa.turn.open", {}),
        (ann, "tarawa.turn.post", {"post": "I run."}),
        (gm, "tarawa.turn.cancel", {}),
        (gm, "tarawa.turn.open", {}),
        (ann, "story.post", {"text": "I walk."}),
        (gm, "tarawa.turn.resolve", {"casualties": []}),
        (gm, "tarawa.turn.apply", {}),
    ):
        person.do(action, **arguments)
        push_and_compare(pages, gm.seat.table_id, action)
