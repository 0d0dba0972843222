"""The server's HTTP routes."""

import asyncio
from typing import TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from blackbeard_client._address import Address
from blackbeard_client._backoff import backoff
from blackbeard_client.errors import BlackbeardError, ConnectionFailed, Refused
from blackbeard_protocol.replies import Problem

Model = TypeVar("Model", bound=BaseModel)

_ATTEMPTS = 6
"""Enough to outlast a node's restart."""


def session(address: Address, timeout: float) -> httpx.AsyncClient:
    return httpx.AsyncClient(base_url=address.http, timeout=timeout, trust_env=not address.loopback)


def table_path(table_id: str) -> str:
    return f"/v1/tables/{quote(table_id.strip(), safe='')}"


async def get(
    address: Address, path: str, model: type[Model], timeout: float, **query: str | None
) -> Model:
    params = {name: value for name, value in query.items() if value is not None}
    async with session(address, timeout) as http:
        return await send(http, http.build_request("GET", path, params=params), model)


async def send(http: httpx.AsyncClient, request: httpx.Request, model: type[Model]) -> Model:
    """Sends a request that is safe to repeat, and again for as long as that may help."""
    failures = 0
    while True:
        try:
            return await _send_once(http, request, model)
        except BlackbeardError as error:
            failures += 1
            wait_ms = error.retry_after_ms if isinstance(error, Refused) else 0
            if wait_ms is None or failures == _ATTEMPTS:
                raise
            await asyncio.sleep(max(wait_ms / 1000, backoff(failures)))


async def _send_once(http: httpx.AsyncClient, request: httpx.Request, model: type[Model]) -> Model:
    url = request.url.copy_with(query=None)
    try:
        response = await http.send(request)
    except httpx.HTTPError as error:
        cause = str(error) or type(error).__name__
        raise ConnectionFailed(f"Cannot reach {url}: {cause}") from error
    try:
        if response.is_success:
            return model.model_validate_json(response.content)
        raise Refused.from_problem(Problem.model_validate_json(response.content))
    except ValidationError as error:
        message = f"{url} answered {response.status_code}, but not as a Blackbeard server does."
        raise ConnectionFailed(message) from error
