"""`make pictures`: the manual's screenshots, taken of the demo tables, the icons and the shipped drawings."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.art.portraits import PORTRAITS
from tests.art.scenery import PICTURES
from tests.browser.conftest import FLAGS, HOST, Screens, find_chromium
from tests.running import Server

ROOT = Path(__file__).parent.parent
SETTLED = {"animations": "disabled"}


def icons(browser):
    # Phones cut an icon to their own shape, so this one fills its square and keeps clear of the edges.
    drawing = re.sub(r"<rect .*?/>", "", (ROOT / "static/icon.svg").read_text())
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin:0;padding:12vw;background:#2b2925;overflow:hidden">{drawing}')
        page.screenshot(path=ROOT / f"static/icon-{size}.png")


def drawings(browser):
    for svgs, (width, height) in ((PORTRAITS, (192, 192)), (PICTURES, (1280, 480))):
        page = browser.new_page(viewport={"width": width, "height": height})
        for name, svg in svgs.items():
            page.set_content(f'<body style="margin:0;overflow:hidden">{svg}')
            Image.open(io.BytesIO(page.screenshot())).save(ROOT / f"static/ready/{name}.webp", quality=85, method=6)


def screenshots(browser, language):
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--demo", host_name=HOST, LANGUAGE=language) as server:
        screens, tables = Screens(browser), server.demo_tables()
        save = lambda page, name: page.screenshot(path=ROOT / f"docs/pictures/{name}.{language}.png", **SETTLED)  # noqa: E731
        gm, marine = tables["tarawa"]
        marine.do("tarawa.turn.answer", option="B")
        marine.do("tarawa.roll", attribute="physics", stake="high", dice=[52])
        save(screens.desk(gm.link, language=language), "dashboard")
        gm.do("tarawa.turn.cancel")
        marine.do("tarawa.roll", attribute="combat", stake="high", dice=[47])
        save(screens.phone(marine.link, language=language, color_scheme="dark"), "phone")
        gm, shooter = tables["road"]
        gm.do("table.set", screen_tracks=True)
        shooter.do("road.move", move="rock-n-roll", weapon=1, dice=[5, 3])
        save(screens.phone(shooter.link, language=language), "road")
        save(screens.desk(gm.link, language=language), "chase")
        save(screens.phone(tables["fallout"][1].link, language=language, color_scheme="dark"), "fallout")
        shooter.do("road.move", move="assess", dice=[6, 4])
        link = f"{server.public_url}/s/{gm.do('seat.add_screen')['result']['token']}"
        save(screens.desk(link, language=language, color_scheme="dark"), "screen")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        icons(chromium)
        drawings(chromium)
        for code in ("en", "ru"):
            screenshots(chromium, code)
