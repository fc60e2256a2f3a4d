"""From a tap on one phone to the paint on another, and what else the pages ask for meanwhile."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.conftest import FLAGS, HOST, Screens, find_chromium
from tests.browser.steps import stake
from tests.running import Server

ROLLS = 40
NOW = "performance.timeOrigin + performance.now()"
NOTE_TAPS = f"addEventListener('click', () => (window.tapped = {NOW}), true)"
# A timer set from an animation frame fires once that frame is painted.
AWAIT_PAINT = f"""() => {{ window.painted = new Promise((done) => document.addEventListener("updated",
    () => requestAnimationFrame(() => setTimeout(() => done({NOW}))), {{ once: true }})); }}"""


def run(folder):
    with Server(folder, host_name=HOST) as server, sync_playwright() as playwright:
        screens = Screens(playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS))
        table, requests, times = server.new_table(), [], []
        links = [table.add_player(name, grit=2).link for name in ("Ann", "Bob")]
        ann, bob = map(screens.phone, links)
        ann.evaluate(NOTE_TAPS)
        ann.wait_for_timeout(500)
        for page in (ann, bob):
            page.on("request", lambda request: requests.append(request))
        for _ in range(ROLLS):
            low = stake(ann, "Low stake")
            bob.evaluate(AWAIT_PAINT)
            low.click()
            times.append(bob.evaluate("window.painted") - ann.evaluate("window.tapped"))
            ann.wait_for_timeout(700)
    yield f"Tap to paint: {median(times):.0f} ms; {len(requests) / ROLLS:.1f} HTTP requests a roll, from both pages"
