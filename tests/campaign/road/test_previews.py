"""What a form or a button shows is what then happens."""

import random
import re
from collections import Counter

import pytest

from tests import dom
from tests.campaign.road.conftest import armed, boxes, item, waiting_harm
from tests.campaign.road.forms import arguments_of, fields_in, preview, send
from tests.cast import new_gm

ANVIL = {"name": "Anvil", "load": 6}
PARTIAL, FULL = [4, 4], [6, 6]
MOVES = [
    *("rock-n-roll", "suppressive-fire", "dual-wield", "lets-dance", "extreme-driving", "ram"),
    *("repair", "acrobatics", "trust-fate"),
]
SKILLS = ["repair", "acrobatics"]


def caption(who, entry, *choices):
    return preview(who, "road.confirm", {"entry": entry, "choices[]": choices})


def test_an_overloaded_blow_is_priced_the_same_on_its_choice_and_on_apply(ann, foe):
    ann.do("sheet.set", gear=[ANVIL])
    blow = ann.do("road.move", move="lets-dance", target=foe, dice=FULL)["seq"]
    assert "Deal +22 Energy" in dom.texts(ann.page(), ".choosing .chip")
    assert "Energy −2" in caption(ann, blow, 5)
    ann.do("road.confirm", entry=blow, choices=[5])
    assert boxes(ann, ann, "energy") == (2, 3, 0)  # the third is the raider's fist


def test_a_caption_that_has_gone_out_of_date_is_refused(ann, foe):
    blow = ann.do("road.move", move="lets-dance", target=foe, dice=FULL)["seq"]
    shown = fields_in(caption(ann, blow, 5)) | {"entry": blow, "choices[]": 5}
    ann.do("sheet.set", gear=[ANVIL])
    assert send(ann, "road.confirm", shown).json()["error"]["code"] == "changed"


def test_a_choice_that_cannot_be_paid_says_so(gm, ann, foe):
    blow = ann.do("road.move", move="lets-dance", target=foe, dice=FULL)["seq"]
    gm.do("road.damage", sheet=ann.sheet, amount=5, track="energy")
    assert dom.text(caption(ann, blow, 5)) == "This costs 1 Energy, and there is 0."


def test_nothing_is_promised_against_the_dead(gm, ann, foe):
    blow = ann.do("road.move", move="lets-dance", target=foe, dice=PARTIAL)["seq"]
    assert "takes their blow" in caption(ann, blow)
    gm.do("sheet.retire", sheet=foe)
    assert dom.text(caption(ann, blow)) == ""
    assert "damage" not in ann.do("road.confirm", entry=blow)["text"]


def test_a_caption_tells_nothing_of_a_vehicle_whose_numbers_are_secret(gm, ann, car):
    gm.do("road.show", sheet=car, shown="seen")
    drive = ann.do("road.move", move="extreme-driving", dice=PARTIAL)["seq"]
    full = caption(ann, drive, 2)
    gm.do("sheet.set", sheet=car, fuel=0)
    assert (caption(ann, drive, 2), dom.text(full)) == (full, "fuel −1 at most")


@pytest.mark.parametrize("audience", ["all", "private"])
def test_a_partners_ammo_is_priced_taken_at_once_and_told(gm, ann, bob, audience):
    gm.do("table.set", harm_waits=True)
    rifle = armed(bob, "assault-rifle")
    fire = {"move": "suppressive-fire", "weapon": armed(ann, "revolver"), "extra_ammo": 3, "partner": bob.sheet}
    assert "ammo −5 (Revolver −2, Bob −3)" in dom.text(preview(ann, "road.move", fire))
    ann.do("road.move", audience=audience, **fire)
    assert (item(bob, "Assault rifle")["left"], "Assault rifle, ammo −3" in bob.log()[-1]["text"]) == (2, True)
    assert "Not enough ammo" in bob.refused("road.move", move="suppressive-fire", weapon=rifle, extra_ammo=1)
    assert not dom.select(gm.page(), "[data-do='road.harm.apply']")


@pytest.mark.parametrize("earlier", [None, "close"])
def test_an_open_form_follows_the_range_that_the_gm_sets(gm, ann, foe, earlier):
    armed(ann, "revolver")
    gm.do("road.chase", range=earlier)
    form = fields_in(ann.page("move?move=rock-n-roll"))
    gm.do("road.chase", range="sniper")
    assert send(ann, "road.move", form).json()["error"]["code"] == "changed"
    form |= fields_in(preview(ann, "road.move", form))
    assert (form["range"], send(ann, "road.move", form).status_code) == ("sniper", 200)
    assert ann.log()[-1]["result"]["modifier"] == -2


def test_a_range_picked_by_hand_stands_while_the_chase_does(gm, ann):
    armed(ann, "revolver")
    gm.do("road.chase", range="sniper")
    form = fields_in(ann.page("move?move=rock-n-roll")) | {"range": "close"}
    assert fields_in(preview(ann, "road.move", form))["range"] == "close"


def test_a_waiting_harm_that_would_now_kill_is_shown_again(gm, ann, foe):
    gm.do("table.set", harm_waits=True)
    shot = ann.do("road.move", move="rock-n-roll", weapon=armed(ann, "revolver"), target=foe, dice=FULL)
    ann.do("road.confirm", entry=shot["seq"])
    harm = {"harm": waiting_harm(gm), "amount": 3}
    shown = fields_in(dom.only(gm.page(), "[data-do='road.harm.apply']"))
    gm.do("road.damage", sheet=foe, amount=9)
    assert send(gm, "road.harm.apply", harm | shown).status_code == 409
    again = preview(gm, "road.harm.apply", harm)
    assert (dom.text(again), send(gm, "road.harm.apply", harm | fields_in(again)).status_code) == ("It kills", 200)
    assert gm.view(foe)["retired"]


def test_help_whose_price_has_risen_is_refused(ann, bob):
    ann.do("road.move", move="assess")
    shown = arguments_of(dom.only(bob.page(), "#feed [data-do='road.help']"))
    bob.do("sheet.set", gear=[ANVIL])
    assert send(bob, "road.help", shown).status_code == 409


def number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


class Evening:
    """A random crew, whose every tap is checked against the words on it."""

    def __init__(self, seed):
        self.luck, self.met = random.Random(seed), Counter()
        gm, luck = new_gm("road"), self.luck
        self.gm, self.ann, self.bob = gm, gm.add_player("Ann"), gm.add_player("Bob")
        self.foe = gm.do("road.enemy.add", name="Raider", health_boxes=30, energy_boxes=30, armour=1)["sheets"][0]
        self.car = gm.do("road.vehicle.add", name="Van", boxes=20, hull=luck.randrange(3), fuel=seed % 2)["sheet"]
        gm.do("road.vehicle.add", name="Truck", boxes=20, hull=1)
        self.ann.do("road.board", vehicle=self.car, place="driver")
        gm.do("road.defect", sheet=self.car, defect="tyre")
        for who in (self.ann, self.bob):
            perks = [*luck.sample(["tough", "enduring", "load-bearer"], 2), "veteran-driver", "heads-or-tails"]
            guns = [
                {"name": name, "load": 0, "kind": "gun", "damage": 2, "ammo": luck.choice([0, 2, 4, 6])}
                for name in "AB"
            ]
            load = [ANVIL] if luck.random() < 0.6 else []
            who.do("sheet.set", perks=perks, skills=SKILLS, gear=[*guns, *load], aim=luck.randrange(3))

    def books(self):
        sheets = {sheet["id"]: sheet for sheet in self.gm.state()["sheets"]}
        ann, bob, car = sheets[self.ann.sheet], sheets[self.bob.sheet], sheets[self.car]
        return Counter(
            energy=ann["energy"]["clean"] + bob["energy"]["clean"],
            health=ann["health"]["clean"],
            ammo=sum(gun["left"] for gun in (*ann["weapons"], *bob["weapons"])),
            fuel=car["fuel"],
            car=car["damage"]["clean"] - car["damage"]["lost"],
        )

    def tap(self, who, action, fields, **promised):
        before, answer = self.books(), send(who, action, fields)
        assert answer.status_code == 200, answer.json()
        before.subtract(self.books())
        assert {name: before[name] for name in promised} == promised, (action, fields)
        self.met.update([action, *(name for name, price in promised.items() if price)])
        return answer.json()["seq"]

    def roll(self, move):
        luck, ann = self.luck, self.ann
        page = ann.page(f"move?move=use-skill&skill={move}" if move in SKILLS else f"move?move={move}")
        form = fields_in(page)
        for name in sorted(form.keys() & {"extra_ammo", "partner", "range", "speed", "weapon"}):
            form[name] = luck.choice([one for one in dom.values(page, f"[name={name}] option", "value") if one])
        form["perks[]"] = [perk for perk in dom.values(page, "[name='perks[]']", "value") if luck.random() < 0.5]
        shown = preview(ann, "road.move", form)
        form |= fields_in(shown) | {"dice": luck.choice(["4 4", "6 6", "5 4"])}
        if dom.select(shown, "#roll-move[disabled]"):
            assert send(ann, "road.move", form).json()["error"]["message"] == dom.texts(shown, ".note.bad")[0]
            return None
        text = dom.texts(shown, "#move-go p.muted")[0]
        seq = self.tap(ann, "road.move", form, energy=number(r"(\d+) Energy", text), ammo=number(r"ammo −(\d+)", text))
        modifier = number(r"2d6([+-]\d+)", dom.texts(shown, "#roll-move")[0].replace("−", "-"))
        assert ann.log()[-1]["result"]["modifier"] == modifier
        return seq

    def press(self, who, action):
        for button in dom.select(who.page(), f"[data-do='{action}']:not([disabled])")[:1]:
            self.tap(who, action, arguments_of(button), energy=number(r"(\d+) Energy", dom.texts(button, "small")[0]))

    def confirm(self, seq):
        who = self.ann if dom.select(self.ann.page(), f"[data-for-roll='{seq}'] .choosing") else self.gm
        for form in dom.select(who.page(), f"[data-for-roll='{seq}'] .choosing")[:1]:
            choices = dom.values(form, "[name='choices[]']", "value")
            fields = fields_in(form) | {"choices[]": self.luck.sample(choices, min(1, len(choices)))}
            shown = preview(who, "road.confirm", fields)
            text = dom.text(shown)
            if not fields_in(shown):
                assert send(who, "road.confirm", fields).json()["error"]["message"] == text
                continue
            prices = {name: number(rf"(?i){name} −(\d+)", text) for name in ("energy", "health", "ammo", "fuel")}
            prices["energy"] += "takes their blow" in text  # bare fists
            prices["energy"] -= "takes their blow −1" in text
            prices["energy"] = min(prices["energy"], boxes(self.ann, self.ann, "energy")[0])
            if "cleared" not in text:
                prices["car"] = number(r"own vehicle: damage (\d+)", text)
            self.tap(who, "road.confirm", fields | fields_in(shown), **prices)

    def apply_harm(self):
        for form in dom.select(self.gm.page(), "[data-do='road.harm.apply']")[:1]:
            fields = arguments_of(form) | {"amount": self.luck.randrange(5)}
            shown = preview(self.gm, "road.harm.apply", fields)
            self.tap(self.gm, "road.harm.apply", fields | fields_in(shown))
            moved = r"[☐☒■]+ → [☐☒■]+"
            assert re.findall(moved, self.gm.log()[-1]["text"]) == re.findall(moved, dom.text(shown))

    def play(self, move):
        if seq := self.roll(move):
            if move in ("acrobatics", "repair"):
                self.press(self.ann, "road.boost")
                self.press(self.bob, self.luck.choice(["road.help", "road.hinder"]))
            if move == "trust-fate":
                self.press(self.ann, "road.reroll")
            self.confirm(seq)
            self.apply_harm()
        self.gm.do("road.rest", hours=self.luck.choice([2, 8]))


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 30), marks=pytest.mark.soak)])
def test_whatever_is_shown_is_what_happens(db, seeds):
    met = Counter()
    for seed in seeds:
        evening = Evening(seed)
        for move in evening.luck.sample(MOVES, len(MOVES)):
            evening.play(move)
        met += evening.met
    assert met.keys() >= {"road.move", "road.confirm", "road.harm.apply", "road.boost", "road.reroll"}
    assert met.keys() >= {"energy", "ammo", "car"}
