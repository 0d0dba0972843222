"""The sign-in providers that an operator lists."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from blackbeard_server.support.addresses import secure_url

APPLE = "https://appleid.apple.com"
GOOGLE = "https://accounts.google.com"


class Provider(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: Annotated[str, Field(pattern="^[A-Za-z0-9_.-]{1,32}$"), AfterValidator(str.lower)]
    issuer: Annotated[str, AfterValidator(secure_url)]
    client_ids: list[Annotated[str, Field(min_length=1)]]
    web_client_id: str | None = None

    @property
    def audiences(self) -> list[str]:
        return [*self.client_ids, *filter(None, [self.web_client_id])]


def read_providers(given: object) -> tuple[Provider, ...]:
    adapter = TypeAdapter(tuple[Provider, ...])
    try:
        if isinstance(given, str):
            providers = adapter.validate_json(given)
        else:
            providers = adapter.validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        place = (f"provider {p + 1}: " if type(p) is int else f"`{p}`: " for p in fault["loc"][:2])
        raise ValueError("".join(place) + fault["msg"].removeprefix("Value error, ")) from None
    if len({provider.name for provider in providers}) < len(providers):
        raise ValueError("two providers have the same name")
    if not all(provider.audiences for provider in providers):
        raise ValueError("each provider needs a client id")
    return providers
