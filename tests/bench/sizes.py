"""What a socket is sent for one action, with a small squad or catalog and with a large one."""

import json
from statistics import median

from tests.running import Server

ADD_GEAR = """
from rules.catalog.models import Revision
from rules.catalog.rows import KINDS
model = KINDS["gear"].model
like, missing = model.objects.values().get(pk="revolver"), {rows} - model.objects.filter(game="road").count()
model.objects.bulk_create(model(**like | dict(id=f"more-{rows}-{{one}}")) for one in range(missing))
Revision.renew()
"""
EVERYDAY = [
    *((game, "gear.add", {"name": "Rope", "load": 1}) for game in ("tarawa", "road", "fallout", "own")),
    ("tarawa", "sheet.adjust", {"field": "shock", "by": 1}),
    ("road", "road.box", {"track": "energy", "change": "cross"}),
    ("road", "gear.pick", {"row": "revolver"}),
]


def bytes_for(socket, seq):
    while json.loads(text := socket.recv(60)).get("seq", 0) < seq:
        pass
    return len(text.encode())


def a_turn(server, marines, language):
    """Twelve marines each roll an action and both kinds of luck, so the ladder fills as it does in play."""
    gm = server.new_table()
    squad = [gm.add_player(f"Marine {number}", combat=2, luck=2) for number in range(marines)]
    gm.do("scene.start", title="The seawall", danger="dangerous")
    rolls = [("tarawa.roll", {"attribute": "combat", "stake": "low"})]
    rolls += [("tarawa.luck", {"purpose": purpose}) for purpose in ("effect", "consequences")]
    opened = gm.do("tarawa.turn.open")["seq"]
    with gm.socket(f"language={language}") as socket:
        bytes_for(socket, opened)
        return [bytes_for(socket, one.do(action, **given)["seq"]) for one in squad[:12] for action, given in rolls]


def run(folder):
    with Server(folder) as server:
        for marines, language in ((12, "en"), (120, "en"), (12, "ru"), (120, "ru")):
            sizes = [size / 1000 for size in a_turn(server, marines, language)]
            figures = f"{median(sizes):.1f} KB, and at most {max(sizes):.1f}"
            yield f"To the GM for a roll in a turn of {marines} marines ({language}): {figures}"
        for rows in (50, 5000):
            server.shell(ADD_GEAR.format(rows=rows))
            june = server.new_table("road").add_player("June")
            with june.socket() as socket:
                bytes_for(socket, 1)
                size = bytes_for(socket, june.do("gear.add", name="Rope", load=0)["seq"])
            yield f"To a player for gear.add with {rows:,} catalog rows: {size / 1000:.1f} KB"
        for game, action, given in EVERYDAY:
            ann = server.new_table(game).add_player("Ann")
            with ann.socket() as socket:
                bytes_for(socket, 1)
                size = bytes_for(socket, ann.do(action, **given)["seq"])
            yield f"To a player for {action} in {game}: {size / 1000:.1f} KB"
