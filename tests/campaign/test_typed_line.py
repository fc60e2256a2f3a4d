"""Everyone has the same line under the log. The hint says what Enter will do, and Enter then does that."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.core.state import TableState
from campaign.models import Entry
from campaign.web.line.intents import Line
from rules.refusal import Refusal
from tests import dom

MARKER = "zebra"


@pytest.fixture
def people(gm, ann, bob):
    return {"GM": gm, "Ann": ann, "Bob": bob, "Ivan": gm.add_player("Ivan O’Hara"), "José": gm.add_player("José")}


def press_enter(who, line, page=""):
    """Sends the form that the page has, and gives the hint and the answer."""
    form = dom.only(who.page(page), "#compose")
    sent = dict(form.form_values()) | {"formula": line, "enter": ""}
    hint = who.client.get(f"{who.base}preview/command", sent).json()
    answer = who.client.post(f"{who.base}do/command", sent).json()
    assert ("error" in answer) == ("refused" in hint)
    return hint["text"], answer


def hearers(people):
    return " ".join(name for name, who in people.items() if MARKER in str(who.log()))


@pytest.mark.parametrize(
    ("sender", "line", "heard_by", "seen_by"),
    [
        ("Ann", "zebra", "GM Ann Bob Ivan José", "everyone"),
        ("Ann", "@bob zebra", "GM Ann Bob Ivan José", "everyone"),
        *(("Ann", line, "GM Ann", "only the GM") for line in ("/p I take the zebra", "zebra /P", "/gm @bob zebra")),
        *(("Ann", line, "GM Ann", "only the GM") for line in ("/w gm zebra", "\\p zebra", "／ｐ zebra", "/с: zebra")),
        ("Ann", "/w Bob zebra", "GM Ann Bob", "Bob, the GM"),
        ("Ann", "/w Bob, Ivan is a zebra", "GM Ann Bob", "Bob, the GM"),
        ("Ann", "/ш @jose @o'hara zebra", "GM Ann Ivan José", "Ivan O’Hara, José, the GM"),
        *(("GM", f"/{flag} zebra", "GM", "only the GM") for flag in ("private", "blind", "gm", "b @ann")),
        ("GM", "/w Ann zebra", "GM Ann", "Ann, the GM"),
        ("GM", "/p @bo zebra", "GM Bob", "Bob, the GM"),
        ("GM", "zebra /w Ivan O'Hara", "GM Ivan", "Ivan O’Hara, the GM"),
    ],
)
def test_who_gets_a_message(people, sender, line, heard_by, seen_by):
    hint, _answer = press_enter(people[sender], line)
    assert (hearers(people), hint) == (heard_by, f"Enter says this. Seen by: {seen_by}.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((line, "no command") for line in ("/secret zebra", "/pzebra", "/ p zebra", "/p /tell zebra", "/wBob zebra")),
        ("/w I am a zebra", "Nobody at this table is called “I”"),
        ("/p @nobody zebra", "Nobody"),
        ("/b zebra", "Only the GM"),
        ("1d8 zebra + 2d6 fire", "Cannot read"),
        ("/r @bob grit low # zebra", "cannot roll for “Bob”"),
    ],
)
def test_what_is_not_understood_is_not_posted(people, line, cause):
    hint, answer = press_enter(people["Ann"], line)
    assert (cause in hint, answer["error"]["message"], hearers(people)) == (True, hint, "")


@pytest.mark.parametrize(
    ("line", "rolled"),
    [
        ("5+1d6", "5+1d6"),
        ("(2 + d4) * 2 caps", "(2+1d4)*2"),
        ("к20", "1d20"),
        ("к20+1 атака", "1d20+1"),
        ("д100 к пулемёту", "1d100"),
        ("２ｄ６", "2d6"),
        ("/r K9 unit", "1d9"),
        ("/r2d6", "2d6"),
        ("/r grit low", "Grit · Low stake 40+"),
        ("@ann luck cons", "Luck for consequences"),
        *((line, None) for line in ("K9 unit is here", "к5 часам буду", "к10 утра", "к8:30 буду", "K2, then home")),
        *((line, None) for line in ("5 + 5", "3d printer", "5 к8 часам", "luck", "+1", "D7 is my square")),
    ],
)
def test_enter_rolls_dice_and_says_the_rest(ann, line, rolled):
    hint, _answer = press_enter(ann, line)
    if rolled:
        assert hint == f"Enter rolls {rolled}. Seen by: everyone."
        assert ann.log()[-1]["text"].startswith(f"Ann: {rolled} · ")
    else:
        assert (hint, ann.log()[-1]["text"]) == ("Enter says this. Seen by: everyone.", f"Ann: {line}")


def test_the_gms_mistyped_roll_is_not_posted_as_talk(gm, ann):
    for line in ("@anm grit low +10", "@ann grit", "@ann girt vs 20"):
        assert "error" in press_enter(gm, line)[1]


@pytest.mark.parametrize("line", ["zebra", "d6 # zebra"])
def test_on_a_closed_groups_tab_the_gms_line_is_for_that_group(people, gm, bob, line):
    gm.do("table.set", open_groups=False)
    scouts = gm.do("group.split", name="Scouts", sheets=[bob.sheet])["group"]
    assert "the group “Scouts”, the GM" in press_enter(gm, line, f"?sheet={scouts}")[0]
    assert hearers(people) == "GM Bob"
    press_enter(gm, f"/o {line}", f"?sheet={scouts}")
    assert hearers(people) == "GM Ann Bob Ivan José"


def test_a_hint_stores_nothing_and_a_player_rolls_for_nobody_else(gm, ann):
    gm.do("sheet.add", name="Sniper")
    before = Entry.objects.count()
    hint = ann.client.get(f"{ann.base}preview/command", {"formula": "/r @sn d6", "enter": ""}).json()
    assert "Sniper" in [sheet["name"] for sheet in ann.state()["sheets"]]  # so the hint may name it
    assert hint["text"].startswith("You cannot roll for “Sniper”")
    assert Entry.objects.count() == before


PIECES = [
    "/p",
    "/w",
    "/gm",
    "/x",
    "/",
    "\\",
    "@",
    "@bo",
    "Ann",
    " ",
    " ",
    " ",
    "d6",
    "+",
    "5",
    "vs",
    "#",
    "grit",
    "’",
    ",",
]


def test_any_line_is_refused_or_understood_and_a_secret_flag_is_never_ignored(people, ann):
    state = TableState(Entry.objects.last().table)
    line = Line(state, state.viewer(ann.seat), state.sheets[0], state.groups[0], "all")

    @settings(max_examples=600)
    @given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
    def check(typed):
        for read in (line.either, line.roll, line.say):
            try:
                _action, arguments = read(typed)
            except Refusal:
                continue
            if typed.strip().startswith("/") or {"/p", "/w", "/gm"} & set(typed.split()):
                assert arguments["audience"] == "private"
                flagged.add(typed)

    flagged = set()
    check()
    assert len(flagged) > 10


def test_a_whisper_finds_a_player_by_their_own_name(gm, ann, bob, people):
    gm.do("sheet.set", sheet=bob.sheet, name="Ortiz")
    assert "Ortiz" in press_enter(ann, "/w Bob zebra")[0]
    assert hearers(people) == "GM Ann Bob"
