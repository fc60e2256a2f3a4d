"""What a player feels on a slow phone: the first load, and a tap."""

import asyncio
import threading
from contextlib import suppress
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.browsers import AWAIT_PAINT, NOTE_TAPS, NOW
from tests.browser.conftest import FLAGS, HOST, Screens, find_chromium
from tests.browser.steps import stake
from tests.running import Server, free_port

SLOWER, ROUND_TRIP = 4, 0.15
LOADS, TAPS = 5, 20
NOTE_LIVE = """new MutationObserver(() => {
    if (document.getElementById("live")?.dataset.state === "live") window.liveAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""
NOTE_TAKEN = f"""() => addEventListener("click", () =>
    requestAnimationFrame(() => setTimeout(() => (window.taken = {NOW}))))"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


async def _pass_on_late(reader, writer):
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while data := await reader.read(2**16):
            loop.call_later(ROUND_TRIP / 2, lambda data=data: writer.is_closing() or writer.write(data))
    loop.call_later(ROUND_TRIP / 2, writer.close)


async def _distant(port, server_port):
    """A relay that holds every byte back, so that requests and the socket's frames are late alike."""

    async def relay(reader, writer):
        await asyncio.sleep(ROUND_TRIP)  # a new connection's handshake
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server_port)
        await asyncio.gather(_pass_on_late(reader, to_server), _pass_on_late(from_server, writer))

    await (await asyncio.start_server(relay, "127.0.0.1", port)).serve_forever()


def _slow_down(page):
    page.add_init_script(NOTE_LIVE)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})


def run(folder):
    port = free_port()
    with Server(folder, SHIRMA_URL=f"http://{HOST}:{port}") as server, sync_playwright() as playwright:
        threading.Thread(target=asyncio.run, args=[_distant(port, server.port)], daemon=True).start()
        screens = Screens(playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS))
        link, loads = f"http://{HOST}:{port}/s/{server.new_table().add_player('Ann', combat=2).token}", []
        for _load in range(LOADS):
            page = screens.phone(link, listen=_slow_down)
            first = page.evaluate(FIRST_PAINT), page.evaluate("liveAt")
            page.reload()
            page.locator("#live[data-state=live]").wait_for(state="attached")
            loads.append((*first, page.evaluate(FIRST_PAINT), page.evaluate("liveAt")))
            page.context.close()
        page, taps = screens.phone(link, listen=_slow_down), []
        page.evaluate(NOTE_TAPS)
        page.evaluate(NOTE_TAKEN)
        for _tap in range(TAPS):
            low = stake(page, "Low stake")
            page.evaluate(AWAIT_PAINT)
            low.click()
            painted, tapped, taken = (page.evaluate(f"window.{name}") for name in ("painted", "tapped", "taken"))
            taps.append((taken - tapped, painted - tapped))
            page.wait_for_timeout(1200)
    figures = [median(column) for rows in (loads, taps) for column in zip(*rows, strict=True)]
    yield "A slow phone's first load: painted in {:.0f} ms, live in {:.0f}".format(*figures[:2])
    yield "Its next load: painted in {:.0f} ms, live in {:.0f}".format(*figures[2:4])
    yield "A tap there: shown as taken in {:.0f} ms; its card is painted in {:.0f}".format(*figures[4:])
