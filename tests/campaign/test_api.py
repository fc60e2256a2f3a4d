import pytest

from tests.cast import browser, new_gm


def test_state(gm, ann):
    gm.do("scene.start", title="Pier", danger="Very dangerous")
    state = ann.state()
    assert state["table"] == {"id": gm.seat.table_id, "game": "tarawa", "name": "Red Beach", "day": 1, "seq": 2}
    assert state["scene"] == {"title": "Pier", "danger": "very-dangerous"}
    assert (state["sheets"][0]["name"], state["sheets"][0]["condition"]) == ("Ann", 12)


def test_the_log_is_paged_oldest_first_past_what_is_hidden(gm, ann):
    for number in range(6):
        gm.do("log.say", text=str(number), audience="blind" if number % 2 else "all")
    assert [entry["seq"] for entry in ann.api("log?after=2&limit=2").json()["entries"]] == [4, 6]


@pytest.mark.parametrize("query", ["limit=1001", "limit=0", "after=x", "after=-1", "after=" + "9" * 30])
def test_a_bad_log_query(ann, query):
    assert ann.api(f"log?{query}").status_code == 422


def test_actions_are_listed_for_the_seat_and_the_game(gm, ann):
    mine = {action["id"]: action["arguments"] for action in ann.api("actions").json()["actions"]}
    assert mine["tarawa.roll"]["stake"]["choices"] == ["low", "high"]
    assert mine["sheet.set"]["combat"]["max"] == 20
    assert not {"day.next", "road.move", "seat.join"} & mine.keys()
    assert "day.next" in [action["id"] for action in gm.api("actions").json()["actions"]]


@pytest.mark.parametrize("action", ["no.such", "road.move"])
def test_an_unknown_action(ann, action):
    assert action in ann.refused(action, 404)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 422),
        ("[]", 422),
        (b"\xff\xfe\xfd", 422),
        ("[" * 100_000, 422),
        ('{"\\ud800": 1}', 422),
        (" " * 2_000_000, 413),
    ],
    ids=["cut off", "a list", "not text", "deep", "broken name", "huge"],
)
def test_a_bad_body(ann, body, status):
    headers = {"authorization": f"Bearer {ann.seat.token}"}
    answer = browser().post("/api/v1/actions/dice.roll", body, content_type="application/json", headers=headers)
    assert (answer.status_code, set(answer.json()["error"])) == (status, {"code", "message"})


def test_cookies_are_ignored(ann):
    assert ann.client.get("/api/v1/state").status_code == 401


def test_wrong_method_and_address_answer_in_json(ann):
    assert ann.api("actions/dice.roll").json()["error"]["code"] == "wrong_method"
    assert ann.api("nothing").json()["error"]["code"] == "not_found"


def test_each_reader_gets_their_own_language(ann):
    ann.do("tarawa.roll", attribute="combat", stake="high", dice=[72])
    assert "High stake" in ann.log()[-1]["text"]
    assert "Высокая ставка" in ann.log("ru")[-1]["text"]
    refusal = ann.api("actions/day.next", {}, **{"accept-language": "ru"}).json()
    assert refusal["error"]["message"] == "Это может только мастер."


def test_typed_dice(db):
    gm = new_gm(real_dice=False)
    ann = gm.add_player("Ann")
    assert "server rolls" in ann.refused("dice.roll", 403, formula="d6", dice=[6])
    assert "typed in" in gm.do("dice.roll", formula="d6", dice=[6])["text"]
    assert "typed in" not in ann.do("dice.roll", formula="d6")["text"]
    for faces, cause in (([], "few"), ([1], "few"), ([1, 2, 3], "many"), ([0, 1], "show 0"), ([1, 7], "show 7")):
        assert cause in gm.refused("dice.roll", formula="2d6", dice=faces)


def test_a_long_formula_is_stored_and_read_back(ann):
    assert ann.do("dice.roll", formula="+".join(["d1"] * 166))["total"] == 166
