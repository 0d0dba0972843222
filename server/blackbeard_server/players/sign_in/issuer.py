"""What a provider publishes: its endpoints and its keys."""

import asyncio
from typing import Annotated, Any

import httpx
import jwt
import structlog
from pydantic import AfterValidator, BaseModel

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.addresses import secure_url
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.outbound import proxy_for, tls_context
from blackbeard_server.support.providers import Provider
from blackbeard_server.support.rates import Bucket

log = structlog.get_logger(__name__)

_ALGORITHMS = ("RS", "PS", "ES", "EdDSA")
"""Only those of public keys: with any other, what the provider publishes could sign."""
_FETCH_SECONDS = 5
_FETCH_EVERY_MS = 5000
_FETCHES_AT_ONCE = 5
_FRESH_MS = 3_600_000

_Url = Annotated[str, AfterValidator(secure_url)]


class Discovery(BaseModel):
    issuer: str
    jwks_uri: _Url
    authorization_endpoint: _Url | None = None
    token_endpoint: _Url | None = None


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class Issuer:
    """What it has fetched stays in use for as long as the provider is down."""

    def __init__(self, provider: Provider, clock: Clock) -> None:
        self.provider = provider
        self.discovery: Discovery | None = None
        self._clock = clock
        self._keys: list[jwt.PyJWK] = []
        self._keys_at = 0
        self._failed = False
        self._fetching = asyncio.Lock()
        self._fetches = Bucket(1000 / _FETCH_EVERY_MS, _FETCHES_AT_ONCE, clock.now())

    async def discover(self) -> Discovery:
        if self.discovery is None:
            await self._refresh(with_keys=False)
        if self.discovery is None:
            raise self._down()
        return self.discovery

    async def keys_for(self, key_id: str | None) -> list[jwt.PyJWK]:
        if not self._matching(key_id) or self._clock.now() - self._keys_at > _FRESH_MS:
            await self._refresh(with_keys=True)
        found = self._matching(key_id)
        if not found and (self._failed or not self._keys):
            raise self._down()
        return found

    def _matching(self, key_id: str | None) -> list[jwt.PyJWK]:
        return [key for key in self._keys if key_id in (None, key.key_id)]

    async def _refresh(self, with_keys: bool) -> None:
        """Callers share a fetch that is under way, and cannot raise the rate of them."""
        shared = self._fetching.locked()
        async with self._fetching:
            if (shared and (self._keys or self._failed)) or self._fetches.take(self._clock.now()):
                return
            try:
                async with asyncio.timeout(_FETCH_SECONDS):
                    await self._fetch(with_keys)
                self._failed = False
            except (
                httpx.HTTPError,
                httpx.InvalidURL,
                OSError,
                ValueError,
                jwt.PyJWTError,
            ) as error:
                self._failed = True
                cause = f"{type(error).__name__}: {error}"[:300]
                log.warning("provider_failed", provider=self.provider.name, cause=cause)

    async def _fetch(self, with_keys: bool) -> None:
        issuer = self.provider.issuer.rstrip("/")
        document = await _get(f"{issuer}/.well-known/openid-configuration")
        discovery = Discovery.model_validate_json(document)
        if discovery.issuer.rstrip("/") != issuer:
            raise ValueError(f"its discovery document is that of {discovery.issuer}")
        self.discovery = discovery
        if with_keys:
            published = _KeySet.model_validate_json(await _get(discovery.jwks_uri))
            keys = jwt.PyJWKSet(published.keys).keys
            signing = (key for key in keys if key.public_key_use != "enc")
            self._keys = [key for key in signing if key.algorithm_name.startswith(_ALGORITHMS)]
            self._keys_at = self._clock.now()

    def _down(self) -> Refusal:
        message = f"The provider {self.provider.name} does not answer. Send the request again."
        return Refusal("unavailable", message, retry_after_ms=_FETCH_EVERY_MS)


async def _get(url: str) -> bytes:
    async with httpx.AsyncClient(
        verify=tls_context(), trust_env=False, proxy=proxy_for(url)
    ) as http:
        return (await http.get(url)).raise_for_status().content
