"""Where the pages are served: one address of this machine, and perhaps a tunnel's own."""

import re
from ipaddress import IPv4Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from aftermath.engine.refusal import Refusal

DEFAULT_PORT = 8642
_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# An adapter that no phone reaches: a container's, a virtual machine's, a VPN's or the loopback, on any system.
_VIRTUAL = re.compile(
    r"^(lo\d*$|lo:|br-|bridge|veth|vir|vnic|tun|tap|utun|wg|ppp|ipsec|zt|feth|lx[cd]|cni|podman)"
    r"|docker|virtual|vbox|vmnet|vmware|parallels|hyper-v|wsl|loopback"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|nordlynx|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)


class Address(NamedTuple):
    host: str
    port: int
    # What the players type, if they come through a tunnel: `https://table.example.org`.
    url: str = ""

    @property
    def own_origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}" if self.port == 80 else f"http://{host}:{self.port}"

    @property
    def base(self) -> str:
        return self.url or self.own_origin

    @property
    def origins(self) -> set[str]:
        """All that a browser may call it."""
        local = [self._replace(host="localhost").own_origin] if ip_address(self.host).is_loopback else []
        return {self.own_origin, self.base, *local}


def choose(host: str = "", port: int | None = None, url: str = "") -> Address:
    if port is not None and not 0 <= port <= 65_535:
        raise Refusal(f"There is no port {port}. Choose one from 1024 to 65535, or 0 for any that is free.")
    url = _read_url(url)
    return Address(_read_host(host) if host else _likeliest(), DEFAULT_PORT if port is None else port, url)


def _read_host(text: str) -> str:
    try:
        address = ip_address("127.0.0.1" if text.casefold() == "localhost" else text.strip("[]"))
    except ValueError:
        raise Refusal(f"{text[:60]} is not an address. Give one of this machine's, such as 192.168.1.20.") from None
    if address.is_unspecified or address.is_multicast:
        raise Refusal(f"{address} would serve on every network that this machine is on. Give one address, or none.")
    return str(address)


def _read_url(text: str) -> str:
    if not text:
        return ""
    try:
        parts = urlsplit(text.casefold())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    bare = parts.path in ("", "/") and not (parts.query or parts.username) and text.isascii()
    if not (parts.scheme in ("http", "https") and parts.hostname and bare):
        raise Refusal(f"{text[:60]} won't do. Give the tunnel's address with no path, as in https://table.example.org.")
    usual = port == (443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{parts.netloc.removesuffix(f':{port}') if usual else parts.netloc}"


def on_the_local_network() -> dict[str, str]:
    """Each private IPv4 address with its adapter's name, the likeliest first. Finding them sends nothing."""
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        name, is_virtual = adapter.nice_name, bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            found += [(is_virtual, rank, address, name) for rank, home in enumerate(_HOME_NETWORKS) if address in home]
    return {str(address): name for *_, address, name in sorted(found)}


def _likeliest() -> str:
    for host in on_the_local_network():
        return host
    raise Refusal(
        "This machine is on no local network. Join the table's Wi-Fi or a phone's hotspot, "
        "or give an address yourself: 127.0.0.1 serves this machine alone."
    )
