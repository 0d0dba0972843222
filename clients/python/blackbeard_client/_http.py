"""The server's HTTP routes."""

import asyncio
import secrets
from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from blackbeard_client._address import Address, trust
from blackbeard_client._backoff import backoff
from blackbeard_client.errors import BlackbeardError, ConnectionFailed, Refused
from blackbeard_protocol.replies import Problem

Model = TypeVar("Model", bound=BaseModel)

_ATTEMPTS = 6
"""Enough to outlast a node's restart."""
_LONGEST_WAIT_MS = 60_000
"""A limit may have no room for days, and then the caller had better know."""


def session(address: Address, timeout: float) -> httpx.AsyncClient:
    try:
        return httpx.AsyncClient(
            base_url=address.http, timeout=timeout, verify=trust(), trust_env=not address.loopback
        )
    except ValueError as error:
        raise ConnectionFailed(f"Cannot use the environment's proxy: {error}") from error


def new_key() -> str:
    return secrets.token_hex(16)


def segment(value: str | int) -> str:
    return quote(str(value).strip(), safe="")


def table_path(table_id: str) -> str:
    return f"/v1/tables/{segment(table_id)}"


async def ask(
    address: Address,
    method: str,
    path: str,
    model: type[Model],
    timeout: float,
    *,
    token: str | None = None,
    query: Mapping[str, str | int | None] | None = None,
    body: object = None,
    key: str | None = None,
    attempts: int = _ATTEMPTS,
) -> Model:
    params = {name: value for name, value in (query or {}).items() if value is not None}
    headers = {b"Authorization": f"Bearer {token.strip()}".encode()} if token else {}
    if key is not None:
        headers[b"Idempotency-Key"] = key.encode()
    async with session(address, timeout) as http:
        request = http.build_request(method, path, params=params, headers=headers, json=body)
        return await send(http, request, model, attempts)


async def send(
    http: httpx.AsyncClient, request: httpx.Request, model: type[Model], attempts: int = _ATTEMPTS
) -> Model:
    """Sends a request that is safe to repeat, and again for as long as that may help."""
    failures = 0
    while True:
        try:
            return await _send_once(http, request, model)
        except BlackbeardError as error:
            failures += 1
            wait_ms = error.retry_after_ms if isinstance(error, Refused) else 0
            if wait_ms is None or wait_ms > _LONGEST_WAIT_MS or failures == attempts:
                raise
            await asyncio.sleep(max(wait_ms / 1000, backoff(failures)))


async def _send_once(http: httpx.AsyncClient, request: httpx.Request, model: type[Model]) -> Model:
    url = request.url.copy_with(query=None)
    try:
        while (response := await http.send(request)).status_code == httpx.codes.ACCEPTED:
            wait = response.headers.get("Retry-After", "")
            await asyncio.sleep(int(wait) if wait.isdecimal() else 1)
    except httpx.HTTPError as error:
        cause = str(error) or type(error).__name__
        raise ConnectionFailed(f"Cannot reach {url}: {cause}") from error
    try:
        if response.is_success:
            return model.model_validate_json(response.content or "{}")
        raise Refused.from_problem(Problem.model_validate_json(response.content))
    except ValidationError as error:
        message = f"{url} answered {response.status_code}, but not as a Blackbeard server does."
        raise ConnectionFailed(message) from error
