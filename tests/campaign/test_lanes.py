"""Heavy requests wait in lanes of their own, and hold no thread while they do."""

import asyncio
import threading

import pytest
from django.test import RequestFactory

from campaign.engine.rates import TooOften
from campaign.project.serving import lanes


def request_for(line, size=10):
    method, path = line.split()
    return RequestFactory().generic(method, path, b"x" * size if method == "POST" else b"")


@pytest.mark.parametrize(
    ("lane", "lines"),
    [
        ("TAPS", ["POST /t/1/3/do/dice.roll", "POST /api/v1/actions/dice.roll"]),
        ("PAGES", ["GET /t/1/3/", "GET /t/1/3/pictures/2", "GET /t/1/1/export?progress", "GET /tables/import"]),
        ("PICTURES", ["POST /t/1/3/pictures", "POST /api/v1/pictures"]),
        ("IMPORTS", ["POST /tables/import", "POST /t/1/1/scenes", "POST /admin/catalog/gear/file/import"]),
        ("DOWNLOADS", ["GET /t/1/3/chronicle.html", "GET /c/abc/chronicle.bbcode", "GET /t/1/1/as/3/log.csv"]),
        ("DOWNLOADS", ["GET /api/v1/story", "HEAD /t/1/1/export", "GET /admin/catalog/gear/file/export.xlsx"]),
    ],
)
def test_each_request_has_its_lane(lane, lines):
    assert {lanes.lane_for(request_for(line)) for line in lines} == {getattr(lanes, lane)}


def test_a_long_text_keeps_out_of_the_way_of_rolls():
    assert lanes.lane_for(request_for("POST /t/1/3/do/story.post", 50_000)) is lanes.LONG_TEXTS


def test_tables_take_turns_and_a_full_queue_refuses_at_once():
    lane, may_go_on, order = lanes.Lane("test", 1, most_waiting=3), threading.Event(), []

    def job(request):
        may_go_on.wait(10)
        order.append(request.path[3])

    async def crowd():
        waiting = [asyncio.ensure_future(lane.run(job, request_for(f"GET /t/{table}/1/export"))) for table in "1112"]
        await asyncio.sleep(0)
        with pytest.raises(TooOften):
            await lane.run(job, request_for("GET /t/1/1/export"))
        may_go_on.set()
        await asyncio.gather(*waiting)

    asyncio.run(crowd())
    assert (order, lane.turns) == (list("1211"), {})
