"""Reads a setting's value as people really give it, or says what is wrong with it."""

import re
from pathlib import Path
from typing import Any, Literal, get_origin
from urllib.parse import urlsplit

from pydantic import SecretStr

SQLITE = "sqlite:///"
_DEFAULT_PORTS = {"http": 80, "https": 443}


def tidy(text: str, annotation: Any) -> str | list[str]:
    """Drops what files and shells leave around a value: white space, and a pair of quotes."""
    text = text.strip().removeprefix("\ufeff")
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()
    if get_origin(annotation) is list:
        # The brackets of a JSON list, but not those of [::1]:8000.
        listed = re.fullmatch(r"\[(.*)\]", text, re.DOTALL)
        return re.findall(r"""[^\s,;"']+""", listed[1] if listed else text)
    return text.lower() if get_origin(annotation) is Literal else text


def site(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.query or parts.fragment:
        raise ValueError("must be like https://cards.example.com")
    return url.rstrip("/")


def archive_url(url: str) -> str:
    scheme, _, rest = url.partition("://")
    if url.lower() == "none":
        return "none"
    if scheme.lower() in ("postgresql", "postgres", "postgresql+asyncpg") and rest:
        try:
            urlsplit(url)
        except ValueError:
            raise ValueError("write a [ or ] in its password as %5B or %5D") from None
        return f"postgresql://{rest}"
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        return f"{SQLITE}{Path(rest[1:]).expanduser().absolute()}"
    raise ValueError("must be like postgresql://USER:PASSWORD@HOST/NAME, sqlite:///PATH or none")


def origins(given: list[str]) -> list[str]:
    """As browsers send them. A bare host stands for both its https and its http origin."""
    found = []
    for text in given:
        if text in ("*", "null"):
            found.append(text)
        elif "://" in text:
            found.append(_origin(text))
        else:
            found += [_origin(f"https://{text}"), _origin(f"http://{text}")]
    return found


def framing_sites(given: list[str]) -> list[str]:
    # They go into a header as they are, and a page can post messages only to an exact origin.
    found = origins(given)
    if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", origin) for origin in found):
        raise ValueError("each must be one exact origin, like https://games.example.com")
    return found


def _origin(url: str) -> str:
    if "*" in url:
        raise ValueError("a * cannot stand for part of a name, so list each site")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise ValueError("each must be like https://cards.example.com") from None
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, _DEFAULT_PORTS.get(parts.scheme)) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}"


def not_a_service_link(port: Any) -> Any:
    if isinstance(port, str) and port.startswith("tcp://"):
        raise ValueError(
            "Kubernetes set it, for a Service named blackbeard. Set it to a number yourself, "
            "or give the pod `enableServiceLinks: false`"
        )
    return port


def long_enough(secret: SecretStr) -> SecretStr:
    if len(secret) < 32:
        raise ValueError("must have 32 characters or more")
    return secret
