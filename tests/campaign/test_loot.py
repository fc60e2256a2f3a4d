"""Things and money change hands, and their totals never do."""

import random
from collections import Counter

import pytest

from tests import dom
from tests.cast import new_gm


@pytest.fixture(params=["road", "fallout", "own"])
def gm(db, request):
    return new_gm(request.param)


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", money=100)


@pytest.fixture
def shop(gm):
    return gm.do("stash.add", name="Garage", kind="trader", money=50)["sheet"]


def stock(gm, sheet, name="Rope", **more):
    return gm.do("gear.add", sheet=sheet, name=name, **{"load": 0} | more)["item"]


def held(gm, whose):
    view = gm.view(whose)
    return view["money"], [(one["name"], one.get("count", 1)) for one in view["gear"]]


def totals(gm):
    found = Counter()
    for sheet in gm.state()["sheets"]:
        found["money"] += sheet.get("money", 0)
        for item in sheet["gear"]:
            found[item["name"]] += item.get("count", 1)
    return found


def test_buying_and_selling(gm, ann, bob, shop):
    rope = stock(gm, shop, price=31, count=5)
    assert "Bob has 0, and this takes 31" in bob.refused("gear.buy", store=shop, item=rope)
    bob.refused("gear.take", 403, store=shop, item=rope)
    deal = ann.do("gear.buy", store=shop, item=rope, count=2)
    ann.do("gear.buy", store=shop, item=rope)
    assert (held(gm, ann), held(ann, shop)) == ((7, [("Rope", 3)]), (143, [("Rope", 2)]))
    ann.do("gear.sell", store=shop, item=1)
    gm.do("sheet.set", sheet=shop, rate=80)
    ann.do("gear.sell", store=shop, item=1)
    assert held(gm, ann) == (7 + 15 + 24, [("Rope", 1)])
    assert "Buys from Garage: Rope ×2" in str(bob.log()) and "100 → 38" not in str(bob.log())
    gm.do("log.undo", entry=deal["seq"], with_later=True)
    assert (held(gm, ann), held(gm, shop)) == ((100, []), (50, [("Rope", 5)]))


def test_a_deal_that_cannot_be_made_says_why(gm, ann, shop):
    assert "no price" in ann.refused("gear.buy", store=shop, item=stock(gm, shop))
    assert "only 2" in ann.refused("gear.buy", store=shop, item=stock(gm, shop, "Nail", price=1, count=2), count=3)
    assert "Garage has 50" in ann.refused("gear.sell", store=shop, item=stock(gm, ann.sheet, "Ruby", price=200))
    assert "not a trader" in ann.refused("gear.buy", store=ann.sheet, item=1)
    assert "not a character" in gm.refused("dice.roll", sheet=shop, formula="d6")
    ann.refused("money.give", to=shop, amount=1)


@pytest.mark.parametrize("gm", ["road"], indirect=True)
def test_a_purchase_must_fit_on_a_back_or_into_cargo(gm, ann, shop):
    anvil = stock(gm, shop, "Anvil", load=5, price=1, count=9)
    van = gm.do("road.vehicle.add", name="Van", boxes=9, cargo_limit=10, shown="revealed")["sheet"]
    assert "Ann can carry 8" in ann.refused("gear.buy", store=shop, item=anvil, count=2)
    ann.do("gear.buy", store=shop, item=anvil, count=2, cargo=van)
    assert "Van can carry 10" in ann.refused("gear.buy", store=shop, item=anvil, cargo=van)
    assert (gm.view(van)["load"], ann.view()["load"], ann.view()["money"]) == (10, 0, 98)


def test_of_two_who_reach_for_one_thing_one_is_told(gm, ann, bob):
    pile = gm.do("stash.add", name="Wreck", kind="loot", money=11)["sheet"]
    jack = stock(gm, pile, "Jack")
    bob.do("gear.take", store=pile, item=jack)
    assert "just taken" in ann.refused("gear.take", store=pile, item=jack)
    bob.do("money.split", store=pile)
    assert [held(gm, one)[0] for one in (ann, bob, pile)] == [105, 5, 1]
    ann.do("money.take", store=pile)
    assert not dom.select(ann.page(), f"#stash-{pile}")


def test_a_hidden_stash_is_unknown_until_it_is_shown(gm, ann):
    cache = gm.do("stash.add", name="Zebra cache", hidden=True)["sheet"]
    item = stock(gm, cache, "Giraffe")
    assert [word in ann.everything_seen() for word in ("Zebra", "Giraffe")] == [False, False]
    assert "no sheet" in ann.refused("gear.take", store=cache, item=item)
    assert ann.page(f"stash?store={cache}") == ann.page("stash?store=999")
    gm.do("stash.show", sheet=cache)
    assert "Giraffe" in ann.page(f"stash?store={cache}")


@pytest.mark.parametrize("gm", ["road"], indirect=True)
def test_the_fallen_are_looted_in_one_step(gm, ann):
    first, second, _standing = gm.do("road.enemy.add", template="raider", count=3, money=4)["sheets"]
    assert "Nobody" in gm.refused("stash.loot")
    gm.do("road.damage", sheets=[first], amount=9), gm.do("sheet.retire", sheet=second)
    before, (_money, [(weapon, _count)]) = totals(gm), held(gm, first)
    assert held(ann, gm.do("stash.loot")["sheet"]) == (8, [(weapon, 2)]) and totals(gm) == before


@pytest.mark.parametrize("gm", ["fallout"], indirect=True)
def test_a_beast_leaves_what_it_carried_and_not_its_teeth(gm, ann):
    gm.do("table.set", base_game=True)
    (dog,) = gm.do("fallout.enemy.add", template="feral-dog")["sheets"]
    gm.do("sheet.set", sheet=dog, hp=0)
    assert "Nobody" in gm.refused("stash.loot")
    gm.do("gear.add", sheet=dog, name="Collar")
    gm.do("sheet.set", sheet=gm.do("fallout.enemy.add", template="scavenger")["sheets"][0], hp=0)
    assert held(ann, gm.do("stash.loot")["sheet"]) == (0, [("Collar", 1), ("Pistol", 1), ("Shiv", 1)])
    assert dom.select(gm.page(f"?sheet={dog}"), "#sheet [name=natural][checked]")


@pytest.mark.parametrize("gm", ["fallout"], indirect=True)
def test_a_stack_weighs_its_count_is_split_and_is_used_one_at_a_time(gm, ann):
    gm.do("table.set", base_game=True)
    ann.do("fallout.heal", item=(item := stock(gm, ann.sheet, "Stim", heals="1d4", load=2, count=4)))
    ann.do("gear.split", item=item, count=1)
    assert (held(gm, ann)[1], ann.view()["load"]) == ([("Stim", 2), ("Stim", 1)], 6)


@pytest.mark.parametrize("gm", ["fallout"], indirect=True)
def test_caps_in_a_counter_move_only_when_asked(gm, ann):
    ann.do("sheet.set", counters={"Крышки": 30, "Water": 2})
    assert ann.view()["money"] == 100 and dom.select(ann.page(), "[data-do='fallout.caps_to_money']")
    ann.do("fallout.caps_to_money")
    assert (ann.view()["money"], ann.view()["counters"]) == (130, {"Water": 2})


def any_transfer(gm, luck, people, stores):
    me, other, store = luck.choice(people), luck.choice(people), luck.choice(stores)
    things = {"item": luck.randint(1, 3), "count": luck.choice([1, 2, None])}
    action, arguments = luck.choice(
        [
            *((action, things | {"store": store}) for action in ("gear.buy", "gear.sell", "gear.take")),
            *(("gear.give", things | {"to": to}) for to in (other, store)),
            ("gear.split", things),
            *(("money.give", {"to": to, "amount": luck.randint(1, 60)}) for to in (other, store)),
            ("money.take", {"store": store}),
        ]
    )
    if luck.random() < 0.1:
        return gm.api("actions/money.split", {"store": store})
    return gm.api(f"actions/{action}", arguments | {"sheet": me})


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("gm", ["fallout"], indirect=True)
def test_no_transfer_undo_or_load_changes_the_totals(gm, ann, shop, seed):
    luck, chest = random.Random(seed), gm.do("stash.add", name="Chest", money=30)["sheet"]
    people = [ann.sheet, gm.add_player("Bob", money=9).sheet]
    for sheet in (*people, shop, chest):
        stock(gm, sheet, "Stim", price=4, count=3), stock(gm, sheet, f"Gun {sheet}", price=10)
    gm.do("fallout.save", dice=[10])
    people.append(gm.add_player("Latecomer", money=40).sheet)
    stock(gm, people[-1], "Stim", price=4, count=2)
    before, start, done = totals(gm), gm.state()["table"]["seq"], []
    for step in range(70):
        if step % 10 == 9 and done:
            gm.api("actions/log.undo", {"entry": luck.choice(done), "with_later": True})
        elif (answer := any_transfer(gm, luck, people, [shop, chest])).status_code == 200:
            done.append(answer.json()["entry"]["seq"])
    assert len(done) > 15 and min(done) > start and totals(gm) == before
    gm.do("fallout.load")
    assert totals(gm) == before


def test_what_was_taken_never_goes_back_into_a_stash_that_is_gone(gm, ann):
    chest = gm.do("stash.add", name="Chest", money=7)["sheet"]
    taken = ann.do("money.take", store=chest)["seq"]
    gm.do("sheet.remove", sheet=chest)
    before = totals(gm)
    assert "builds on this one" in gm.refused("log.undo", entry=taken)
    gm.do("log.undo", entry=taken, with_later=True)
    assert (totals(gm), held(gm, chest)[0]) == (before, 7)


def test_a_load_refunds_a_latecomers_deposit_and_keeps_a_hidden_trader(db):
    gm = new_gm("fallout")
    gm.add_player("Ann", money=100, luck=9)
    gm.do("fallout.save", dice=[10])
    late, chest = gm.add_player("Late", money=40), gm.do("stash.add", name="Chest")["sheet"]
    shop = gm.do("stash.add", name="Shop", kind="trader", hidden=True)["sheet"]
    stock(gm, shop)
    before = totals(gm)
    late.do("money.give", to=chest, amount=30)
    gm.do("fallout.load")
    assert (totals(gm), held(gm, late)[0], held(gm, shop)) == (before, 40, (0, [("Rope", 1)]))


def test_tarawa_has_no_stacks_so_a_load_is_never_lost_or_doubled(db):
    gm = new_gm()
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    for one in (ann, bob, bob):
        one.do("gear.add", name="Ammo", count=2, load=4)
    ann.refused("gear.give", item=1, to=bob.sheet, count=2)
    ann.do("gear.give", item=1, to=bob.sheet)
    assert [(one["count"], one["load"]) for one in bob.view()["gear"]] == [(2, 4)] * 3
