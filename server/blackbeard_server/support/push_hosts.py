"""The origins that a subscription's endpoint may have. It is a stranger's URL that we post to."""

import re
from collections.abc import Sequence

from blackbeard_server.support.addresses import secure_url

BROWSERS = [
    "https://fcm.googleapis.com",
    "https://android.googleapis.com",
    "https://jmt17.google.com",
    "https://updates.push.services.mozilla.com",
    "https://*.notify.windows.com",
    "https://*.push.apple.com",
]

# So narrow that no two parsers could differ on the host.
_HOST = r"(?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}|\[::1\]"
_ENDPOINT = re.compile(rf"(https?://(?:{_HOST})(?::[0-9]{{1,5}})?)(?:/[!-~]*)?", re.I | re.A)
_LISTED = re.compile(rf"(https?://(?:\*\.)?(?:{_HOST})(?::[0-9]{{1,5}})?)/?")


def listed(given: list[str]) -> list[str]:
    """A bare host stands for its https origin, and `*.` for any names before the rest."""
    found = [_LISTED.fullmatch((t if "://" in t else f"https://{t}").lower()) for t in given]
    if not all(found):
        raise ValueError("each must be like https://push.example.com or https://*.example.com")
    return [secure_url(_plain(origin[1])) for origin in found if origin]


def origin_of(endpoint: str) -> str | None:
    found = _ENDPOINT.fullmatch(endpoint)
    return _plain(found[1].lower()) if found else None


def host_for(endpoint: str, hosts: Sequence[str]) -> str | None:
    """The one of `hosts` that allows it."""
    if origin := origin_of(endpoint):
        for host in hosts:
            scheme, star, rest = host.partition("*")
            if origin.startswith(scheme) and origin.endswith(rest) if star else origin == host:
                return host
    return None


def contact(address: str) -> str:
    if not re.fullmatch(r"mailto:[^\s@<>]+@[^\s@<>]+|https://\S+", address):
        raise ValueError("must be like mailto:you@example.com or https://example.com")
    return address


def _plain(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https") else ":80")
