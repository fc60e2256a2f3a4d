"""A table's worth of sockets on each of the three servers, and the time that a roll takes to reach the last."""

import asyncio
import json
import secrets
import time

import aiohttp

CSRF = "c" * 32
PATIENCE = 60
ROLL = {"attribute": "combat", "stake": "low", "modifier": 0, "audience": "all"}


def new_session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


class Room:
    def __init__(self, session, url, size):
        self.session, self.url, self.size = session, url, size
        self.sockets, self.readers, self.waiting, self.rolls = [], [], 0, 0

    async def open(self):
        for place in range(self.size):
            self.sockets.append(await self.connect(place))
            self.readers.append(asyncio.create_task(self.read(self.sockets[-1])))
        return self

    async def close(self):
        for reader in self.readers:
            reader.cancel()
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def read(self, socket):
        async for message in socket:
            if await self.has_card(socket, message.data):
                self.waiting -= 1
                if not self.waiting:
                    self.arrived.set_result(time.perf_counter())

    async def roll(self):
        self.waiting, self.arrived, self.rolls = self.size, asyncio.Future(), self.rolls + 1
        start = time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            await self.send()
            return await self.arrived - start

    async def post(self, path, cookie, data=None):
        headers = {"Cookie": f"{cookie}; csrftoken={CSRF}", "X-CSRFToken": CSRF, "Accept": "application/json"}
        headers["Idempotency-Key"] = secrets.token_hex(16)
        async with self.session.post(self.url + path, data=data, headers=headers, allow_redirects=False) as answer:
            assert answer.status == 200, await answer.text()
            await answer.read()


class ShirmaRoom(Room):
    """The GM and players with a sheet each, half of them reading Russian. They roll in turn, as the Play tab does."""

    def __init__(self, session, url, table, action="tarawa.roll", form=ROLL):
        super().__init__(session, url, len(table["seats"]))
        self.table, self.seats = table["id"], table["seats"]
        self.action, self.form = action, form

    def cookie(self, seat):
        return f"seat-{self.table}-{seat['number']}={seat['token']}"

    async def connect(self, place):
        seat = self.seats[place]
        address = f"{self.url}/ws/{self.table}/?seat={seat['number']}&language={('en', 'ru')[place % 2]}"
        socket = await self.session.ws_connect(address, origin=self.url, headers={"Cookie": self.cookie(seat)})
        await socket.receive()
        return socket

    async def has_card(self, socket, text):
        assert '"error"' not in text[:60], text
        return text.startswith('{"after"')

    async def send(self):
        place = 1 + self.rolls % (self.size - 1)
        arguments = {name: str(value) for name, value in {"sheet": self.seats[place]["sheet"], **self.form}.items()}
        await self.sockets[place].send_json({"do": self.action, "arguments": arguments, "key": secrets.token_hex(16)})

    async def send_by_http(self):
        seat = self.seats[1 + self.rolls % (self.size - 1)]
        address = f"/t/{self.table}/{seat['number']}/do/{self.action}"
        await self.post(address, self.cookie(seat), {"sheet": seat["sheet"], **self.form})

    async def open_dashboard(self):
        start, address = time.perf_counter(), f"{self.url}/t/{self.table}/{self.seats[0]['number']}/"
        async with self.session.get(address, headers={"Cookie": self.cookie(self.seats[0])}) as answer:
            assert answer.status == 200
            await answer.read()
        return time.perf_counter() - start


class StackRoom(Room):
    def __init__(self, session, url, size, number, login):
        super().__init__(session, url, size)
        self.number, self.cookie = number, f"sessionid={login}"

    async def connect(self, place):
        return await self.session.ws_connect(f"{self.url}/ws/{self.number}", headers={"Cookie": self.cookie})

    async def has_card(self, socket, text):
        return True

    async def send(self):
        await self.post(f"/roll/{self.number}", self.cookie)


class SocketIORoom(Room):
    """It speaks the protocol itself, since the library's own client would add its weight to the figure."""

    def __init__(self, session, url, size, number):
        super().__init__(session, url, size)
        self.number = number

    async def connect(self, place):
        socket = await self.session.ws_connect(f"{self.url}/socket.io/?EIO=4&transport=websocket")
        await socket.receive()
        await socket.send_str("40" + json.dumps({"token": "gm", "room": self.number + 1}))
        await socket.receive()
        return socket

    async def has_card(self, socket, text):
        if text == "2":
            await socket.send_str("3")
        return text.startswith("42")

    async def send(self):
        await self.sockets[self.rolls % self.size].send_str('42["roll"]')
