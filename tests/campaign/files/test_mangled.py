"""Files with one value changed at random. Each is refused in plain words, or else gives a table that can be played."""

import copy
import json
import random
import re
from collections import Counter

import pytest
from django.db import transaction

from campaign.core.games import GAMES
from campaign.files.table_import import import_table
from rules.catalog.files import importer
from rules.catalog.rows import KINDS
from rules.refusal import Refusal
from sheets.road.catalog.perks import Perk
from sheets.words import explain
from tests.campaign.files.conftest import exported
from tests.campaign.test_invariants import AuditedPlay
from tests.cast import Person, new_gm

ODD_VALUES = [None, "", "zebra", -1, 0, 50_000_000, 1.5, True, [], {}, [None], {"x": 1}]
PYTHONS_OWN = re.compile(r"Error|Traceback|NoneType|Expected `|\$\.|<class|object has no")
LARGEST_PAGE = 1_000_000


def paths(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(inner, (*path, key))


def mangled(whole, path, luck):
    changed = holder = copy.deepcopy(whole)
    for step in path[:-1]:
        holder = holder[step]
    if luck.random() < 0.15:
        del holder[path[-1]]
    else:
        holder[path[-1]] = luck.choice(ODD_VALUES)
    return json.dumps(changed)


def check_words(message, path):
    assert not PYTHONS_OWN.search(message), (path, message)


@pytest.mark.parametrize(
    ("seed", "count"), [(1, 40), *(pytest.param(seed, 300, marks=pytest.mark.soak) for seed in (2, 3))]
)
@pytest.mark.parametrize("game", GAMES)
def test_tables(db, game, seed, count):
    table, luck = AuditedPlay(game, seed), random.Random(seed)
    for _script in range(12):
        table.script()
    whole = json.loads(exported(table.gm)) | {"catalog": {}}
    by_part = [[path for path in paths(whole) if path[0] == part] for part in whole if part != "catalog"]
    played = 0
    for _file in range(count):
        path = luck.choice(luck.choice([part for part in by_part if len(part) > 5]))
        try:
            gm = Person(import_table(mangled(whole, path, luck).encode()))
        except Refusal as refusal:
            check_words(explain(refusal), path)
            continue
        assert len(gm.page()) < LARGEST_PAGE, path
        for action in ("fallout.load", "tarawa.turn.resolve", "road.next_turn", "day.next"):
            assert gm.api(f"actions/{action}", {}).status_code in (200, 404, 422), path
        played += 1
    assert 0 < played < count


@pytest.mark.parametrize("game", GAMES)
def test_characters(db, game):
    table, luck = AuditedPlay(game, seed=1), random.Random(1)
    for _script in range(12):
        table.script()
    whole = json.loads(table.gm.page(f"character/{table.players[0].sheet}"))
    for path in luck.choices([path for path in paths(whole) if path[0] != "catalog"], k=60):
        answer = table.gm.api("actions/sheet.import", {"file": mangled(whole, path, luck)})
        if answer.status_code == 200:
            assert len(table.gm.page(f"?sheet={answer.json()['entry']['result']['sheet']}")) < LARGEST_PAGE, path
        else:
            assert answer.status_code == 422, path
            check_words(answer.json()["error"]["message"], path)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_catalogs(db, kind):
    whole, luck = json.loads(importer.export(kind, "json")), random.Random(1)
    whole["rows"] = whole["rows"][:2]
    before, outcomes = kind.by_id(), Counter()
    for path in luck.choices(list(paths(whole)), k=40):
        with transaction.atomic():
            try:
                importer.load(kind, importer.read(kind, "rows.json", mangled(whole, path, luck).encode()))
            except Refusal as refusal:
                check_words(explain(refusal), path)
                assert kind.by_id() == before, path
                outcomes["refused"] += 1
            else:
                check_accepted(kind, before, {row["id"] for row in whole["rows"]}, path)
                outcomes["accepted"] += 1
            transaction.set_rollback(True)
    assert outcomes.keys() == {"accepted", "refused"}


def check_accepted(kind, before, in_the_file, path):
    """The other rows are untouched, and what was stored passes the same checks again, with nothing left to change."""
    after = kind.by_id()
    assert all(after[row] == before[row] for row in before.keys() - in_the_file), path
    changed = [
        row for row in json.loads(importer.export(kind, "json"))["rows"] if after[row["id"]] != before.get(row["id"])
    ]
    assert importer.load(kind, importer.read(kind, "rows.json", json.dumps(changed).encode()), dry_run=True) == [], path


def test_huge_ammo_is_refused_and_unused_perks_stay_out_of_the_catalog(db):
    gm = new_gm("road")
    june = gm.add_player("June", perks=["tough"])
    june.do("gear.pick", row="smg")
    whole = json.loads(gm.page(f"character/{june.sheet}"))
    whole["catalog"]["perks"] += [whole["catalog"]["perks"][0] | {"id": f"unused-{number}"} for number in range(1000)]
    before = Perk.objects.count()
    gm.do("sheet.import", file=json.dumps(whole))
    assert Perk.objects.count() == before
    whole["body"]["gear"][0]["ammo"] = 50_000_000
    assert "ammo" in gm.refused("sheet.import", file=json.dumps(whole)).lower()
