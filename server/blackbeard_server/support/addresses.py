"""Which address a connection really comes from, and which the server may call."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_PRIVATE = [
    ip_network(block)
    for block in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"),
        *("fc00::/7", "fe80::/10"),
    )
]


def client_address(peer: str, forwarded_for: Iterable[str], proxies: Sequence[Network]) -> Address:
    """The nearest hop that is not a trusted proxy. What lies beyond it, anyone could write."""
    address = _parse(peer)
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while hops and any(address in proxy for proxy in proxies):
        try:
            address = _parse(hops.pop())
        except ValueError:
            break
    return address


def source_of(address: Address) -> str | None:
    """What an address counts as: None for loopback, and for IPv6 the /64 that one home has."""
    if address.is_loopback:
        return None
    return str(address if address.version == 4 else IPv6Network((int(address), 64), strict=False))


def if_public(source: str | None) -> str | None:
    """None for a private one, which all may share behind a proxy that nobody has named."""
    if source is None:
        return None
    address = ip_address(source.partition("/")[0])
    return None if any(address in block for block in _PRIVATE) else source


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def secure_url(url: str) -> str:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if not host or not (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host))):
        raise ValueError("must start with https://, unless it is on loopback")
    return url


def _parse(text: str) -> Address:
    text = text.strip()
    # Some proxies add the port: 192.0.2.1:80, or [2001:db8::1]:80.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
