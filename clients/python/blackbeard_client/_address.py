"""Where a server is, from whichever of its URLs a user has."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from blackbeard_client.errors import ConnectionFailed

_HTTP_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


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
            loopback=parts.hostname in ("localhost", "127.0.0.1", "::1"),
        )

    @property
    def websocket(self) -> str:
        return f"ws{self.http.removeprefix('http')}/ws"
