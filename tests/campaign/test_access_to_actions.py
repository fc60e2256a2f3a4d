"""Every action is tried by a stranger, a player of another table, another player of this one and the shared screen."""

import pytest

from campaign.core.games import GAMES
from campaign.engine.actions import ACTIONS
from campaign.models import Seat
from tests.cast import Person, browser, new_gm, snapshot

# Named here, not read from the actions, so that a slip in one of them fails a test.
PLAYERS_MAY = {
    *("dice.roll", "log.say", "sheet.set", "sheet.adjust", "style.give", "style.reroll"),
    *("story.post", "story.edit", "sheet.last_words", "seat.rename", "note.write", "note.remove"),
    *("tarawa.roll", "tarawa.luck", "tarawa.reroll", "tarawa.lift", "tarawa.spend", "tarawa.burn"),
    *("tarawa.exert", "tarawa.push_on", "tarawa.steel", "tarawa.suppress", "tarawa.adrenaline", "tarawa.give_luck"),
    *("gear.add", "gear.edit", "gear.pick", "gear.remove", "gear.give", "tarawa.pack"),
    *("tarawa.turn.answer", "tarawa.turn.post", "tarawa.turn.tank", "tarawa.take_pass", "tarawa.order"),
    *("tarawa.question.ask", "tarawa.question.agree", "tarawa.question.drop"),
    *("tarawa.words", "tarawa.supply.take", "tarawa.supply.give"),
    *("road.move", "road.help", "road.hinder", "road.reroll", "road.boost", "road.confirm", "road.box"),
    *("road.reload", "road.ammo", "road.ask", "road.trap.set", "road.trap.remove", "road.downed", "road.board"),
    *("road.patch_up", "road.steer", "road.aim", "gear.take", "log.take_back", "roll.drop"),
    *("fallout.test", "fallout.spend", "fallout.burn", "fallout.load_check", "fallout.count", "fallout.damage"),
    *("fallout.attack", "fallout.step", "fallout.reload", "fallout.equip", "fallout.heal", "fallout.end_turn"),
    *("fallout.train", "fallout.amend", "sheet.build", "sheet.take", "catalog.propose"),
    *("fallout.propose", "fallout.agree", "fallout.decline", "fallout.demand_reroll"),
    *("own.roll", "own.move", "own.help", "own.apply", "own.playbook", "own.change", "own.gain", "own.drop"),
    *("own.spend", "gear.buy", "gear.sell", "gear.split", "money.give", "money.take", "money.split"),
    *("fallout.caps_to_money", "seat.away", "story.epilogue"),
}


class Table:
    def __init__(self, game):
        self.gm = new_gm(game)
        self.ann, self.bob = self.gm.add_player("Ann"), self.gm.add_player("Bob")
        self.screen = Person(Seat.objects.get(token=self.gm.do("seat.add_screen")["token"]))
        self.outsider = new_gm(game).add_player("Zed")
        self.bobs_roll = self.bob.do("dice.roll", formula="d6")["seq"]
        self.untouched = snapshot(self.gm.seat.table_id)


@pytest.fixture(scope="module")
def tables(shared_rows):
    with shared_rows():
        yield {game: Table(game) for game in GAMES}


def sample(field):
    """The value is well formed, so that a refusal is about who asks."""
    if field.shape == "choice":
        return next(iter(field.options))
    return {"whole": 1, "text": "d6", "prose": "x", "number": 1, "flag": True, "values": {"id": "x"}}[field.shape]


@pytest.mark.parametrize("action_id", ACTIONS)
def test_actions(action_id, db, tables):
    action, path = ACTIONS[action_id], f"actions/{action_id}"
    table = next(table for game, table in tables.items() if action.belongs_to(GAMES[game]))
    ann, bob = table.ann, table.bob
    arguments = {name: sample(field) for name, field in action.arguments.items() if field.required}
    if "entry" in arguments:
        arguments["entry"] = table.bobs_roll
    for_bob = arguments | ({"sheet": bob.sheet} if action.sheet else {})

    assert browser().post(f"/api/v1/{path}").status_code == 401
    for client in (browser(), table.outsider.client):
        assert client.post(f"{bob.base}do/{action_id}", for_bob).status_code == 403
    # A token names its table, so the most that it can reach is its own.
    table.outsider.api(path, for_bob)
    assert table.screen.api(path, arguments).status_code == 403

    if action_id not in PLAYERS_MAY:
        assert ann.api(path, arguments).status_code == 403
    if action.sheet or action_id not in PLAYERS_MAY:
        refused = ann.api(path, for_bob)
        assert refused.status_code == 403
        assert ann.client.post(f"{ann.base}do/{action_id}", for_bob).status_code == 403
        assert ann.send_frame(action_id, for_bob)["error"] == refused.json()["error"]
        assert ann.client.get(f"{ann.base}preview/{action_id}", for_bob).status_code == 403
    assert snapshot(bob.seat.table_id) == table.untouched
