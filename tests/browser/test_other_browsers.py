"""WebKit, which every iPhone's browser is, and Firefox. Selenium drives the builds that Debian has."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.drawings import drawing
from tests.running import Server
from tests.services import program

IN_PASSING = (exceptions.NoSuchElementException, exceptions.StaleElementReferenceException)
NOWHERE = {"type": 1, "http": "127.0.0.1", "http_port": 9, "ssl": "127.0.0.1", "ssl_port": 9}  # loopback goes direct
SIDEWAYS = """document.getAnimations().forEach(one => one.finish());
return [document.documentElement, ...document.querySelectorAll('.tab, .scroll, #feed')]
    .filter(one => one.scrollWidth > one.clientWidth && getComputedStyle(one).overflowX !== 'hidden')
    .map(one => one.id || one.className || one.tagName)"""


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    driver = program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            display = f":{int(screen.stdout.readline())}"
            environment = os.environ | {"DISPLAY": display, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as browser:
                yield browser
        finally:
            screen.terminate()


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    for name, value in NOWHERE.items():
        options.set_preference(f"network.proxy.{name}", value)
    service = webdriver.FirefoxService(program("geckodriver"), env=os.environ | {"HOME": str(folder)})
    with webdriver.Firefox(options, service) as browser:
        yield browser


class Phone:
    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(360, 740)  # each goes as narrow as it will

    def until(self, condition):
        return WebDriverWait(self.browser, 30, 0.1, IN_PASSING).until(lambda _browser: condition())

    def find(self, selector, text=""):
        def shown():
            found = self.browser.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if one.is_displayed() and text in one.get_property("textContent")), None)

        return self.until(shown)

    def is_live(self, state="live"):
        self.until(lambda: self.browser.find_element(By.ID, "live").get_attribute("data-state") == state)


@pytest.mark.parametrize("start", [webkit, pytest.param(firefox, marks=pytest.mark.firefox)])
def test_joining_a_roll_a_post_with_a_picture_and_a_reconnect(start, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    (tmp_path / "map.png").write_bytes(drawing(size=(900, 600)))
    with Server(tmp_path) as server, start(tmp_path) as browser:
        gm, phone = server.new_table(), Phone(browser)
        browser.get(gm.join_url)
        phone.find("[name=name]").send_keys("Ann", Keys.ENTER)
        phone.is_live()
        assert not browser.find_element(By.CLASS_NAME, "old-browser").is_displayed()

        phone.find(".rolls button", "Combat").click()
        phone.find("#play button", "High stake").click()
        phone.find("#feed .card", "High stake")
        assert gm.log()[-1]["action"] == "tarawa.roll"
        assert browser.execute_script(SIDEWAYS) == []

        browser.execute_script("delete HTMLFormElement.prototype.requestSubmit")  # as on iOS 15
        phone.find(".tabs [data-tab=story]").click()
        phone.find("[data-view-button=story]").click()
        phone.find("#write").click()
        phone.find("#new-post-text").send_keys("The **seawall** at dawn.")
        browser.execute_script("document.getElementById('picture-file').click = () => {}")  # no driver has its dialog
        phone.find("#writing [data-mark=picture]").click()
        browser.find_element(By.ID, "picture-file").send_keys(str(tmp_path / "map.png"))
        phone.until(lambda: "picture:1" in phone.find("#new-post-text").get_property("value"))
        phone.find("#writing button.primary").click()
        phone.find("#book .post strong", "seawall")
        phone.until(lambda: phone.find("#book .post img").get_property("naturalWidth"))
        assert browser.execute_script(SIDEWAYS) == []

        phone.find(".tabs [data-tab=play]").click()
        server.stop(kill=True)
        phone.is_live("offline")
        server.start()
        gm.do("dice.roll", formula="2d6", comment="while you were away")
        phone.find("#feed .card", "while you were away")
        phone.is_live()
