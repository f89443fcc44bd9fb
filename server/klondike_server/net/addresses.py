"""Whom a connection counts against."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit


def _parse(text: str) -> IPv4Address | IPv6Address:
    """Proxies also write ``192.0.2.1:5000``, ``[2001:db8::1]`` and ``[2001:db8::1]:5000``."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = urlsplit(f"//{text}").hostname or ""
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_proxy(peer: str, proxies: Sequence[IPv4Network | IPv6Network]) -> bool:
    return any(_parse(peer) in network for network in proxies)


def client_address(peer: str, forwarded_for: str, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Follow X-Forwarded-For back only as far as trusted proxies wrote it. An IPv6 home is a whole /64."""
    address = _parse(peer)
    with suppress(ValueError):
        for hop in reversed(forwarded_for.split(",")):
            if not is_proxy(str(address), proxies):
                break
            address = _parse(hop)
    return str(
        ip_network((int(address) >> 64 << 64, 64)) if address.version == 6 and int(address) >> 64 else address
    )
