"""What an operator can set. Each setting is also a BLACKBEARD_* environment variable."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    DirectoryPath,
    Field,
    FilePath,
    IPvAnyNetwork,
    SecretStr,
    ValidationInfo,
    field_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from blackbeard_server.support import client_versions
from blackbeard_server.support import push_hosts as hosts
from blackbeard_server.support import setting_values as values
from blackbeard_server.support.providers import Provider, read_providers

_Secret = Annotated[SecretStr, AfterValidator(values.long_enough)]
# Tidying one of these would void the tokens that it has signed.
_EXACT = ("secret", "previous_secret")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BLACKBEARD_",
        env_ignore_empty=True,
        enable_decoding=False,
        hide_input_in_errors=True,
        frozen=True,
    )

    host: str = "127.0.0.1"
    port: Annotated[int, BeforeValidator(values.not_a_service_link)] = Field(
        default=8000, ge=0, le=65535
    )
    public_url: Annotated[str, AfterValidator(values.site)] | None = None
    redis_url: str | None = None
    replicas: int = Field(default=0, ge=0)
    data_dir: Path | None = None
    workers: int = Field(default=1, ge=1)
    bot_workers: int = Field(default=1, ge=1)
    sandbox: bool = False
    compression: bool = False
    secret: _Secret | None = None
    previous_secret: _Secret | None = None
    retention_seconds: int = Field(default=7 * 24 * 3600, ge=1)
    archive_url: Annotated[str, AfterValidator(values.archive_url)] | None = None
    archive_days: int = Field(default=400, ge=0, le=36_500)
    drain_seconds: float = Field(default=10, gt=0)

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"
    metrics_token: SecretStr | None = None
    admin_token: _Secret | None = None

    guests: bool = True
    blocked_names_file: FilePath | None = None
    min_clients: Annotated[list[str], AfterValidator(client_versions.minimums)] = []
    sign_in: Annotated[tuple[Provider, ...], BeforeValidator(read_providers)] | None = None
    well_known_dir: DirectoryPath | None = None
    push_contact: Annotated[str, AfterValidator(hosts.contact)] | None = None
    push_hosts: Annotated[list[str], AfterValidator(hosts.listed)] = []
    fcm_credentials_file: FilePath | None = None
    frame_ancestors: Annotated[list[str], AfterValidator(values.framing_sites)] = []

    allowed_origins: Annotated[list[str], AfterValidator(values.origins)] = []
    trusted_proxies: list[IPvAnyNetwork] = []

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
    reviews_per_player_per_hour: int = Field(default=60, ge=1)
    reviews_per_address_per_hour: int = Field(default=300, ge=1)
    unread_bytes: int = Field(default=1024 * 1024, ge=64 * 1024)
    overload_lag_seconds: float = Field(default=0.1, gt=0)

    @field_validator("*", mode="before")
    @classmethod
    def _tidy(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str) or info.field_name in _EXACT:
            return value
        if info.field_name == "data_dir" and Path(value, "store").exists():
            return value  # However odd its name, it has games in it.
        if (tidied := values.tidy(value, cls.model_fields[str(info.field_name)].annotation)) == "":
            raise PydanticUseDefault
        return tidied
