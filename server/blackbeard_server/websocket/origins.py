"""Which sites' pages may open a websocket."""

from urllib.parse import urlsplit

from websockets.datastructures import Headers

from blackbeard_server.support.settings import Settings


def is_allowed(headers: Headers, settings: Settings) -> bool:
    """Only a browser must be kept from other sites' scripts. An app sends no origin, or ours."""
    allowed = settings.allowed_origins
    if not allowed or "*" in allowed:
        return True
    own = [f"//{host}" for host in headers.get_all("Host")]
    own += [settings.public_url] if settings.public_url else []
    try:
        return all(
            origin.lower() in allowed or _address(origin) in map(_address, own)
            for origin in headers.get_all("Origin")
        )
    except ValueError:
        return False


def _address(url: str) -> tuple[str | None, int | None]:
    """Without the scheme, which a proxy that ends TLS hides from us."""
    parts = urlsplit(url if "//" in url else f"//{url}")
    return parts.hostname, None if parts.port in (80, 443) else parts.port
