"""Calls routes as the player."""

import asyncio
from collections.abc import Awaitable, Mapping
from contextlib import nullcontext
from typing import Any, Literal

from blackbeard_client import _http
from blackbeard_client._dialer import Dialer
from blackbeard_client._http import Model
from blackbeard_client.errors import Closed
from blackbeard_client.paged import Paged


class Caller:
    def __init__(self, dialer: Dialer) -> None:
        self._dialer = dialer
        self._wishing = asyncio.Lock()  # So that a retry cannot undo a later wish.

    async def ask(
        self,
        method: str,
        path: str,
        model: type[Model],
        *,
        token: Literal["needed", "if_any"] | None = None,
        body: Mapping[str, object] | None = None,
        **parts: Any,
    ) -> Model:
        dialer = self._dialer
        if token == "needed" and dialer.token is None:
            raise Closed("The client has no token yet: use `async with`.")
        if body is not None:
            parts["body"] = {name: value for name, value in body.items() if value is not None}
        if token is None:
            return await _http.ask(dialer.address, method, path, model, dialer.timeout, **parts)
        async with self._wishing if method in ("PUT", "DELETE") else nullcontext():
            return await dialer.ask(method, path, model, **parts)

    def page(
        self,
        items: str,
        method: str,
        path: str,
        model: type[Model],
        *,
        query: dict[str, object],
        **parts: Any,
    ) -> Paged[Model, Any]:
        def fetch(after: str | None) -> Awaitable[Model]:
            asked = query if after is None else query | {"around": None, "after": after}
            return self.ask(method, path, model, query=asked, **parts)

        return Paged(items, fetch)
