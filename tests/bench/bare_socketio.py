"""Baseline: python-socketio, aiohttp and raw SQL. It checks a login, stores a row and pushes a 600-byte card."""

import os
import sqlite3
import sys

import socketio
from aiohttp import web

CARD = "x" * 600
database = sqlite3.connect(os.environ["BENCH_DATABASE"], isolation_level=None)
database.executescript(
    """
    PRAGMA journal_mode=WAL;
    CREATE TABLE logins (token TEXT PRIMARY KEY);
    CREATE TABLE rows (id INTEGER PRIMARY KEY, room INTEGER, card TEXT);
    INSERT INTO logins VALUES ('gm');
    """
)
server = socketio.AsyncServer(async_mode="aiohttp")


@server.event
async def connect(sid, environ, auth):
    await server.save_session(sid, auth)
    await server.enter_room(sid, auth["room"])


@server.event
async def roll(sid):
    session = await server.get_session(sid)
    if database.execute("SELECT 1 FROM logins WHERE token = ?", [session["token"]]).fetchone():
        database.execute("INSERT INTO rows (room, card) VALUES (?, ?)", [session["room"], CARD])
        await server.emit("card", CARD, room=session["room"])


if __name__ == "__main__":
    server.attach(application := web.Application())
    web.run_app(application, host="127.0.0.1", port=int(sys.argv[1]), print=None, shutdown_timeout=1)
