"""A real `shirma serve` on loopback, with a data folder of its own."""

import atexit
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from functools import cache
from pathlib import Path

import psycopg
from websockets.sync.client import connect

SHIRMA = str(Path(sys.executable).with_name("shirma"))
# Without cached bytecode, every command would compile all of Shirma again.
NOT_INHERITED = ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")
PREPARE = """
from django.db import connection
from campaign.project.database import prepare
from campaign.project.serving.static import gather
prepare(), gather(), connection.close()
"""
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def new_database(postgres_url, *, blank=False):
    name, like = f"shirma_{secrets.token_hex(6)}", "template0" if blank else migrated_template(postgres_url)
    with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
    return f"{postgres_url}/{name}"


def migrate(database_url):
    folder = Path(tempfile.mkdtemp(prefix="shirma-migrated-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    Server(folder, blank=True, DATABASE_URL=database_url).shell(PREPARE)
    return folder


@cache
def migrated_template(postgres_url):
    migrate(url := new_database(postgres_url, blank=True))
    return url.rpartition("/")[2]


@cache
def prepared_folder():
    """Migrating takes longer than most tests, so they start from copies of a database with no tables or accounts."""
    return migrate("") / "data"


class Server:
    def __init__(self, folder, *flags, host_name=None, program=SHIRMA, blank=False, **environment):
        """A `blank` one starts with no database, as a new installation does."""
        self.program = program
        self.folder, self.flags, self.port = Path(folder), flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.public_url = f"http://{host_name}:{self.port}" if host_name else self.url
        inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
        self.environment = {**inherited, "LANGUAGE": "en", "SHIRMA_DATA": str(self.folder / "data"), **environment}
        if "SHIRMA_TEST_POSTGRES" in os.environ and "DATABASE_URL" not in environment:
            self.environment["DATABASE_URL"] = new_database(os.environ["SHIRMA_TEST_POSTGRES"], blank=blank)
        if host_name:
            self.environment["SHIRMA_URL"] = self.public_url
        self.process = self.resident = None
        if not (blank or self.environment.get("DATABASE_URL") or (self.folder / "data").exists()):
            shutil.copytree(prepared_folder() / "static", self.folder / "data" / "static", copy_function=os.link)
            shutil.copy(prepared_folder() / "shirma.sqlite3", self.folder / "data")

    def __enter__(self):
        return self.start()

    def __exit__(self, *problem):
        self.stop()

    def start(self, *, wait=True):
        command = [self.program, "serve", "--host", "127.0.0.1", "--port", str(self.port), *self.flags]
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )
        if wait:
            wait_for(self.is_up, 90)
        return self

    def is_up(self):
        assert self.process.poll() is None, self.output
        try:
            return self.request("/healthz")[0] == 200
        except OSError:
            return False

    def stop(self, kill=False):
        if self.resident:
            self.resident.communicate(timeout=30)
            self.resident = None
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            self.process.wait(30)

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def command(self, *words):
        return subprocess.run(
            [self.program, *map(str, words)], env=self.environment, capture_output=True, text=True, timeout=600
        )

    def output_of(self, *words):
        """The command must succeed. While the server runs, one process serves for all such commands."""
        if self.process is None or self.process.poll() is not None:
            done = self.command(*words)
            status, output, errors = done.returncode, done.stdout, done.stderr
        else:
            if self.resident is None:
                command, pipe = [sys.executable, "-P", Path(__file__).with_name("resident.py")], subprocess.PIPE
                self.resident = subprocess.Popen(command, env=self.environment, stdin=pipe, stdout=pipe, text=True)
            print(json.dumps([*map(str, words)]), file=self.resident.stdin, flush=True)
            status, output, errors = json.loads(self.resident.stdout.readline())
        assert status == 0, errors
        return output.strip()

    def shell(self, script):
        return self.output_of("manage", "shell", "-v0", "-c", script)

    def invite_gm(self):
        """The address of a new invitation."""
        return f"{self.public_url}/welcome/" + self.shell("print(Invitation.objects.create(makes_admin=True).token)")

    def request(self, path, data=None, headers=None):
        try:
            answer = DIRECT.open(urllib.request.Request(self.url + path, data, headers or {}), timeout=60)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.read().decode()

    def new_table(self, game="tarawa", name="Red Beach"):
        return self.table_from("table", "create", "--game", game, "--name", name, "--real-dice")

    def demo_tables(self):
        """The GM and a player at each, by game, from the links that the server has printed."""
        seats = [Remote(self, 0, 0, token) for token in re.findall(r"/s/(\S+)", self.output)]
        for seat in seats:
            state = seat.state()
            seat.table, seat.number, seat.game = state["table"]["id"], state["seat"]["id"], state["table"]["game"]
        return {gm.game: (gm, player) for gm, player in zip(seats[::2], seats[1::2], strict=True)}

    def table_from(self, *words):
        made = json.loads(self.output_of(*words, "--json"))
        gm = Remote(self, made["table"], 1, made["gm_token"])
        gm.join_url = made["join_url"]
        return gm


class Remote:
    """A seat, used over the network."""

    def __init__(self, server, table, number, token, sheet=None):
        self.server, self.table, self.number, self.token, self.sheet = server, table, number, token, sheet
        self.link = f"{server.public_url}/s/{token}"

    @property
    def cookie(self):
        return f"seat-{self.table}-{self.number}={self.token}"

    def through(self, server):
        """The same seat, at another server of the same database."""
        return Remote(server, self.table, self.number, self.token, self.sheet)

    def api(self, path, body=None, key=""):
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key}
        status, text = self.server.request(
            f"/api/v1/{path}", body if body is None else json.dumps(body).encode(), headers
        )
        return status, json.loads(text)

    def do(self, action, key="", **arguments):
        status, answer = self.api(f"actions/{action}", arguments, key)
        assert status == 200, answer
        return answer["entry"]

    def add_player(self, name, **fields):
        made = self.do("seat.add", name=name)["result"]
        if fields:
            self.do("sheet.set", sheet=made["sheet"], **fields)
        return Remote(self.server, self.table, made["seat"], made["token"], made["sheet"])

    def state(self):
        return self.api("state")[1]

    def sheet_named(self, name):
        return next(sheet for sheet in self.state()["sheets"] if sheet["name"] == name)

    def log(self):
        entries = []
        while page := self.api(f"log?limit=1000&after={entries[-1]['seq'] if entries else 0}")[1]["entries"]:
            entries += page
        return entries

    def socket(self, query="", *, table=None, origin=None, cookie=None, **options):
        return connect(
            f"ws://127.0.0.1:{self.server.port}/ws/{table or self.table}/?{query}",
            origin=self.server.url if origin is None else origin or None,
            additional_headers={"Cookie": self.cookie if cookie is None else cookie},
            proxy=None,
            max_size=None,
            **options,
        )


def answer_to(socket, frame):
    """Sends an action on the socket, and passes over the updates that come before its answer."""
    socket.send(frame if isinstance(frame, str) else json.dumps(frame))
    while "key" not in (message := json.loads(socket.recv(30))):
        pass
    return message


def updates_until(socket, seq):
    """The updates that a socket gets, up to and including the one that reaches `seq`."""
    updates = []
    while not updates or updates[-1]["seq"] < seq:
        message = json.loads(socket.recv(30))
        if "seq" in message:
            updates.append(message)
    return updates
