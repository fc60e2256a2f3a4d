"""People at a table, acting through the API and the pages as real ones do."""

import json
import re
from urllib.parse import urlencode

from django.apps import apps
from django.db import transaction
from django.test import Client

from campaign.core.games import GAMES
from campaign.engine.tables import create_table
from campaign.live.watchers import Watcher
from campaign.models import Seat, Table
from campaign.packs.format import Pack, from_toml
from campaign.packs.importing import import_contents
from campaign.packs.reading import Reader
from campaign.web.frames import answer_to
from tests.drawings import drawing

HOST = "localhost"
RANDOM_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b")  # By chance, it may spell a short word that a test looks for.


def browser(language="en", **options):
    return Client(headers={"host": HOST, "accept-language": language}, **options)


class Person:
    def __init__(self, seat, sheet=None):
        self.seat, self.sheet = seat, sheet
        self.base = f"/t/{seat.table_id}/{seat.number}/"
        self.client, self.api_client = browser(), browser()
        self.client.cookies[f"seat-{seat.table_id}-{seat.number}"] = seat.token

    def api(self, path, body=None, **headers):
        headers = {"authorization": f"Bearer {self.seat.token}", **headers}
        if body is None:
            return self.api_client.get(f"/api/v1/{path}", headers=headers)
        return self.api_client.post(f"/api/v1/{path}", json.dumps(body), "application/json", headers=headers)

    def do(self, action, /, **arguments):
        """The entry's result, with its `seq`, `text` and `audience`."""
        answer = self.api(f"actions/{action}", arguments)
        assert answer.status_code == 200, answer.json()
        entry = answer.json()["entry"]
        return entry["result"] | {name: entry[name] for name in ("seq", "text", "audience")}

    def refused(self, action, status=422, /, **arguments):
        """The refusal's message. Nothing may have changed."""
        before = snapshot(self.seat.table_id)
        answer = self.api(f"actions/{action}", arguments)
        assert answer.status_code == status, answer.json()
        assert snapshot(self.seat.table_id) == before
        return answer.json()["error"]["message"]

    def asked_about(self, action, /, **arguments):
        """The result is what a page would ask the person to confirm first. Nothing is done."""
        with transaction.atomic():
            answer = self.api(f"actions/{action}", arguments | {"dropping": ""})
            transaction.set_rollback(True)
        error = answer.json().get("error", {"code": "would_drop", "message": ""})
        assert error["code"] == "would_drop", error
        return error["message"]

    def state(self):
        return self.api("state").json()

    def awaited(self):
        return self.api("awaited").json()["awaited"]

    def view(self, whose=None):
        number = getattr(whose or self, "sheet", whose)
        return next(sheet for sheet in self.state()["sheets"] if sheet["id"] == number)

    def log(self, language="en"):
        return self.api("log?limit=1000", **{"accept-language": language}).json()["entries"]

    def page(self, path="", language="en"):
        answer = self.client.get(self.base + path, headers={"accept-language": language})
        assert answer.status_code == 200, answer.content
        return answer.getvalue().decode()

    def post(self, path, **form):
        return self.client.post(self.base + path, form)

    def send_frame(self, action, arguments):
        """The answer that this seat's socket would get."""
        watcher = Watcher(self.seat, None, "en", None, 0, None, game=Table.objects.get(pk=self.seat.table_id).game)
        return json.loads(answer_to(watcher, json.dumps({"do": action, "arguments": arguments})))

    def update(self, after):
        return json.loads(self.page(f"update?after={after}"))

    def everything_seen(self):
        """Every byte that this seat can fetch."""
        fetched = [self.state(), self.log(), self.log("ru"), self.update(0), self.api("actions").json()]
        fetched += [self.api("awaited").json(), self.api("openapi.json").json(), self.api("catalog").json()]
        pages = [self.page(), self.page(language="ru"), self.page("log?before=999999"), self.page("dice")]
        if self.seat.role != Seat.SCREEN:
            views = ("?tab=story&view=story", "?tab=story&view=talk", "chronicle?from=0", "chronicle?end")
            pages += map(self.page, (*views, "chronicle/contents", "chronicle/people", "chronicle/post"))
            pages += self.notebook()
        pages += map(self.story, ("markdown", "bbcode", "html"))
        return RANDOM_TOKEN.sub("", json.dumps(fetched, ensure_ascii=False) + "".join(pages))

    def notes(self):
        return self.api("notes").json()["notes"]

    def notebook(self):
        notes = self.notes()
        pages = ("notebook", "notebook-titles", *(f"notebook?page={one['id']}" for one in notes))
        return [json.dumps(notes, ensure_ascii=False), *map(self.page, pages)]

    def story(self, markup="markdown", **query):
        answer = self.api(f"story?{urlencode({'format': markup, **query})}")
        assert answer.status_code == 200, answer.content
        return answer.getvalue().decode()

    def send_picture(self, data):
        headers = {"authorization": f"Bearer {self.seat.token}"}
        return browser().post("/api/v1/pictures", data, content_type="application/octet-stream", headers=headers)

    def upload(self, data=None):
        answer = self.send_picture(data or drawing())
        assert answer.status_code == 200, answer.json()
        return answer.json()["picture"]

    def can_fetch(self, picture):
        """The answer must be the same by every way, for the picture and for its thumbnail."""
        answers = [self.api(f"pictures/{picture}"), self.client.get(f"{self.base}pictures/{picture}?small")]
        (status,) = {answer.status_code for answer in answers}
        return {200: True, 404: False}[status]

    def add_player(self, name, **fields):
        made = self.do("seat.add", name=name)
        if fields:
            self.do("sheet.set", sheet=made["sheet"], **fields)
        return Person(Seat.objects.get(token=made["token"]), made["sheet"])


def new_gm(game="tarawa", user=None, **settings):
    return Person(create_table(game=game, name="Red Beach", user=user, settings={"real_dice": True, **settings}))


def gm_with_rules(game, **settings):
    """A game whose rules are the table's data gets those of its example, with no scene and no note."""
    gm = new_gm(game, **settings)
    if game == "own":
        example, reader = from_toml(GAMES[game].adventure.read_text(encoding="utf-8")), Reader(gm.seat)
        reader.pack(Pack(settings=example.settings, rows=example.rows))
        import_contents(gm.seat, reader.contents)
    return gm


def own_rows(gm):
    """Each row that is not the server's comes with its origin, by its id."""
    listed = (one for rows in gm.api("catalog").json()["catalog"].values() for one in rows)
    return {one["values"]["id"]: one["origin"] for one in listed if one["origin"] != "server"}


def snapshot(table_id):
    rows = {"table": list(apps.get_model("campaign.Table").objects.filter(pk=table_id).values())}
    for model in apps.get_models():
        if any(field.name == "table" for field in model._meta.fields):
            rows[model.__name__] = list(model.objects.filter(table_id=table_id).order_by("pk").values())
    return rows
