import http.client
import socket
import ssl
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import button, join, live, newest, sign_up
from tests.running import Server
from tests.services import Caddy

OWN_CERTIFICATE = {"ignore_https_errors": True}


def sign_in(caddy, address, password, origin=None):
    """From an address of loopback's own, and claiming in a header to be from another."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection = http.client.HTTPConnection(HOST, caddy.port)
    plain = socket.create_connection(("127.0.0.1", caddy.port), source_address=(address, 0))
    with context.wrap_socket(plain, server_hostname=HOST) as connection.sock:
        form = urlencode({"username": "gm", "password": password, "csrfmiddlewaretoken": "c" * 32})
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={'c' * 32}"}
        headers |= {"Origin": origin or caddy.url, "X-Forwarded-For": "127.0.0.3"}
        connection.request("POST", "/login", form, headers)
        return connection.getresponse().status


def test_an_evening_over_https(screens, tmp_path):
    caddy = Caddy(HOST)
    server = Server(tmp_path, SHIRMA_URL=caddy.url)
    server.public_url = caddy.url
    with server, caddy.before(server):
        gm = sign_up(screens.desk(server.invite_gm(), **OWN_CERTIFICATE), "gm")
        gm.get_by_label("Table name").fill("Red Beach")
        button(gm, "Open the table").click()
        button(live(gm), "Invite players").click()
        link = gm.locator("#link-text").input_value()
        assert link.startswith(f"{caddy.url}/j/")
        expect(gm.locator("#link")).not_to_contain_text("Remote players")

        ann = join(screens.phone(link, **OWN_CERTIFICATE), "Ann")
        button(ann, "High stake").click()
        expect(newest(gm)).to_contain_text("High stake")
        expect(gm.locator("#squad .dot.online")).to_have_count(1)
        cookies = [*gm.context.cookies(), *ann.context.cookies()]
        assert {(cookie["secure"], cookie["sameSite"]) for cookie in cookies} == {(True, "Lax")}

        assert sign_in(caddy, "127.0.0.2", "a-long-way-to-betio", "https://elsewhere.test") == 403
        assert [sign_in(caddy, "127.0.0.2", "wrong") for _ in range(5)] == [200] * 4 + [429]
        assert sign_in(caddy, "127.0.0.3", "a-long-way-to-betio") == 302
