"""A turn reaches a player whose page is closed."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, fits, live
from tests.outside import BOT_TOKEN, MailServer, PushService, Telegram, link_in
from tests.running import Server, wait_for

# A browser's own push service is outside, so the stand-in's subscription takes its place.
SUBSCRIPTION = """
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => ({
        toJSON: () => applicationServerKey.length === 65 && %s,
    });
"""
# A headless browser has no screen to show a notice on, and nothing can tap one.
WATCH_THE_WORKER = """() => {
    self.shown = new Promise((show) => (registration.showNotification = async (title, more) => show({title, ...more})));
    self.opened = new Promise((open) => (clients.openWindow = async (address) => open(String(address))));
}"""
TAP = """async () => {
    const notification = { ...(await shown), close() {} };
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
    return [notification.body, await opened];
}"""
RENEW = """(fresh) => new Promise((waitUntil) => {
    const newSubscription = { toJSON: () => fresh };
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { newSubscription, waitUntil }));
})"""


@pytest.fixture
def outside(tmp_path):
    with Telegram() as telegram, PushService() as push, MailServer() as mail:
        environment = {"SHIRMA_TELEGRAM_TOKEN": BOT_TOKEN, "SHIRMA_TELEGRAM_API": telegram.url}
        environment |= {"SHIRMA_PUSH_HOSTS": push.host, "EMAIL_URL": mail.url}
        # 127.0.0.1 counts as https, so it has service workers.
        with Server(tmp_path, host_name="127.0.0.1", **environment) as server:
            yield server, telegram, push, mail


def open_notices(page):
    button(page, "Menu").click()
    page.get_by_role("link", name="Notices").click()
    return page


def is_at_the_turn(page):
    expect(live(page).locator("#tab-game").get_by_text("The ramp drops.")).to_be_in_viewport()


def test_a_turn_reaches_a_closed_page_by_each_channel_and_one_tap_leads_to_it(screens, outside):
    server, telegram, push, mail = outside
    table = server.new_table()
    seat = table.add_player("Ann")
    subscription = json.dumps({"endpoint": push.endpoint, "keys": push.keys})
    ann = open_notices(screens.phone(seat.link, listen=lambda page: page.add_init_script(SUBSCRIPTION % subscription)))
    button(ann, "Turn notices on here").click()
    expect(ann.locator("[data-channel=push]")).to_be_visible()
    telegram.open_link(7, ann.get_by_role("link", name="Link Telegram").get_attribute("href"))
    ann.get_by_label("Your address").fill("ann@example.org")
    button(ann, "Link email").click()
    wait_for(lambda: mail.letters and telegram.read(7))
    button(screens.phone(link_in(mail.letters.pop().get_content())), "Confirm").click()
    ann.reload()
    expect(ann.locator(".subscription")).to_have_count(3)
    fits(ann)
    ann.goto(f"{server.url}/healthz")

    gm = screens.desk(table.link)
    button(gm, "New turn").click()
    gm.get_by_role("textbox", name="Situation").fill("The ramp drops.")
    button(gm, "Open the turn").click()
    (message,) = wait_for(lambda: push.notices and mail.letters and telegram.read(7))

    (worker,) = ann.context.service_workers
    worker.evaluate(WATCH_THE_WORKER)
    tools = ann.context.new_cdp_session(ann)
    tools.send("ServiceWorker.enable")
    pushed = {"origin": server.url, "registrationId": "0", "data": json.dumps(push.notices[0])}
    tools.send("ServiceWorker.deliverPushMessage", pushed)
    body, opened = worker.evaluate(TAP)
    worker.evaluate(RENEW, {"endpoint": f"{push.url}/push/renewed", "keys": push.keys})
    assert server.shell("print(Subscription.objects.get(channel='push').address)").endswith("/renewed")

    for text in (body, message, mail.letters[0].get_content()):
        assert "The ramp drops." in text
    for address in (opened, link_in(mail.letters[0].get_content())):
        ann.goto(address)
        is_at_the_turn(ann)
    in_the_messenger = screens.phone(link_in(message))
    button(in_the_messenger, "Continue as Ann").click()
    is_at_the_turn(in_the_messenger)


def test_over_plain_http_the_page_says_why_there_is_no_push_and_my_link_still_works(screens, site):
    ann = screens.phone(site.new_table().add_player("Ann").link)
    button(ann, "Menu").click()
    button(ann, "My link").click()
    expect(ann.locator(".qr")).to_be_in_viewport()
    expect(screens.phone(ann.locator("#link-text").input_value()).locator("#play")).to_contain_text("High stake")
    ann.reload()
    expect(open_notices(live(ann)).get_by_text("this page came over plain http")).to_be_visible()
    expect(button(ann, "Turn notices on here")).to_be_hidden()
