"""One seeded game of each rule set is played, and these tests all start from where it ended."""

import html
import json
import re

import pytest

from campaign.core.games import GAMES
from campaign.models import Entry, Seat
from tests.campaign.files.conftest import account, bring, exported  # noqa: F401
from tests.campaign.test_languages import english_in
from tests.cast import Person
from tests.random_play import RandomPlay, pieces

SEEDS = [11, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(12, 16))]
# The names of an English-speaking GM's enemies and vehicles are among these.
TYPED_BY_TESTS = "Red Beach Ann Coffee Sneak Caps The pier Raider Pickup Scavenger"
TERMS = {  # Each game has its own word for the GM, and words that belong to the other games.
    "tarawa": ("Мастер", r"Ведущ|\bИМ"),
    "road": ("Ведущий", r"(?i)\bмастер\b|клетк|Близк|Частичн"),
    "fallout": ("ИМ", r"(?i)\bмастер"),
    "own": ("Мастер", r"\bИМ"),
}


@pytest.fixture(scope="module", params=SEEDS)
def seed(request):
    return request.param


@pytest.fixture(scope="module", params=GAMES)
def played(request, seed, shared_rows):
    with shared_rows():
        table = RandomPlay(request.param, seed)
        del table.actions["pack.import"]  # An adventure is stored in its GM's language, as if typed.
        table.at_the_start = pieces(table.gm.seat.table_id)
        table.play(400)
        yield table


def test_export_import_and_export_again_give_the_same(bring, played):  # noqa: F811
    first = exported(played.gm)
    again = bring(first)
    assert json.loads(exported(again)) == json.loads(first)
    ann = Person(Seat.objects.get(table=again.seat.table, number=played.players[0].seat.number))
    for old, new in ((played.gm, again), (played.players[0], ann)):
        assert (new.log("ru"), new.state()["sheets"]) == (old.log("ru"), old.state()["sheets"])
        assert new.page("log?q=ann") == old.page("log?q=ann")


def test_undoing_everything_in_reverse_restores_the_start(db, played):
    gm, table_id = played.gm, played.gm.seat.table_id
    standing = Entry.objects.filter(table_id=table_id, seq__gt=played.start, undone_by=None).exclude(action="log.undo")
    seqs = [entry.seq for entry in standing.order_by("-seq") if entry.changes]
    assert len(seqs) > 60
    for count, seq in enumerate(seqs):
        gm.do("log.undo", entry=seq)
        if count % 40 == 0:
            assert all(one.page() for one in (gm, played.players[0]))
    assert pieces(table_id) == played.at_the_start


def test_no_card_has_english_in_it(db, played):
    log = [entry for entry in played.gm.log("ru") if entry["action"] != "pack.import"]  # It names rows as they came.
    cards = " ".join(html.escape(entry["text"]) for entry in log)
    # An edit keeps the names of gear as its maker read them, and this GM reads English.
    edits = [one.get("edits", {}) for entry in log for one in (entry["result"], *entry["result"].get("each", ()))]
    as_edited = " ".join(item["name"] for one in edits for items in one.get("gear", ()) for item in items)
    english = english_in(cards) | english_in(played.gm.page(language="ru"))
    assert english - set(re.findall(r"\w+", f"{TYPED_BY_TESTS} {as_edited}")) == set()


def test_each_game_speaks_in_its_sources_terms(db, played):
    (own, others), ann = TERMS[played.game], played.players[0]
    pages = [who.page(path, "ru") for who in (played.gm, ann) for path in ("", "rules")]
    assert re.findall(others, " ".join(pages)) == []
    refusal = ann.api("actions/day.next", {}, **{"accept-language": "ru"}).json()["error"]["message"]
    assert own.lower() in refusal.lower()


def test_the_gm_sees_exactly_what_the_player_does(db, played):
    def without_tokens(page):
        return re.sub(r'value="[^"]{64}"|value="/t/[^"]*"', "", page)

    for player in played.players:
        through = f"as/{player.seat.number}/"
        for path in ("update?after=0", "update?after=999", "log?before=9999", "rules"):
            assert without_tokens(played.gm.page(through + path)) == without_tokens(player.page(path))
