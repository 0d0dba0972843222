"""What an operator can set. Each setting is also a BLACKBEARD_* environment variable."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, IPvAnyNetwork, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _split(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _site(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ValueError("must be like https://cards.example.com")
    return url.rstrip("/")


def _framing_site(origin: str) -> str:
    # It goes into a header as it is, and a page can post messages only to an exact origin.
    if not re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", origin := origin.lower().rstrip("/")):
        raise ValueError("each must be one exact origin, like https://games.example.com")
    return origin


def _long_enough(secret: SecretStr) -> SecretStr:
    if len(secret) < 32:
        raise ValueError("must have 32 characters or more")
    return secret


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BLACKBEARD_", env_ignore_empty=True, hide_input_in_errors=True, frozen=True
    )

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    public_url: Annotated[str, AfterValidator(_site)] | None = None
    redis_url: str | None = None
    data_dir: Path | None = None
    workers: int = Field(default=1, ge=1)
    bot_workers: int = Field(default=1, ge=1)
    sandbox: bool = False
    compression: bool = False
    secret: Annotated[SecretStr, AfterValidator(_long_enough)] | None = None
    previous_secret: Annotated[SecretStr, AfterValidator(_long_enough)] | None = None
    retention_seconds: int = Field(default=7 * 24 * 3600, ge=1)
    drain_seconds: float = Field(default=10, gt=0)

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"
    metrics_token: SecretStr | None = None
    admin_token: Annotated[SecretStr, AfterValidator(_long_enough)] | None = None

    guests: bool = True
    blocked_names_file: FilePath | None = None
    frame_ancestors: Annotated[
        list[Annotated[str, AfterValidator(_framing_site)]], NoDecode, BeforeValidator(_split)
    ] = []

    allowed_origins: Annotated[list[str], NoDecode, BeforeValidator(_split)] = []
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_split)] = []

    hello_seconds: float = Field(default=10, gt=0)
    silence_seconds: float = Field(default=30, gt=0)
    requests_per_second: int = Field(default=20, ge=1)
    request_burst: int = Field(default=100, ge=50)
    http_requests_per_second: int = Field(default=200, ge=1)
    tables_per_player: int = Field(default=50, ge=1)
    watches_per_connection: int = Field(default=100, ge=1)
    connections_per_node: int = Field(default=20_000, ge=1)
    connections_per_address: int = Field(default=1000, ge=1)
    guests_per_address_per_minute: int = Field(default=300, ge=1)
    unread_bytes: int = Field(default=1024 * 1024, ge=64 * 1024)
