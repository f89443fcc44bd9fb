"""Telling phones on the same network where the server is."""

import socket
import sys
from contextlib import suppress

import segno


def own_address() -> str | None:
    """Return the address that this machine uses to reach its network."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # a datagram socket only picks a route here, and sends nothing
        address: str = probe.getsockname()[0]
        return address
    return None


def print_invitation(url: str) -> None:
    print(f"On this network, open {url} or scan:")
    segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
    sys.stdout.flush()
