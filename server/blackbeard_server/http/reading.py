"""Makes FastAPI read bodies and queries as the websocket reads frames, with the same refusals.

A route declares them in FastAPI's usual way, on a `router()`. Alone, FastAPI would read a body of
any size for any time, and only under a JSON content type.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import AfterValidator
from starlette.requests import ClientDisconnect

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.fields import table_id
from blackbeard_protocol.reading import explain, read_object

BODY_BYTES = 32 * 1024
_BODY_SECONDS = 10

TableInPath = Annotated[str, AfterValidator(table_id)]
Shortcut = Callable[[Request], Awaitable[Response | None]]
"""Is asked before the route. It gives None to leave the request to that."""

_Endpoint = TypeVar("_Endpoint")


def router(tag: str, prefix: str = "/v1") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=_Route)


def with_shortcut(shortcut: Shortcut) -> Callable[[_Endpoint], _Endpoint]:
    """For a route that is polled: FastAPI's reading of a request costs more than a kept answer."""

    def mark(endpoint: _Endpoint) -> _Endpoint:
        vars(endpoint)["shortcut"] = shortcut
        return endpoint

    return mark


class _Request(Request):
    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            self._body = await self._read()
        return self._body

    async def json(self) -> Any:
        try:
            return read_object(await self.body())
        except Refusal:
            return []  # No model takes this, so it is refused once the caller has been checked.

    async def _read(self) -> bytes:
        body = b""
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                async for chunk in self.stream():
                    body += chunk
                    if len(body) > BODY_BYTES:
                        raise HTTPException(413, f"A body may have {BODY_BYTES} bytes at most.")
        except (TimeoutError, ClientDisconnect):
            message = f"The whole body did not arrive in {_BODY_SECONDS} seconds."
            raise HTTPException(400, message) from None
        return body


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        shortcut: Shortcut | None = getattr(self.endpoint, "shortcut", None)

        async def handler(sent: Request) -> Response:
            if shortcut and (response := await shortcut(sent)):
                return response
            headers = [header for header in sent.scope["headers"] if header[0] != b"content-type"]
            tidied = {
                "headers": [*headers, (b"content-type", b"application/json")],
                "query_string": self._tidy_query(sent),
            }
            request = _Request({**sent.scope, **tidied}, sent.receive)
            try:
                return await handle(request)
            except RequestValidationError as error:
                error.__traceback__ = None  # FastAPI's frame holds the error, and so the body.
                raise await self._explain(request, error) from None

        return handler

    def _tidy_query(self, request: Request) -> bytes:
        query = request.query_params
        known = self._model_in("query").model_fields if self.dependant.query_params else ()
        for name in known:
            if len(query.getlist(name)) > 1:
                raise Refusal("invalid_request", f"`{name}` may be given only once.", name)
        # A client that has no cursor yet may well send `after=`.
        given = {name: value.strip() for name, value in query.items()}
        return urlencode({n: v for n, v in given.items() if v or n not in known}).encode()

    async def _explain(self, request: Request, error: RequestValidationError) -> Refusal:
        place = error.errors()[0]["loc"][0]
        if place == "body":
            read_object(await request.body())
        faults = [f | {"loc": f["loc"][1:]} for f in error.errors() if f["loc"][0] == place]
        return explain(self._model_in(place), faults)

    def _model_in(self, place: str) -> Any:
        """A route takes its body as one model, and its query as one."""
        return getattr(self.dependant, f"{place}_params")[0].field_info.annotation
