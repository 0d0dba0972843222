"""Tells the operator where to connect."""

from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

# Docker and Podman each leave a file in their containers.
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def banner(host: str, port: int) -> str:
    """Scripts read the address from the first line."""
    bound = ip_address(host)
    here = "127.0.0.1" if bound.is_unspecified else f"[{host}]" if bound.version == 6 else host
    lines = [
        f"Blackbeard is ready: play at http://{here}:{port}",
        f"Clients connect to ws://{here}:{port}/ws",
    ]
    if bound.is_loopback:
        lines.append("Only this machine can reach it. To let friends in, add --host 0.0.0.0")
    elif bound.is_unspecified and any(mark.exists() for mark in CONTAINER_MARKS):
        lines.append(
            f"This is a container: open the port that it publishes, as by -p {port}:{port}"
        )
    elif bound.is_unspecified:
        lines += [f"Friends on your network open http://{ip}:{port}" for ip in _own_addresses()]
    return "\n".join(lines)


def _own_addresses() -> list[IPv4Address]:
    found = (IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4)
    return [address for address in found if not (address.is_loopback or address.is_link_local)]
