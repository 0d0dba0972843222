"""The server's public HTTP routes."""

import asyncio
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from blackbeard_client._address import Address
from blackbeard_client._backoff import backoff
from blackbeard_client.errors import BlackbeardError, ConnectionFailed, Refused
from blackbeard_protocol.replies import Problem

Model = TypeVar("Model", bound=BaseModel)

_ATTEMPTS = 6
"""Enough to outlast a node's restart."""


async def get(
    address: Address, path: str, model: type[Model], timeout: float, **query: str | None
) -> Model:
    params = {name: value for name, value in query.items() if value is not None}
    async with httpx.AsyncClient(timeout=timeout, trust_env=not address.loopback) as http:
        failures = 0
        while True:
            try:
                return await _get_once(http, address.http + path, params, model)
            except BlackbeardError as error:
                failures += 1
                wait_ms = error.retry_after_ms if isinstance(error, Refused) else 0
                if wait_ms is None or failures == _ATTEMPTS:
                    raise
                await asyncio.sleep(max(wait_ms / 1000, backoff(failures)))


async def _get_once(
    http: httpx.AsyncClient, url: str, params: dict[str, str], model: type[Model]
) -> Model:
    try:
        response = await http.get(url, params=params)
    except httpx.HTTPError as error:
        raise ConnectionFailed(f"Cannot reach {url}: {error or type(error).__name__}") from error
    try:
        if response.is_success:
            return model.model_validate_json(response.content)
        raise Refused.from_problem(Problem.model_validate_json(response.content))
    except ValidationError as error:
        message = f"{url} answered {response.status_code}, but not as a Blackbeard server does."
        raise ConnectionFailed(message) from error
