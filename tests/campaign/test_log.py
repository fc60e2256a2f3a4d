import pytest

from campaign.engine.perform import perform
from campaign.panels import updates
from tests import dom


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ВЗЛОМ", True),
        ("орел", True),
        ("замка  ОРЁЛ", True),
        ("ставка", True),
        ("high", True),
        ("%", False),
        ("x_y", False),
    ],
)
def test_search(ann, query, found):
    seq = ann.do("tarawa.roll", attribute="grit", stake="high", comment="Орёл: взлом замка xay")["seq"]
    assert dom.card_numbers(ann.client.get(f"{ann.base}log", {"q": query}).content.decode()) == [seq] * found


def test_pages_of_the_log_miss_nothing(ann):
    for _ in range(90):
        perform(ann.seat, "dice.roll", {"formula": "d6"})
    seen, html = [], ann.page()
    while True:
        seen += [int(seq) for seq in dom.values(html, "article.card[id^=e]", "data-seq")]
        older = dom.values(html, "button.older", "hx-get")
        if not older:
            break
        html = ann.page(older[0])
    assert seen == list(range(91, 0, -1))


def test_an_open_roll_keeps_its_card_on_the_page_however_old(gm, ann):
    seq = ann.do("tarawa.roll", attribute="grit", stake="low")["seq"]
    for _ in range(45):
        perform(gm.seat, "log.say", {"text": "chatter"})
    assert seq in dom.card_numbers(ann.page())


def test_catching_up_brings_only_what_was_missed(gm, ann):
    seqs = [gm.do("log.say", text="hello")["seq"] for _ in range(3)]
    assert dom.card_numbers("".join(ann.update(seqs[0])["cards"])) == seqs[1:]


@pytest.mark.parametrize("after", [0, 99])
def test_a_page_far_behind_or_ahead_starts_again(gm, ann, monkeypatch, after):
    monkeypatch.setattr(updates, "MAX_BEHIND", 1)
    gm.do("log.say", text="hello")
    update = ann.update(after)
    assert dom.card_numbers(update["log"]) == [2, 1]
    assert "status" in update["panels"]


def test_a_card_carries_no_seats_controls(gm):
    ann = gm.add_player("Ann", grit=1)
    update = ann.update(ann.do("tarawa.roll", attribute="grit", stake="low")["seq"] - 1)
    assert not dom.select(update["cards"][0], "button")
    assert dom.select(update["panels"][f"controls-{ann.sheet}"], "[data-do='tarawa.reroll']")
