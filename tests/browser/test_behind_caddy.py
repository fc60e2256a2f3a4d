import http.client
import re
import socket
import ssl
import zipfile
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import account_menu, button, join, live, newest, sign_up, stake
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
        stake(ann, "High stake").click()
        expect(newest(gm)).to_contain_text("High stake")
        expect(gm.locator("#squad .dot.online")).to_have_count(1)
        cookies = [*gm.context.cookies(), *ann.context.cookies()]
        assert {(cookie["secure"], cookie["sameSite"]) for cookie in cookies} == {(True, "Lax")}

        assert sign_in(caddy, "127.0.0.2", "a-long-way-to-betio", "https://elsewhere.test") == 403
        assert [sign_in(caddy, "127.0.0.2", "wrong") for _ in range(5)] == [200] * 4 + [429]
        assert sign_in(caddy, "127.0.0.3", "a-long-way-to-betio") == 302


def test_a_laptop_behind_a_tunnel_and_its_hosts_page(screens, tmp_path):
    tunnel = Caddy(HOST)
    server = Server(tmp_path, SHIRMA_URL=tunnel.url, DATABASE_URL="")
    server.public_url = tunnel.url
    with server, tunnel.before(server, as_a_tunnel=True):
        gm = sign_up(screens.desk(re.search(r"https://\S+", server.output)[0], **OWN_CERTIFICATE), "gm")
        table = server.new_table()
        ann = join(screens.phone(table.join_url, **OWN_CERTIFICATE), "Ann")
        stake(ann, "High stake").click()
        expect(newest(ann)).to_contain_text("High stake")

        account_menu(gm)
        gm.get_by_role("link", name="This server").click()
        expect(gm.locator("[data-about=addresses]")).to_contain_text(tunnel.url)
        expect(gm.locator("[data-about=backup].bad")).to_contain_text("none with any data")
        with gm.expect_download() as download:
            button(gm, "Download a backup now").click()
        assert zipfile.ZipFile(download.value.path()).namelist() == ["shirma.sqlite3", "secret-key"]
        expect(gm.locator("[data-about=backup]:not(.bad)")).to_contain_text("tables: 1, log entries: 2, accounts: 1")
