import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import Server

# Not localhost, which browsers trust like https: phones on a home network get plain HTTP.
HOST = "table.test"
# The headless shell comes first, since it takes half the CPU of a whole browser.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
expect.set_options(timeout=15_000)


def find_chromium(playwright):
    places = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), MAC, playwright.chromium.executable_path]
    return next((place for place in places if place and Path(place).exists()), None)


# Per module: while Playwright runs, its event loop makes Django refuse database access in this thread.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            advice = (
                "No Chromium found. Get one with `apt install chromium` or `.venv/bin/playwright install chromium`."
            )
            (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), host_name=HOST) as server:
        yield server


class Screens:
    """Opens pages, each in a browser profile of its own, and keeps what went wrong in them."""

    def __init__(self, browser):
        self.browser, self.contexts, self.problems = browser, [], []

    def open(self, url, *, language="en", listen=None, own_clock=False, **device):
        """With `own_clock`, the test can move the page's time on. Dice that tumble would only cost time to draw."""
        context = self.browser.new_context(locale=language, **{"reduced_motion": "reduce"} | device)
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        if own_clock:
            context.clock.install()
        page = context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security" in line.text and self.problems.append(f"{line.location} {line.text}"),
        )
        if listen:
            listen(page)
        page.goto(url)
        if page.locator("#live").count():
            expect(page.locator("#live")).to_have_attribute("data-state", "live")
        return page

    def phone(self, url, **options):
        return self.open(url, viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, **options)

    def desk(self, url, **options):
        return self.open(url, viewport={"width": 1280, "height": 720}, **options)


@pytest.fixture
def screens(browser):
    screens = Screens(browser)
    yield screens
    for context in screens.contexts:
        context.close()
    assert screens.problems == []


@pytest.fixture(scope="module")
def russian_demo(tmp_path_factory):
    """Each file gets tables of its own, so what it sees never depends on the order of the tests."""
    with Server(tmp_path_factory.mktemp("demo"), "--demo", host_name=HOST, LANGUAGE="ru") as server:
        yield server
