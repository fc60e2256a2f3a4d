import threading
from concurrent.futures import ThreadPoolExecutor

from tests import dom
from tests.running import Remote, updates_until


def at_once(count, work):
    start = threading.Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda number: (start.wait(), work(number))[1], range(count)))


def test_200_simultaneous_shocks_add_exactly_200(gm, ann):
    made = [gm.do("seat.add_gm", name=f"Co {number}")["result"] for number in range(2)]
    seats = [gm, ann, *(Remote(gm.server, gm.table, one["seat"], one["token"]) for one in made)]
    with ann.socket() as socket:
        entries = at_once(200, lambda n: seats[n % 4].do("sheet.adjust", sheet=ann.sheet, field="shock", by=1))
        seqs = sorted(entry["seq"] for entry in entries)
        cards = "".join(card for update in updates_until(socket, seqs[-1]) for card in update.get("cards", ()))
    assert gm.sheet_named("Ann")["shock"] == 200
    assert seqs == list(range(seqs[0], seqs[0] + 200))
    assert dom.card_numbers(cards) == seqs


def test_one_request_sent_ten_times_at_once_rolls_once(gm, ann):
    entries = at_once(10, lambda _: ann.do("dice.roll", key="one-tap", formula="10d100"))
    assert all(entry == entries[0] for entry in entries)
    assert [entry["action"] for entry in gm.log()].count("dice.roll") == 1


def test_the_last_point_is_spent_once(gm):
    ann = gm.add_player("Ann", combat=1)
    seq = ann.do("tarawa.roll", attribute="combat", stake="low")["seq"]
    statuses = at_once(10, lambda _: ann.api("actions/tarawa.reroll", {"entry": seq})[0])
    assert sorted(statuses) == [200] + [422] * 9


def test_agreeing_together_and_a_double_tap_on_load_each_count_once(server):
    gm = server.new_table("fallout")
    gm.do("table.set", load_again=True)
    players = [gm.add_player(name, luck=8) for name in ("Ann", "Bob")]
    gm.do("fallout.propose")
    at_once(6, lambda number: players[number % 2].api("actions/fallout.agree", {}))
    assert [sheet["fate"]["available"] for sheet in gm.state()["sheets"]] == [4, 4]
    assert sorted(at_once(2, lambda _: gm.api("actions/fallout.load", {"loads": 0})[0])) == [200, 422]


def test_of_six_who_tap_one_thing_one_gets_it_and_the_others_are_told(server):
    gm = server.new_table("road")
    players = [gm.add_player(f"Rider {number}") for number in range(6)]
    store = gm.do("stash.add", name="Wreck", kind="loot")["result"]["sheet"]

    def take(place):
        (item,) = on_offer
        return players[place].api("actions/gear.take", {"store": store, "item": item})

    for number in range(5):
        gm.do("gear.add", sheet=store, name=f"Map {number}", load=0)
        on_offer = gm.sheet_named("Wreck")["gear_ids"]
        refusals = [answer["error"]["message"] for status, answer in at_once(6, take) if status != 200]
        assert ["no longer there" in one for one in refusals] == [True] * 5
    held = [item["name"] for sheet in gm.state()["sheets"] for item in sheet["gear"]]
    assert sorted(held) == [f"Map {number}" for number in range(5)]
