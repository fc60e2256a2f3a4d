import csv
import io
import json
import random
from contextlib import suppress

import pytest

from campaign.tarawa.actions.roster import COLUMNS
from campaign.tarawa.squad_paste import read_squad
from rules.refusal import Refusal
from tests import dom
from tests.cast import snapshot

ANN = {"name": "Ann", "rank": "Pvt", "combat": "3"}


@pytest.mark.parametrize(
    ("text", "marines", "noted"),
    [
        ("Combat\tName\tRank\n3\tAnn\tPvt\n3\tTotal\t", [ANN], ["Row 3"]),
        ("Взвод\n\nИмя;Звание;Бой;Рост\r\nAnn;Pvt;3;180\r\nИтого:;;3;\r\n", [ANN], ["Row 1", "Рост", "Row 5"]),
        ("№\tКто\tRank\tCombat\n1\tAnn\tPvt\t3\n\t\t\t3", [ANN], ["№", "Row 3"]),
        ('Ann\tPvt\t"Rifleman,\nscout"', [{"name": "Ann", "rank": "Pvt", "role": "Rifleman, scout"}], ["no header"]),
        ("Ann,Pvt,,3", [ANN | {"role": ""}], ["no header"]),
        ("Lee, Ann, Jr.\tPvt", [{"name": "Lee, Ann, Jr.", "rank": "Pvt"}], ["no header"]),
        ("Name\nLuck\nSumner\nTotal Eclipse", [{"name": "Luck"}, {"name": "Sumner"}, {"name": "Total Eclipse"}], []),
        ("Name,Combat\nAnn,many,7", [{"name": "Ann", "combat": "many"}], ["no column for 7", "Combat"]),
    ],
)
def test_readings(text, marines, noted):
    squad = read_squad(text)
    assert squad.marines == marines
    assert all(words in note for words, note in zip(noted, squad.notes, strict=True))


@pytest.mark.parametrize("text", ['Ann\t"Pvt\nBob\tCpl', "Name\tLuck\tУдача\nAnn\t1\t2", "Ann\n" * 51])
def test_refusals(text):
    with pytest.raises(Refusal):
        read_squad(text)


def test_any_squad_comes_back_from_any_spreadsheet():
    chance, words = random.Random(1), ["O'Hara", "Ёж", "Lee, Ann", 'Tex "Kid" Roy', "a;b", "two\nlines", "x|y"]
    for _ in range(150):
        names = ["name", *chance.sample(list(COLUMNS)[1:], chance.randint(1, 12))]
        chance.shuffle(names)
        marines = [
            {one: chance.choice(words) if COLUMNS[one].shape == "text" else str(chance.randint(0, 3)) for one in names}
            for _ in range(chance.randint(1, 50))
        ]
        text = io.StringIO()
        writer = csv.writer(text, delimiter=chance.choice("\t,;"), lineterminator=chance.choice(["\n", "\r\n"]))
        writer.writerows([[chance.choice([one.upper(), one]) for one in names], *(one.values() for one in marines)])
        expected = [{name: cell.replace("\n", " ") for name, cell in one.items()} for one in marines]
        assert read_squad(text.getvalue()).marines == expected


def test_noise_is_read_or_refused():
    chance, bits = random.Random(2), [*'\t\t\n\r",;| \0\ud800\uffff²', "Name", "Luck", "Total", "3", "Ann"]
    marines = []
    for _ in range(1000):
        with suppress(Refusal):
            marines += read_squad("".join(chance.choices(bits, k=chance.randint(0, 25)))).marines
    assert len(marines) > 100
    assert all(marine.keys() <= COLUMNS.keys() for marine in marines)


def test_the_page_previews_thirty_five_rows_and_seats_nobody(gm, ann):
    before, text = snapshot(gm.seat.table_id), "\n".join(f"Marine {number}\tPvt" for number in range(35))

    def pasted(row):
        return dom.only(gm.client.post(f"{gm.base}read/squad-paste", {"text": text, "row": row}).text, "[data-marines]")

    assert len(json.loads(pasted(0).get("data-marines"))) == 35
    assert "room for 30" in dom.text(pasted(20))
    assert len(dom.select(gm.page("roster"), "#roster .grid-row")) == 50
    assert ann.client.post(f"{ann.base}read/squad-paste", {"text": text}).status_code == 403
    assert snapshot(gm.seat.table_id) == before
