"""Short runs of actions that lead up to those which chance alone would seldom reach.

A value that starts with @ is filled in from the table as it stands: see `RandomPlay.fill_in`.
"""

BY_THE_PLAYER = {"road.confirm", "catalog.propose"}  # The GM's own would leave nothing waiting.
EVERYONE = "@everyone"  # The step is taken once for each sheet in play.
ME = {"sheet": "@me"}
ITEM = ("gear.add", ME | {"name": "Rope", "load": 0})
FREE_ROLL = ("dice.roll", ME | {"formula": "2d6"})
POST = ("story.post", {"text": "I walk."})
HANDOUT = ("handout.add", {"title": "Map", "picture": "@picture"})
SCENE = ("scene.prepare", {"title": "Later", "clears": True})
PAGE = ("note.write", {"title": "Риф", "text": "Риф", "tags": ["place"], "shared": True})
CLOCK = ("clock.add", {"name": "Tide"})
STYLE = [("scene.start", {"title": "Later"}), ("day.next", {}), ("style.award", ME)]

LAMP = ("catalog.write", {"kind": "gear", "values": {"id": "lamp", "name_en": "Lamp", "load": 0}})
PROPOSAL = ("catalog.propose", {"kind": "gear", "values": {"name_ru": "Фляга"}})

SHARED = [
    [LAMP, ("gear.pick", ME | {"row": "lamp"}), ("catalog.restore", {"kind": "gear", "row": "lamp"})],
    [ITEM, ("catalog.keep", ME | {"item": "@item"}), ("catalog.keep", ME)],
    [PROPOSAL, ("catalog.accept", {"proposal": "@record"}), PROPOSAL, ("catalog.decline", {"proposal": "@record"})],
    [ITEM, ("gear.edit", ME | {"item": "@item", "name": "Cord"}), ("gear.remove", ME | {"item": "@item"})],
    [ITEM, ("gear.give", ME | {"item": "@item", "to": "@other"})],
    [ITEM, ("gear.take", {"sheet": "@other", "item": "@item", "store": "@me"})],
    [("note.write", {"text": "Coffee"}), ("note.remove", {"note": "@record"})],
    [PAGE, ("note.write", {"note": "@record", "title": "Мыс", "text": "Риф\n::: gm\n[[Ann]] врёт\n:::"})],
    [SCENE, ("scene.play", {"scene": "@record"}), ("scene.duplicate", {"scene": "@record"})],
    [("scene.prepare", {"title": "Later"}), ("scene.discard", {"scene": "@record"})],
    [("scene.prepare", {"title": "Later"}), ("scene.play", {"scene": "@record"})],
    [SCENE, ("scene.add_clock", {"scene": "@record", "name": "Tide"}), ("scene.play", {"scene": "@record"})],
    [
        SCENE,
        ("scene.add_handout", {"scene": "@record", "title": "Map"}),
        ("scene.drop", {"scene": "@record", "part": "handouts", "item": 1}),
    ],
    [("scene.keep", {"title": "Again"}), ("scene.play", {"scene": "@record"})],
    [CLOCK, ("clock.set", {"clock": "@record", "by": 1}), ("clock.remove", {"clock": "@record"})],
    [
        ("sheet.add", {"name": "Stranger"}),
        ("sheet.offer", {"sheet": "@newest"}),
        ("sheet.withdraw", {"ready": "@record"}),
    ],
    [("roll.ask", {"sheets": ["@me"], "formula": "3d6"}), ("roll.drop", ME)],
    [*STYLE, ("style.give", ME | {"to": "@other"})],
    [*STYLE, FREE_ROLL, ("style.reroll", {"entry": "@roll"})],
    [("sheet.adjust", ME | {"field": "luck", "by": 1})],
    [POST, ("story.edit", {"entry": "@entry", "text": "I *run*."})],
    [POST, ("story.pin", {"entry": "@entry"})],
    [HANDOUT, ("handout.show", {"handout": "@record"}), ("handout.hide", {})],
    [HANDOUT, ("handout.remove", {"handout": "@record"})],
    [("sheet.retire", ME), ("sheet.last_words", ME | {"text": "Go on."}), ("sheet.retire", ME | {"retired": False})],
    [
        ("status.add", {"sheets": ["@me", "@other"], "name": "Dazzled", "modifier": -1}),
        ("status.remove", ME | {"status": "@status"}),
    ],
    [
        ("session.end", {"last": True, "text": "Итог"}),
        ("story.epilogue", ME | {"text": "Домой"}),
        ("session.begin", {}),
    ],
    [("session.plan", {"next": "2999-01-01T18:00"}), ("table.pitch", {"text": "Риф", "shown": True})],
    [("picture.remove", {"pictures": ["@picture"]})],
    [FREE_ROLL, ("dice.roll", ME | {"formula": "d6", "audience": "private"}), ("log.reveal", {"entry": "@roll"})],
]

TURN = [
    ("tarawa.turn.cancel", {"group": "@group"}),
    ("tarawa.turn.open", {"group": "@group", "options": [{"text": "Fire"}]}),
]
RESTED = ("sheet.set", ME | {"combat": 9, "intellectual": 9, "luck": 9, "morale": 12, "stress": 6})
COMBAT = ("tarawa.roll", ME | {"attribute": "combat", "stake": "low"})
QUESTION = [RESTED, ("tarawa.question.ask", ME | {"text": "Why?"})]
SPLIT = [("tarawa.turn.cancel", {"group": "@group"}), ("group.split", {"name": "Left", "sheets": ["@other"]})]
RESOLVE = ("tarawa.turn.resolve", {"group": "@group", "casualties": ["shock"]})
PROSE = ("tarawa.turn.prose", {"group": "@group", "turn": "@turn", "prose": "Quiet"})
SCORN = ("tarawa.words", ME | {"kind": "scorn", "text": "Coward", "to": "@other"})
COFFEE = ME | {"name": "Coffee"}
ENDING = {"stress": 2, "minutes": 30, "marines": [{"sheet": "@me", "morale": -1, "pass": "Home", "line": "A glint"}]}
TARAWA = [
    [SCORN, ("tarawa.words.apply", {"words": "@record"})],
    [SCORN, ("tarawa.words.drop", {"words": "@record"})],
    [
        ("tarawa.words", ME | {"kind": "inspire", "text": "Up!", "dice": [100]}),
        ("tarawa.lead", {"entry": "@roll", "modifier": 10}),
        ("tarawa.words.apply", {"words": "@record"}),
    ],
    [
        ("tarawa.supply.issue", {"sheets": ["@me"], "name": "Coffee", "count": 2}),
        ("tarawa.supply.give", COFFEE | {"to": "@other"}),
        ("tarawa.supply.take", COFFEE),
    ],
    [
        *TURN,
        ("tarawa.turn.edit", {"group": "@group", "options": [{"text": "Slip off", "only": ["@me"], "hidden": True}]}),
        ("tarawa.turn.answer", ME | {"option": "Z"}),
    ],
    [RESTED, ("tarawa.adrenaline", ME | {"points": 4}), ("tarawa.withhold", ME)],
    [("table.set", {"day": 1}), RESTED, ("tarawa.burn", ME | {"attribute": "combat"})],
    [("tarawa.consume", {"sheets": ["@me"], "name": "Coffee"})],
    [RESTED, ("tarawa.give_luck", ME | {"to": "@other"}), ("tarawa.spend", {"sheet": "@other", "attribute": "luck"})],
    [*STYLE, ("tarawa.luck", ME | {"purpose": "effect", "dice": [10]}), ("tarawa.lift", {"entry": "@roll"})],
    [RESTED, COMBAT, ("tarawa.reroll", {"entry": "@roll"}), ("tarawa.overrule", {"entry": "@roll", "success": True})],
    [("gear.add", ME | {"name": "Pack", "load": 1, "pack": True}), ("tarawa.pack", ME)],
    [*QUESTION, ("tarawa.question.price", {"question": "@record"}), ("tarawa.question.agree", {"question": "@record"})],
    [*QUESTION, ("tarawa.question.answer", {"question": "@record", "text": "Because", "free": True})],
    [*QUESTION, ("tarawa.question.drop", {"question": "@record"})],
    [
        ("tarawa.state.add", {"sheets": ["@me"], "name": "Cold", "points": 1}),
        ("tarawa.state.remove", ME | {"state": "@state"}),
    ],
    [*TURN, ("tarawa.pass", ME | {"text": "Cover"}), ("tarawa.take_pass", ME)],
    [*TURN, ("tarawa.turn.answer", ME | {"proposal": "Dig in"}), ("tarawa.turn.reply", ME | {"attribute": "grit"})],
    [*TURN, ("tarawa.turn.enter", ME | {"option": "A", "attribute": "grit", "stake": "low", "action": 50})],
    [
        ("tarawa.duty", ME | {"tank": "Colorado", "commands_tank": True}),
        *TURN,
        ("tarawa.turn.tank", ME | {"hatch": "open", "tasks": ["observe"]}),
    ],
    [*SPLIT, *TURN, ("tarawa.turn.open", {"group": "@others_group"}), ("tarawa.who_is_last", {})],
    [*TURN, RESOLVE, ("tarawa.turn.apply", {"group": "@group", **ENDING}), PROSE],
    [*TURN, ("tarawa.turn.edit", {"group": "@group", "text": "Smoke", "options": [{"letter": "A", "text": "Aim"}]})],
    [*TURN, RESOLVE, ("tarawa.turn.reopen", {"group": "@group"})],
    [("tarawa.task.add", {"name": "Wire", "threshold": 9}), ("tarawa.task.adjust", {"task": "@record", "by": 1})],
    [("tarawa.task.add", {"name": "Wire", "threshold": 9}), ("tarawa.task.drop", {"task": "@record"})],
    [("sheet.set", ME | {"physics": 20, "condition": 1}), ("tarawa.push_on", ME)],
    [("tarawa.enlist", {"marines": [{"name": "Dee"}]})],
]

FRESH = ("road.rest", {"hours": 24})
MOVE = [FRESH, ("road.move", ME | {"move": "assess", "dice": [6, 6]})]
ENEMY = ("road.enemy.add", {"template": "raider"})
BLOW = [ENEMY, FRESH, ("road.move", ME | {"move": "lets-dance", "target": "@newest", "dice": [4, 4]})]
HARM = [("table.set", {"harm_waits": True}), *BLOW, ("road.confirm", {"entry": "@roll"})]
HARDY = {"id": "hardy", "name_en": "Hardy", "effects": [{"kind": "box", "amount": 2, "track": "health"}]}
ROAD = [
    [
        ("catalog.write", {"kind": "perks", "values": HARDY}),
        ("sheet.set", ME | {"perks": ["hardy"]}),
        ("road.box", ME | {"track": "health", "change": "cross"}),
        ("catalog.restore", {"kind": "perks", "row": "hardy"}),
    ],
    [ENEMY, ("scene.clear", {})],
    [
        ENEMY,
        FRESH,
        ("road.aim", ME),
        ("gear.pick", ME | {"row": "smg"}),
        ("road.move", ME | {"move": "suppressive-fire", "weapon": "@item", "targets": ["@newest"], "dice": [6, 6]}),
        ("road.confirm", {"entry": "@roll"}),
        ("road.enemy.attack", {"sheet": "@newest", "target": "@other"}),
    ],
    [FRESH, ("road.move", ME | {"move": "assess", "dice": [1, 1]}), ("road.miss.answer", {"entry": "@roll"})],
    [("road.vehicle.add", {"template": "sedan"}), ("road.enemy.ram", {"sheet": "@newest", "target": "@me"})],
    [*MOVE, ("road.confirm", {"entry": "@roll"}), ("road.ask", ME | {"hold": "@hold", "text": "Who?"})],
    [
        *MOVE,
        ("road.hinder", {"sheet": "@other", "entry": "@roll"}),
        ("road.overrule", {"entry": "@roll", "outcome": "miss"}),
    ],
    [*MOVE, ("road.help", {"sheet": "@other", "entry": "@roll"})],
    [
        FRESH,
        ("sheet.set", ME | {"skills": ["acrobatics"]}),
        ("road.move", ME | {"move": "use-skill", "skill": "acrobatics"}),
        ("road.boost", {"entry": "@roll"}),
    ],
    [
        FRESH,
        ("sheet.set", ME | {"perks": ["heads-or-tails"]}),
        ("road.move", ME | {"move": "trust-fate"}),
        ("road.reroll", {"entry": "@roll", "perk": "heads-or-tails"}),
    ],
    [
        ("scene.start", {"title": "Later"}),
        ("sheet.set", ME | {"perks": ["battle-rush"]}),
        ("road.damage", ME | {"amount": 1, "track": "energy"}),
        ("road.downed", ME),
    ],
    [
        ENEMY,
        ("road.place", {"sheet": "@newest", "at": 3}),
        ("road.enemy.attack", {"sheet": "@newest", "target": "@me"}),
    ],
    [
        FRESH,
        ("road.move", ME | {"move": "rock-n-roll", "dice": [4, 4]}),
        ("road.confirm", {"entry": "@roll", "choices": [3]}),
        ("road.danger.dismiss", {"danger": "@record"}),
    ],
    [
        FRESH,
        ("road.vehicle.add", {"template": "sedan", "at": 5}),
        ("road.board", ME | {"vehicle": "@newest", "place": "driver"}),
        ("road.move", ME | {"move": "extreme-driving", "dice": [6, 6]}),
        ("road.steer", {"entry": "@roll", "ground": "back"}),
        ("road.confirm", {"entry": "@roll"}),
    ],
    [*HARM, ("road.harm.apply", {"harm": "@record"})],
    [*HARM, ("road.harm.dismiss", {"harm": "@record"})],
    [
        ("road.vehicle.add", {"template": "pickup"}),
        ("road.defect", {"sheet": "@newest", "defect": "tyre"}),
        ("road.defect.clear", {"sheet": "@newest", "defect": 1}),
    ],
    [("road.vehicle.add", {"template": "pickup"}), ("road.board", ME | {"vehicle": "@newest", "place": "driver"})],
    [("road.box", ME | {"track": "health", "change": "cross"}), ("road.patch_up", ME)],
    [("road.damage", {"sheets": ["@me", "@other"], "amount": 1}), ("road.treat", ME | {"boxes": 1})],
    [
        ("sheet.set", ME | {"skills": ["traps"]}),
        ("road.trap.set", ME | {"skill": "traps", "text": "Wire"}),
        ("road.trap.remove", ME | {"trap": "@trap"}),
    ],
    [
        ("gear.pick", ME | {"row": "smg"}),
        ("road.ammo", ME | {"weapon": "@item", "by": 1}),
        ("road.reload", ME | {"weapon": "@item"}),
    ],
]

TEST = ("fallout.test", ME | {"stat": "luck", "difficulty": 1})
SAVE = [
    ("fallout.new_session", {}),
    ("fallout.correct", {"sheet": EVERYONE, "by": 2}),
    ("fallout.save", {}),
]
ARMED = [
    ("table.set", {"base_game": True}),
    ("gear.pick", ME | {"row": "scrap-pistol"}),
    ("sheet.set", ME | {"hp": 20}),
]
RAIDER = ("fallout.enemy.add", {"template": "scavenger"})
FALLOUT = [
    [
        *ARMED,
        RAIDER,
        ("table.set", {"criticals": True}),
        ("fallout.initiative.end", {}),
        ("sheet.set", {"sheet": "@newest", "hp": 99}),
        ("fallout.attack", ME | {"target": "@newest", "part": "legs", "modifier": 99, "dice": [1]}),
        ("fallout.damage", ME),
        ("fallout.blast", {"entry": "@roll", "sheets": ["@newest"]}),
        ("fallout.injure", {"critical": "@record", "injury": "knocked-down"}),
    ],
    [
        *ARMED,
        RAIDER,
        ("fallout.initiative.end", {}),
        ("fallout.attack", ME | {"target": "@newest", "item": "@item", "modifier": 99, "dice": [1]}),
        ("fallout.damage", ME),
        ("fallout.hit", {"entry": "@roll"}),
        ("fallout.reload", ME),
    ],
    [
        *ARMED,
        RAIDER,
        ("fallout.attack", {"sheet": "@newest", "target": "@me", "dice": [1]}),
        ("fallout.strike", {"entry": "@roll"}),
        ("fallout.show", {"sheet": "@newest", "shown": "revealed"}),
        ("scene.clear", {}),
    ],
    [
        *ARMED,
        ("fallout.initiative.end", {}),
        ("fallout.initiative.move", ME | {"by": -99}),
        ("fallout.initiative.next", {}),
        ("fallout.step", ME),
        ("fallout.action_points", ME | {"by": 1}),
        ("fallout.end_turn", ME),
    ],
    [*ARMED, ("fallout.equip", ME | {"item": "@item"}), ("fallout.rest", {"hours": 6})],
    [
        *ARMED,
        *SAVE,
        ("gear.pick", ME | {"row": "bandage"}),
        ("fallout.heal", ME | {"item": "@item"}),
        ("fallout.load", {}),
    ],
    [
        *ARMED,
        ("sheet.set", ME | {"level": 9, "xp": 0}),
        ("fallout.xp", {"points": 50_000}),
        ("fallout.train", ME | {"level": 10, "points": {"sneak": 1}}),
        ("fallout.amend", ME | {"number": "max_hp", "correction": 2}),
    ],
    [
        ("gear.add", ME | {"name": "Gun", "damage": "1d4"}),
        ("fallout.damage", ME | {"item": "@item"}),
        ("fallout.spend", {"entry": "@roll", "on": "reroll"}),
        ("fallout.hit", {"entry": "@roll", "target": "@other"}),
    ],
    [*SAVE[:-1], ("fallout.decline", {}), ("fallout.propose", {}), ("fallout.agree", {}), ("fallout.decline", {})],
    [
        ("fallout.award", ME | {"deed": "Coffee"}),
        TEST,
        ("fallout.burn", {"entry": "@roll"}),
        ("fallout.strike_out", ME | {"line": 1}),
    ],
    [
        TEST,
        ("fallout.spend", {"entry": "@roll", "on": "bonus"}),
        ("fallout.new_session", {}),
        ("fallout.burn", TEST[1]),
    ],
    [
        *SAVE,
        ("fallout.reroll_window", {}),
        ITEM,
        ("gear.give", ME | {"item": "@item", "to": "@other"}),
        ("fallout.load", {}),
    ],
    [*SAVE, ("fallout.demand_reroll", {}), ("fallout.load", {}), ("fallout.load_check", ME)],
    [("sheet.set", ME | {"counters": {"Caps": 1}}), ("fallout.count", ME | {"counter": "Caps", "by": 1})],
    [("sheet.set", ME | {"counters": {"Caps": 1}}), ("fallout.caps_to_money", ME)],
]

FOG = ("own.move", ME | {"move": "read-the-fog", "modifier": 9, "dice": [6, 6]})
MISS = ("own.move", ME | {"move": "call-the-drowned", "dice": [1, 1]})
APPLY = ("own.apply", {"entry": "@roll"})
NERVE = ("own.value.write", {"name": "Нервы", "kind": "boxes", "most": 3, "is_public": True})
STATS = [{"id": one, "name": name} for one, name in (("grit", "Сила"), ("wits", "Ум"), ("heart", "Пыл"))]
OWN = [
    [FOG, APPLY, ("own.spend", ME | {"hold": "@hold", "option": 1}), ("own.drop", ME | {"hold": "@hold"})],
    [MISS, ("own.miss.answer", {"entry": "@roll"}), APPLY],
    [
        MISS,
        ("own.help", {"sheet": "@other", "entry": "@roll"}),
        ("own.overrule", {"entry": "@roll", "outcome": "full"}),
    ],
    [
        ("own.move", ME | {"move": "brave-it", "stat": "grit"}),
        ("own.overrule", {"entry": "@roll", "outcome": "partial"}),
        ("own.apply", {"entry": "@roll", "choices": [3]}),
    ],
    [("own.gain", ME | {"what": "next", "amount": 1}), ("own.roll", ME | {"stat": "grit", "edge": "advantage"})],
    [("own.gain", ME | {"what": "lasting", "amount": -1}), ("own.drop", ME | {"bonus": "@bonus"})],
    [("own.playbook", ME | {"playbook": "diver"}), ("own.move", ME | {"move": "raise-the-lantern"}), APPLY],
    [NERVE, ("own.change", ME | {"value": "Нервы", "by": 2}), ("own.value.remove", {"value": "Нервы"})],
    [("own.rules", {"stats": STATS}), ("own.rules", {"stats": [*STATS, {"id": "salt", "name": "Соль"}]})],
    [
        ("own.npc.add", {"name": "Чайка", "shown": "hidden"}),
        ("own.change", {"sheet": "@newest", "value": "harm", "by": 1}),
        ("own.show", {"sheet": "@newest", "shown": "revealed"}),
        ("scene.clear", {}),
    ],
]

SHOP = ("stash.add", {"name": "Лавка", "kind": "trader", "money": 90})
CHEST = ("stash.add", {"name": "Сундук", "money": 9})
IN_THE_STASH = {"store": "@stash", "item": 1}
WARES = ("gear.add", {"sheet": "@stash", "name": "Rope", "load": 0, "price": 4, "count": 3})
PURSE = ("sheet.set", ME | {"money": 20})
TRADE = [
    [SHOP, WARES, PURSE, ("gear.buy", ME | IN_THE_STASH), ("gear.sell", ME | {"store": "@stash", "item": "@item"})],
    [CHEST, WARES, ("gear.take", ME | IN_THE_STASH), ("gear.split", ME | {"item": "@item"})],
    [CHEST, ("money.take", ME | {"store": "@stash", "amount": 1}), ("money.split", {"store": "@stash"})],
    [PURSE, ("money.give", ME | {"to": "@other", "amount": 5})],
    [("stash.add", {"name": "Тайник", "hidden": True}), WARES, ("stash.show", {"sheet": "@stash"})],
    [
        ("sheet.add", {"name": "Stranger"}),
        (PURSE[0], {"sheet": "@newest", "money": 3}),
        ("stash.loot", {"sheet": "@newest"}),
    ],
]

SCRIPTS = {
    game: [*SHARED, *its_own, *(() if game == "tarawa" else TRADE)]
    for game, its_own in {"tarawa": TARAWA, "road": ROAD, "fallout": FALLOUT, "own": OWN}.items()
}

# A long game may drift to where the scripts are rightly refused: the party is split, or hurt, or owes a roll.
BACK_TO_NORMAL = {
    "tarawa": [("group.move", {"into": "@group", "sheets": ["@other"]})],
    "road": [FRESH, ("road.treat", ME | {"boxes": 99, "track": "health", "professional": True})],
    "fallout": [
        ("catalog.switch", {"kind": "weapons", "row": "scrap-pistol", "on": True}),
        ("fallout.load_check", ME),
    ],
    "own": [],
}
