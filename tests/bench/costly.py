"""How long one table's roll waits, and how much memory the server takes, beside the costliest input at another."""

import io
import json
import random
import resource
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request

from PIL import Image, ImageCms

from tests.bench.chronicle import PARAGRAPH, table_of
from tests.bench.servers import mebibytes
from tests.running import DIRECT, Server

MEMORY_CAP = 4 * 2**30  # of address space, most of which is threads' stacks and is never used
POSTS = {
    "nested links": "[url]" * 190 + "x" + "[/url]" * 190,
    "nested styles": "[b][i][s]" * 60 + "x\n" * 24_000 + "[/s][/i][/b]" * 60,
    "nested quotations": "[quote]" * 500 + "x\n" * 21_000 + "[/quote]" * 500,
    "brackets": "![\\]" * 6000 + "+```\n" * 5000,
    "tables": "a|\n-|\n" * 8000,
}


def send(seat, path, body=None):
    """The answer is read and thrown away, and its status is returned."""
    headers = {"Authorization": f"Bearer {seat.token}", "Cookie": seat.cookie}
    try:
        with DIRECT.open(Request(seat.server.url + path, body, headers), timeout=300) as answer:
            while answer.read(2**20):
                pass
            return answer.status
    except HTTPError as error:
        return error.code


def at_once(jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return Counter(pool.map(lambda job: send(*job), jobs))


def beside_rolls(server, name, job):
    """A roll's time runs until its card has come on the other table's socket."""
    other, waits, sizes, done = server.new_table(), [], [], threading.Event()

    def roll():
        with other.socket() as wire:
            while not done.wait(0.05):
                start, seq = time.perf_counter(), other.do("dice.roll", formula="2d6")["seq"]
                while json.loads(wire.recv(120)).get("seq", 0) < seq:
                    pass
                waits.append(time.perf_counter() - start)

    def weigh():
        while not done.wait(0.01):
            sizes.append(mebibytes(server))

    with ThreadPoolExecutor() as pool:
        watching, start = [pool.submit(roll), pool.submit(weigh)], time.perf_counter()
        try:
            answers, taken = job(), time.perf_counter() - start
            time.sleep(0.3)
        finally:
            done.set()
        for one in watching:
            one.result()
    return f"{name}: {taken:.1f} s, {dict(answers)}; the slowest roll {max(waits):.2f} s; {max(sizes):.0f} MiB"


def start(server):
    server.stop()
    resource.prlimit(server.start().process.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def picture(kind, size, mode="RGB", *, grain=40, **options):
    noise = Image.frombytes(
        "RGB", (small := (size[0] // grain, size[1] // grain)), random.randbytes(3 * small[0] * small[1])
    )
    noise.resize(size).convert(mode).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def costly_posts(server):
    gm = server.new_table()
    ann, page = gm.add_player("Ann"), f"/t/{gm.table}/1/"
    texts = [f"{text} ![ {number}" for number in range(6) for text in POSTS.values()]
    posts = [(ann, "/api/v1/actions/story.post", json.dumps({"text": text}).encode()) for text in texts]
    with gm.socket():
        yield "30 of the costliest posts at once", lambda: at_once(posts)
    start(server)
    with gm.socket("after=0"):
        yield "12 readers open those after a restart", lambda: at_once([(gm, f"{page}chronicle?from=0")] * 12)


def downloads(server):
    gm = table_of(server, server.folder / "table.json", 5000)
    paths = [f"/t/{gm.table}/1/{name}" for name in ("chronicle.html", "chronicle.bbcode", "log.csv")]
    yield "12 downloads of 5,000 posts", lambda: at_once([(gm, path) for path in (*paths, "/api/v1/story")] * 3)


def repeated_pictures(server):
    gm, photo = server.new_table(), picture("JPEG", (3200, 2400), grain=4)
    assert at_once([(gm, "/api/v1/pictures", photo)] * 25) == {200: 25}
    for number in range(700):
        gm.do("story.post", text=f"![](picture:{number % 25 + 1})" * 50)

    def never_read():
        request = (
            f"GET /api/v1/story?format=html HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        )
        with ExitStack() as stack:
            readers = [
                stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 120)) for _ in range(12)
            ]
            for reader in readers:
                reader.sendall(request.encode())
            return Counter(int(reader.recv(12)[9:]) for reader in readers)

    yield "12 stalled downloads of 25 large pictures, shown 35,000 times", never_read


def uploads(server):
    gm, photo = server.new_table(), picture("JPEG", (4000, 3000))
    seats = [gm.add_player(f"Player {number}") for number in range(8)]
    yield (
        "240 photos of 12 megapixels at once",
        lambda: at_once([(one, "/api/v1/pictures", photo) for one in seats] * 30),
    )
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    gm = server.new_table()
    for name, data in (
        ("A WebP of 59 megapixels", picture("WEBP", (7700, 7700), grain=400, method=0)),
        ("A WebP of 16", picture("WEBP", (4000, 4000), "RGBA", method=0)),
        (
            "A PNG of 60, with alpha and a profile",
            picture("PNG", (7740, 7740), "RGBA", grain=2000, icc_profile=profile),
        ),
        ("A progressive JPEG of 25", picture("JPEG", (5000, 5000), "CMYK", progressive=True)),
    ):
        yield name, lambda data=data: at_once([(gm, "/api/v1/pictures", data)])


def a_long_turn(server):
    gm = server.new_table()
    marines = [gm.add_player(f"Marine {number}") for number in range(200)]
    gm.do("tarawa.turn.open", text=PARAGRAPH)
    sizes = []

    def answer():
        with marines[0].socket() as wire, gm.socket() as gms:
            for marine in marines[1:]:
                seq = marine.do("tarawa.turn.post", post=PARAGRAPH * 4)["seq"]
                for one in (wire, gms):
                    while json.loads(frame := one.recv(60)).get("seq", 0) < seq:
                        pass
                    sizes.append(len(frame))
        return {"KB of the last post for a player and for the GM": [round(size / 1000, 1) for size in sizes[-2:]]}

    yield "200 posts in one turn", answer


def run(folder):
    server = Server(folder)
    try:
        for jobs in (costly_posts, downloads, repeated_pictures, uploads, a_long_turn):
            start(server)
            for name, job in jobs(server):
                yield beside_rolls(server, name, job)
    finally:
        server.stop()
