"""Each function sets a table up in one state, and returns the people whose pages the crawler starts from."""

from campaign.core.games import GAMES
from campaign.engine.adventures import prepare_adventure
from campaign.engine.demo import Demo
from campaign.engine.tables import arrive, join_table
from campaign.models import Table
from campaign.panels.catalog_search import LONGEST_LIST
from tests.cast import Person, new_gm
from tests.factories import lengthen


def empty(game):
    gm = new_gm(game)
    return gm, gm.add_player("Ann")


def prepared(game):
    """The ready adventure waits, with all else that a GM does before an evening."""
    gm, ann = empty(game)
    gm.do("table.set", joining="admit", **({} if GAMES[game].always_style else {"style_dice": True}))
    prepare_adventure(gm.seat)
    join_table(Table.objects.get(pk=gm.seat.table_id), name="Newcomer", key="")
    gm.do("seat.add_screen")
    gm.do("seat.add_gm", name="Second GM")
    gm.do("sheet.add", name="Stranger")
    gm.do("scene.start", title="Dawn")
    gm.do("clock.add", name="Tide")
    gm.do("handout.show", handout=gm.do("handout.add", title="Map", picture=gm.upload())["handout"])
    gm.do("story.post", text="Last week…", recap=True)
    gm.do("story.share")
    gm.upload()
    ann.do("story.post", text="I walk.")
    gm.do("style.award", sheet=ann.sheet)
    gm.do("roll.ask", sheets=[ann.sheet], formula="2d6")
    gm.do("catalog.write", kind="gear", values={"name_en": "Lamp"})
    gm.do("gear.add", sheet=ann.sheet, name="Rope", load=0)
    ann.do("catalog.propose", kind="gear", values={"name_en": "Flask"})
    gm.do("note.write", title="Town", text="[[Ann]] and [[Nobody]]", tags=["place"], shared=True)
    ann.do("note.write", title="Diary", text="[[Town]]")
    if GAMES[game].money:
        with_trade(gm, ann)
    return gm, ann


def with_trade(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, money=50)
    stashes = [gm.do("stash.add", name=sort, kind=sort, money=90)["sheet"] for sort in ("trader", "loot")]
    for sheet in (ann.sheet, *stashes):
        gm.do("gear.add", sheet=sheet, name="Nail", load=0, price=2, count=5)


def between_sessions(game):
    """Ann is away, Bob has fallen, and three strangers have applied."""
    gm, ann = empty(game)
    bob = gm.add_player("Bob")
    gm.do("table.pitch", text="Come and play.", shown=True)
    for stage in ("reserve", "declined", ""):
        sent = {"name": "Zed", "character": "Cy"}
        seat = arrive(Table.objects.get(pk=gm.seat.table_id), "seat.apply", sent, key="")
        if stage:
            gm.do("seat.answer", seat=seat.number, stage=stage)
    gm.do("sheet.retire", sheet=bob.sheet)
    gm.do("session.end", text="We ran.", next="2999-01-01T18:00")
    ann.do("seat.away", until="2999-01-01T18:00", order="Hide")
    return gm, ann


def after_the_last_session(game):
    gm, ann = empty(game)
    gm.do("session.end", last=True)
    return gm, ann


def demo(game):
    GAMES[game].demo(table := Demo(game))
    return Person(table.seat), *(Person(seat, sheet) for sheet, seat in table.seats.items())


def mid_fight(game):
    gm, first, second, *_rest = demo(game)
    {"tarawa": mid_turn, "road": mid_chase, "fallout": mid_round, "own": mid_scene}[game](gm, first, second)
    return gm, first, second


def mid_turn(gm, miller, ortiz):
    gm.do("tarawa.duty", sheet=miller.sheet, tank="Colorado", commands_tank=True)
    gm.do("tarawa.pass", sheet=miller.sheet, text="Home")
    gm.do("tarawa.state.add", sheets=[ortiz.sheet], name="Cold", points=1)
    gm.do("sheet.set", sheet=ortiz.sheet, stress=8, luck=3)
    gm.do("tarawa.question.price", question=ortiz.do("tarawa.question.ask", text="How far?")["question"])
    miller.do("tarawa.turn.answer", proposal="Dig in")
    gm.do("tarawa.supply.issue", sheets=[ortiz.sheet], name="Coffee")
    gm.do("status.add", sheets=[ortiz.sheet], name="Dazzled", modifier=-5)
    ortiz.do("tarawa.words", kind="inspire", text="Up!", dice=[100])


def mid_chase(gm, june, hollis):
    gm.do("table.set", harm_waits=True)
    gm.do("sheet.set", sheet=june.sheet, skills=["traps"], perks=["battle-rush"])
    june.do("road.trap.set", skill="traps", text="Wire")
    june.do("road.confirm", entry=june.do("road.move", move="assess", dice=[6, 6])["seq"])
    gun = june.view()["weapons"][0]["id"]
    raider = gm.do("road.enemy.add", template="raider")["sheet"]
    shot = june.do("road.move", move="rock-n-roll", weapon=gun, target=raider, range="close", modifier=9, dice=[6, 6])
    june.do("road.confirm", entry=shot["seq"])
    june.do("road.ammo", weapon=gun, by=-1)
    gm.do("road.damage", sheet=june.sheet, amount=1)
    gm.do("road.damage", sheet=june.sheet, amount=1, kind="heavy")
    hollis.do("road.move", move="extreme-driving", modifier=9, dice=[6, 6])


def mid_round(gm, nora, boone):
    robot = next(sheet["id"] for sheet in gm.state()["sheets"] if sheet["kind"] == "enemy")
    gm.do("fallout.xp", points=5000)
    gm.do("fallout.award", sheet=nora.sheet, deed="A rescue")
    gm.do("fallout.attack", sheet=robot, target=boone.sheet, dice=[1])
    gm.do("sheet.adjust", sheet=nora.sheet, field="hp", by=-5)
    gm.do("table.set", criticals=True)
    gm.do("sheet.set", sheet=robot, hp=99)
    gm.do("fallout.attack", sheet=nora.sheet, target=robot, part="legs", allow=True, dice=[1])
    gm.do("fallout.hit", entry=nora.do("fallout.damage")["seq"])
    boone.do("gear.add", name="Dynamite", damage="2d6", harm="explosive")
    boone.do("fallout.damage", item=boone.view()["gear_ids"][-1])


def mid_scene(gm, agnes, tom):
    gm.do("own.value.write", name="Coin", kind="number", at_hand=True)
    gm.do("own.value.write", name="Blow", kind="die", start="1d6", at_hand=True)
    agnes.do("own.apply", entry=agnes.do("own.move", move="read-the-fog", dice=[6, 6])["seq"])
    agnes.do("own.gain", what="hold", amount=1), agnes.do("own.gain", what="lasting", amount=1)
    later = next(
        one["values"]["id"]
        for one in gm.api("catalog").json()["catalog"]["own-moves"]
        if one["values"]["access"] == "later"
    )
    agnes.do("sheet.set", moves=[later])
    agnes.do("own.move", move="search-a-wreck", dice=[4, 4])
    tom.do("own.move", move="come-to-blows", dice=[1, 1])


def a_dead_character(game):
    gm, first, *_rest = demo(game)
    others = [sheet["id"] for sheet in gm.state()["sheets"] if sheet["kind"] != "character"]
    for sheet in (first.sheet, *others[:1], *others[1:][-1:]):
        gm.do("sheet.retire", sheet=sheet)
    return gm, first


def closed_groups(game):
    gm, miller, ortiz, _doyle = demo(game)
    gm.do("table.set", open_groups=False)
    gm.do("group.split", name="Scouts", sheets=[ortiz.sheet])
    gm.do("tarawa.turn.resolve", casualties=["light"])
    return gm, miller, ortiz


def a_long_night(game):
    """Two groups are in a turn and a third is between turns, past midnight."""
    gm = new_gm(game)
    ann, bob, cy, dan = (gm.add_player(name, stress=6, intellectual=2) for name in ("Ann", "Bob", "Cy", "Dan"))
    gm.do("tarawa.clock", time="23:45")
    gm.do("tarawa.rest", minutes=30)
    gm.do("style.award", sheet=ann.sheet)
    gm.do("group.split", name="Rear", sheets=[dan.sheet])
    gm.do("group.split", name="Scouts", sheets=[cy.sheet])
    options = [{"text": "Fire", "attribute": "combat", "weapon": "own"}, {"text": "Cover", "kind": "cover"}]
    for marine in (ann, cy):
        gm.do("tarawa.turn.open", group=marine.view()["group"], options=options)
    gm.do("tarawa.question.price", question=ann.do("tarawa.question.ask", text="How far?")["question"])
    ann.do("gear.pick", row="garand")
    ann.do("tarawa.turn.answer", option="A")
    bob.do("tarawa.adrenaline", points=4)
    gm.do("tarawa.state.add", sheets=[bob.sheet], name="Stunned", points=1, out_of_action=True)
    gm.do("roll.ask", sheets=[bob.sheet], roll="combat")
    return gm, ann, bob


def a_bad_stretch(game):
    """A price and a danger wait for the GM, and the catalog is long enough to be searched."""
    gm, june, hollis = demo(game)
    lengthen("gear", "revolver", LONGEST_LIST)
    gm.do("road.chase", range="close")
    gm.do("road.box", sheet=june.sheet, track="health", change="cross")
    shot = june.do("road.move", move="rock-n-roll", weapon=june.view()["weapons"][0]["id"], dice=[4, 3], modifier=-1)
    june.do("road.confirm", entry=shot["seq"], choices=[3])
    hollis.do("road.move", move="extreme-driving", dice=[4, 3])
    return gm, june, hollis


def after_a_load(game):
    gm, nora, boone = demo(game)
    gm.do("sheet.assign", sheet=boone.sheet)
    gm.do("fallout.load")
    return gm, nora


def fate_points_alone(game):
    """Fallout is played without the base game, and the party is voting on a save."""
    gm = new_gm(game)
    ann, bob = (
        gm.add_player(name, luck=9, hp=9, skills={"Sneak": 50}, counters={"Caps": 5}) for name in ("Ann", "Bob")
    )
    ann.do("gear.add", name="Gun", damage="1d6")
    gm.do("fallout.enemy.add", name="Rat", hp=3)
    bob.do("fallout.propose")
    return gm, ann, bob


EVERY_GAME = (mid_fight, prepared, a_dead_character, empty)
STATES = {
    "tarawa": (*EVERY_GAME, closed_groups, a_long_night, between_sessions, after_the_last_session),
    "road": (*EVERY_GAME, a_bad_stretch),
    "fallout": (*EVERY_GAME, after_a_load, fate_points_alone),
    "own": EVERY_GAME,
}
