"""What the server's calls to other services share."""

from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx

from blackbeard_server.support.addresses import is_loopback

LONGEST_PAUSE_MS = 3_600_000

tls_context = cache(httpx.create_ssl_context)


def proxy_for(address: str) -> str | None:
    """The HTTP proxy that the environment names for that address."""
    url, proxies = httpx.URL(address), getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_loopback(url.host) or proxy_bypass(url.host):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    return proxy if proxy.startswith(("http://", "https://")) else None


def retry_after_ms(header: str, now: int, otherwise: int) -> int:
    """`Retry-After` is a number of seconds or a date."""
    asked: float = otherwise
    with suppress(ValueError, OverflowError):
        if header.strip().isdigit():
            asked = float(header) * 1000
        else:
            asked = parsedate_to_datetime(header).timestamp() * 1000 - now
    return int(min(max(asked, 0), LONGEST_PAUSE_MS))
