"""Where a server is, from whichever of its URLs a user has, and the way there."""

import re
import ssl
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from blackbeard_client.errors import ConnectionFailed

_HTTP_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LINK = re.compile(
    r"(https?://[^\s/?#]+[^\s?#]*?)(?:/t/|/?(?:\?[^\s#]*)?#(?:\S*&)?table=)"
    r"(\w{5}-\w{5}|[a-z0-9]+)",
    re.I,
)


@dataclass(frozen=True)
class Address:
    http: str
    """With no trailing slash."""
    loopback: bool
    """If so, a proxy that the environment names cannot reach it."""

    @classmethod
    def parse(cls, url: str) -> "Address":
        url = url.strip()
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            valid = parts.scheme in _HTTP_SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise ConnectionFailed(f"{url!r} is not a server's address, such as https://host:port.")
        prefix = parts.path.rstrip("/").removesuffix("/ws")
        return cls(
            http=f"{_HTTP_SCHEMES[parts.scheme]}://{parts.netloc}{prefix}",
            loopback=parts.hostname in _LOOPBACK,
        )

    @property
    def websocket(self) -> str:
        return f"ws{self.http.removeprefix('http')}/ws"

    @property
    def websocket_proxy(self) -> str | None:
        """The environment's proxy. `websockets` alone would pass over ALL_PROXY, unlike httpx."""
        uri = parse_uri(self.websocket)
        if self.loopback or proxy_bypass(f"{uri.host}:{uri.port}"):
            return None
        return get_proxy(uri) or getproxies().get("all")


@cache
def trust() -> ssl.SSLContext:
    """For the socket and HTTP alike: httpx's authorities, and the system's."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def read_link(text: str) -> tuple[str, str] | None:
    """The server and the table in a link to one, even in the middle of a message."""
    found = _LINK.search(text)
    return (found[1], plain_id(found[2])) if found else None


def table_in(text: str) -> str:
    """What to send as `table`, given an id or a link."""
    return link[1] if (link := read_link(text)) else text


def plain_id(table_id: str) -> str:
    """A table's id as the server spells it, from one that was typed or pasted."""
    return re.sub("[^A-Z0-9]", "", table_id.upper())
