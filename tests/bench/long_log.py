"""A table with a log of any length, made by repeating one stretch of real play."""

import json

STRETCH = 10


def write_long_table(server, file, entries):
    gm = server.new_table()
    marines = [gm.add_player(f"Marine {number}", combat=2) for number in range(5)]
    gm.do("sheet.add", name="A replacement")
    for number in range(STRETCH):
        marines[number % 5].do("tarawa.roll", attribute="combat", stake="low", comment=f"Over the wall {number}")
    gm.do("scene.start", title="The seawall")
    server.command("export", gm.table, file)
    whole = json.loads(file.read_text())
    stretch = list(zip(whole["entries"][-STRETCH - 1 : -1], whole["rolls"], strict=True))
    for seq in range(whole["table"]["seq"] + 1, entries + 1):
        entry, roll = stretch[seq % STRETCH]
        created = [["roll", seq, ["removed"], True, False]]
        whole["entries"].append(entry | {"seq": seq, "roll": seq, "changes": created})
        whole["rolls"].append(roll | {"number": seq, "open": False})
    whole["table"]["seq"] = entries
    file.write_text(json.dumps(whole))
    return file
