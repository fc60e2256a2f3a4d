"""This machine's addresses are listed with the likeliest for phones first. No connection is opened."""

from __future__ import annotations

import re
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

import ifaddr

# Linux and macOS give a device a short name. Windows gives it a description, and each of its addresses a name.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge1\d\d|veth|virbr|vbox|vmnet|vmenet|vnic|lx[cd]br|podman|cni|tun|tap|utun|wg|zt|feth|ppp)"
    r"|virtualbox|vmware|hyper-v|vethernet|parallels|virtual adapter|loopback|bluetooth"
    r"|vpn|wintun|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)
_HOME_NETWORKS = [ip_network(one) for one in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]  # the usual one first


class Address(NamedTuple):
    ip: str
    adapter: str


def network_addresses() -> list[Address]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        for one in adapter.ips:
            address = IPv4Address(one.ip) if isinstance(one.ip, str) else None
            if address and not (address.is_loopback or address.is_link_local or address.is_unspecified):
                is_virtual = any(_VIRTUAL.search(name) for name in (adapter.nice_name, one.nice_name))
                ranked.append((is_virtual, *_rank(address), Address(str(address), one.nice_name)))
    return [found for *_rank_of_it, found in sorted(ranked)]


def _rank(address: IPv4Address) -> tuple[bool, bool, int]:
    usualness = next((place for place, network in enumerate(_HOME_NETWORKS) if address in network), None)
    # At home the router has the address that ends in 1. A laptop with one has made that network itself.
    return usualness is None, address.packed[-1] == 1, usualness or 0
