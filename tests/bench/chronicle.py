"""Opening a long chronicle, against a short one."""

import json
import time
from functools import partial

from tests.bench.rooms import new_session
from tests.bench.speed import in_turn
from tests.running import Server

PARAGRAPH = "The wall is **four feet** of coconut logs, and the sand behind it is no safer than the water. " * 6


def table_of(server, file, posts):
    """Turns of eight posts, each with its roll, made by repeating one that was really played."""
    gm = server.new_table()
    marines = [gm.add_player(f"Marine {number}") for number in range(8)]
    start = gm.do("scene.start", title="The seawall")["seq"]
    for marine in marines:
        marine.do("story.post", text=PARAGRAPH)
        marine.do("tarawa.roll", attribute="combat", stake="low")
    server.command("export", gm.table, file)
    whole = json.loads(file.read_text())
    chapter, written = whole["entries"][start - 1 :], 8
    while written < posts:
        for entry in chapter:
            seq = len(whole["entries"]) + 1
            copy = entry | {"seq": seq, "changes": [], "roll": entry["roll"] and seq}
            if entry["message"] == "story.post":
                written += 1
                copy["public"] = entry["public"] | {"text": f"{written}. {PARAGRAPH}"}
            whole["entries"].append(copy)
    whole["table"]["seq"] = len(whole["entries"])
    file.write_text(json.dumps(whole))
    return server.table_from("import", file)


async def fetch(session, gm, path):
    start = time.perf_counter()
    async with session.get(f"{gm.server.url}/t/{gm.table}/1/{path}", headers={"Cookie": gm.cookie}) as answer:
        assert answer.status == 200
        await answer.read()
    return time.perf_counter() - start


async def run(folder):
    (folder / "long").mkdir()
    with Server(folder) as short, Server(folder / "long") as long:
        tables = [table_of(server, folder / "table.json", posts) for server, posts in ((short, 50), (long, 5000))]
        async with new_session() as session:
            for name, path in (("its start", "?tab=story&view=story"), ("its end", "?tab=story&view=story&end")):
                few, many = await in_turn([partial(fetch, session, gm, path) for gm in tables], 60)
                yield f"A chronicle of 5,000 posts at {name}: {many:.1f} ms; of 50, {few:.1f} ({many / few:.2f}×)"
