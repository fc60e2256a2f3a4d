"""A full disk, links, and the addresses that phones are given."""

import errno
import os

import ifaddr
import pytest
from django.db import connection

from campaign.core import addresses
from campaign.core.failures import DiskFull, refusal_for
from campaign.core.hosts import network_address, remember_url
from campaign.models import Seat, new_token
from tests import dom

WINDOWS = [
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "192.168.10.7"),
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.16.1"),
    ("Famatech Radmin VPN Ethernet Adapter", "Radmin VPN", "26.1.2.3"),
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "Беспроводная сеть", "10.0.0.23"),
]
HYPER_V_BRIDGED = [
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)", "192.168.0.1"),
    ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (External)", "192.168.1.40"),
]
MAC = [("bridge100", "bridge100", "192.168.64.1"), ("utun4", "utun4", "100.70.1.2"), ("en0", "en0", "172.20.10.4")]
LINUX = [("lo", "lo", "127.0.0.1"), ("docker0", "docker0", "172.17.0.1"), ("wlp2s0", "wlp2s0", "192.168.1.9")]
UNNAMED = [("eth1", "eth1", "192.168.0.1"), ("eth2", "eth2", "169.254.3.4"), ("eth0", "eth0", "192.168.88.12")]


def plug_in(monkeypatch, adapters):
    made = [ifaddr.Adapter(described, described, [ifaddr.IP(ip, 24, name)]) for described, name, ip in adapters]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: made)


@pytest.fixture
def data(settings, tmp_path):
    settings.SHIRMA_DATA = tmp_path
    return tmp_path


@pytest.mark.parametrize("adapters", [WINDOWS, HYPER_V_BRIDGED, MAC, LINUX, UNNAMED])
def test_the_home_network_comes_before_virtual_ones(monkeypatch, adapters):
    plug_in(monkeypatch, adapters)
    assert network_address() == adapters[-1][2]


def test_the_gm_picks_another_address_and_every_link_follows(monkeypatch, data, gm, ann):
    def link(path):
        return dom.select(gm.page(path), "#link-text")[0].get("value")

    plug_in(monkeypatch, WINDOWS)
    remember_url("http://0.0.0.0:8123")
    assert link("invite").startswith("http://10.0.0.23:8123/j/")
    assert len(dom.select(gm.page("invite"), "[name=address] option")) == len(WINDOWS)
    assert link("invite?address=http://elsewhere.test").startswith("http://10.0.0.23:8123/j/")
    assert link("invite?address=http://26.1.2.3:8123").startswith("http://26.1.2.3:8123/j/")
    assert link(f"link/{ann.seat.number}").startswith("http://26.1.2.3:8123/s/")

    plug_in(monkeypatch, LINUX)  # the laptop has moved to another flat
    assert link("invite").startswith("http://192.168.1.9:8123/j/")
    remember_url("http://127.0.0.1:8123")
    assert not dom.select(gm.page("invite"), "[name=address]")


def test_new_links_are_letters_and_digits_and_old_ones_still_open(ann, stranger):
    assert all(new_token().isalnum() for _try in range(300))
    Seat.objects.filter(pk=ann.seat.pk).update(token="a--b_cdefghijklmnopqrst_")
    assert stranger.get("/s/a--b_cdefghijklmnopqrst_").status_code == 302


@pytest.mark.skipif("SHIRMA_TEST_POSTGRES" in os.environ, reason="it fills an SQLite file")
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(ann):
    ann.client.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")  # no more than it has
        try:
            answers = [
                ann.client.post(f"{ann.base}do/story.post", {"text": "x" * 50_000}, HTTP_ACCEPT="application/json")
                for _try in range(20)
            ]
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")
    assert (answers[-1].status_code, answers[-1].json()["error"]["code"]) == (503, "disk_full")
    assert ann.do("dice.roll", formula="d6")["seq"] == 2 + sum(answer.status_code == 200 for answer in answers)


def test_a_file_that_finds_no_room_is_a_full_disk_too():
    assert isinstance(refusal_for(OSError(errno.ENOSPC, "No space left on device")), DiskFull)
    assert refusal_for(OSError(errno.EACCES, "Permission denied")) is None
