"""What people do on the pages."""

import json
import re

from playwright.sync_api import expect


def button(scope, name, exact=False):
    return scope.get_by_role("button", name=name, exact=exact).filter(visible=True).first


def tab(page, name):
    page.locator(f".tabs [data-tab={name}]").click()


def view(page, name):
    """One of the Story tab's. On a wide screen that tab is a column, and always on show."""
    if page.locator(".tabs").is_visible():
        tab(page, "story")
    page.locator(f"[data-view-button={name}]").click()


def live(page):
    """After a link or a form has led to a table's page: until its scripts have run, a tap does nothing."""
    expect(page.locator("#live")).to_have_attribute("data-state", "live")
    return page


def pause(page):
    """The page's own clock moves on, so that the next tap is not the second half of a double one."""
    page.clock.fast_forward(600)


def stake(page, name, attribute="Combat"):
    """The result is a stake's button in Tarawa's dialog, which the attribute's own button opens."""
    if not page.locator("#action-dialog").is_visible():
        button(page.locator(".rolls"), attribute).click()
    return button(page.locator("#action-dialog"), name)


def raise_by(page, name, steps=1):
    """A number on the sheet shows its buttons once it has been tapped."""
    page.locator("#sheet").get_by_role("textbox", name=name, exact=True).click()
    for _step in range(steps):
        button(page, f"{name} +1").click()


def account_menu(page):
    page.locator(".account > summary").click()


def join(page, name):
    page.get_by_role("textbox").fill(name)
    button(page, "Take a seat").click()
    return live(page)


def newest(page):
    return page.locator("#log > .card").first


def reading(pattern):
    """A pattern for words as they are read. In the page's source, a line may break wherever there is a space."""
    return re.compile(pattern.replace(" ", r"\s+"), re.DOTALL)


def seqs(page):
    return page.locator("#log > .card").evaluate_all("cards => cards.map(card => Number(card.dataset.seq))")


def caught_up(page, gm):
    expect(page.locator("body")).to_have_attribute("data-seq", str(gm.state()["table"]["seq"]))


def counter(scope, name):
    return scope.locator(f"[data-counter={name}] b").filter(visible=True).first


def confirm(page):
    page.locator("#confirm-yes").click()


def real_dice(page, menu="Menu"):
    button(page, menu).click()
    page.locator("#menu [data-real-dice]").check()
    page.keyboard.press("Escape")


def type_faces(page, faces):
    page.locator("#faces-typed").fill(faces)
    page.keyboard.press("Enter")


def fits(page):
    """Nothing scrolls sideways, and every target is big enough for a thumb."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if page.locator(".tab.current").count():  # the tab scrolls, and the bar of tabs stays
        assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    small = page.evaluate(
        """() => [...document.querySelectorAll('button, select, summary, input:not([type=checkbox], [type=radio])')]
            .filter(one => one.checkVisibility())
            .filter(one => { const box = one.getBoundingClientRect(); return Math.min(box.width, box.height) < 43.5 })
            .map(one => one.outerHTML.slice(0, 120))"""
    )
    assert small == []
    zoomed_in_on = page.evaluate(
        """() => [...document.querySelectorAll('select, textarea, input:not([type=checkbox], [type=radio])')]
            .filter(one => one.type !== 'hidden' && parseFloat(getComputedStyle(one).fontSize) < 16)
            .map(one => one.outerHTML.slice(0, 120))"""
    )
    assert zoomed_in_on == [], zoomed_in_on
    assert page.evaluate("[...document.querySelectorAll('.tab, dialog')].every(e => e.scrollWidth <= e.clientWidth)")


class Wiretap:
    """Every byte that a page receives."""

    def __init__(self):
        self.frames, self.responses = [], []

    def __call__(self, page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        page.on("requestfinished", self.keep)

    def keep(self, request):
        response = request.response()
        if not 300 <= response.status < 400 and "/j/" not in request.url and "/static/" not in request.url:
            self.responses.append(response.text())

    @property
    def text(self):
        return "".join(self.frames + self.responses)


class Wire:
    """Stands between a page and its socket. While it is cut, the page's taps or their answers go no further."""

    def __init__(self):
        self.taps, self.loses_taps, self.loses_answers = [], False, False

    def __call__(self, page):
        page.route_web_socket("**/ws/**", self.connect)

    def connect(self, socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: self.send(server, frame))
        server.on_message(lambda frame: self.loses_answers or socket.send(frame))

    def send(self, server, frame):
        if frame.startswith("{"):
            self.taps.append(json.loads(frame))
        if not self.loses_taps:
            server.send(frame)


class Taps:
    """Counts the taps that a job takes, and holds it to a budget."""

    def __init__(self, page, budget):
        self.page, self.budget = page, budget

    def __enter__(self):
        # Counted in the tab's storage, since a tap may lead to another page.
        self.page.evaluate("() => { sessionStorage.taps = 0; window.onpointerdown = () => sessionStorage.taps++; }")

    def __exit__(self, *problem):
        if not any(problem):
            self.page.wait_for_load_state()
            assert 0 < int(self.page.evaluate("sessionStorage.taps")) <= self.budget


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill("a-long-way-to-betio")
    page.locator("form.box button").click()
    return page
