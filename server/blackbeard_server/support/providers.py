"""The sign-in providers that an operator lists, and other addresses that the server calls."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError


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


class Provider(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: str = Field(pattern="^[a-z0-9_-]{1,32}$")
    issuer: Annotated[str, AfterValidator(secure_url)]
    client_ids: list[Annotated[str, Field(min_length=1)]]
    web_client_id: str | None = None

    @property
    def audiences(self) -> list[str]:
        return [*self.client_ids, *filter(None, [self.web_client_id])]


def read_providers(given: object) -> tuple[Provider, ...]:
    adapter = TypeAdapter(tuple[Provider, ...])
    try:
        is_text = isinstance(given, str)
        providers = adapter.validate_json(str(given)) if is_text else adapter.validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(
            f"provider {p + 1}: " if type(p) is int else f"`{p}`: " for p in fault["loc"][:2]
        )
        raise ValueError(place + fault["msg"].removeprefix("Value error, ")) from None
    if len({provider.name for provider in providers}) < len(providers):
        raise ValueError("two providers have the same name")
    if not all(provider.audiences for provider in providers):
        raise ValueError("each provider needs a client id")
    return providers
