from tests.campaign.test_access import routes

ACTIONS = "/api/v1/actions/"


def paths(person):
    return person.api("openapi.json").json()["paths"]


def test_it_describes_every_route_and_only_this_seats_actions(gm, ann):
    served = {"/" + route.replace("<int:picture>", "{picture}") for route in routes() if route.startswith("api/")}
    assert {path for path in paths(gm) if not path.startswith(ACTIONS)} == served - {ACTIONS + "<str:action>"}
    for person in (gm, ann):
        listed = {ACTIONS + action["id"] for action in person.api("actions").json()["actions"]}
        assert {path for path in paths(person) if path.startswith(ACTIONS)} == listed
    assert "/api/v1/scenes" not in paths(ann)


def test_arguments_carry_their_ranges_and_choices(ann):
    def arguments(action):
        return paths(ann)[ACTIONS + action]["post"]["requestBody"]["content"]["application/json"]["schema"]

    roll = arguments("tarawa.roll")
    assert (roll["required"], roll["properties"]["stake"]["enum"]) == (["attribute", "stake"], ["low", "high"])
    assert arguments("sheet.set")["properties"]["combat"]["maximum"] == 20
