"""A player's own routes: their profile, their tables and their account."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from typing import Any

from blackbeard_client import _http
from blackbeard_client._dialer import Dialer
from blackbeard_client._http import Model
from blackbeard_client._link import Link
from blackbeard_client.errors import Closed
from blackbeard_protocol.base import Outbound
from blackbeard_protocol.players import (
    BlockList,
    Export,
    NewToken,
    OwnProfile,
    OwnTable,
    OwnTablePage,
    RecoveryCode,
    ReportReason,
)
from blackbeard_protocol.view import Player, Status


class Me:
    """It is `client.me`. It needs a token but no socket, and never shows you as present."""

    def __init__(
        self, dialer: Dialer, link: Link, on_token: Callable[[str], object] | None
    ) -> None:
        self._dialer = dialer
        self._link = link
        self._on_token = on_token
        self._blocking = asyncio.Lock()  # So that a retry cannot undo a later wish.

    async def profile(self) -> OwnProfile:
        """You, with your statistics and rating."""
        return await self._ask("GET", "", OwnProfile)

    async def tables(self, status: Status | None = None) -> AsyncGenerator[OwnTable, None]:
        """Your tables, newest first. Pages are fetched as they are needed."""
        after = None
        while True:
            query = {"status": status, "after": after}
            page = await self._ask("GET", "/tables", OwnTablePage, query=query)
            for table in page.tables:
                yield table
            if (after := page.next) is None:
                return

    async def recovery_code(self) -> str:
        """A code that brings this guest back on any device. It replaces the last one."""
        return (await self._ask("POST", "/recovery", RecoveryCode, attempts=1)).code

    async def sign_out(self) -> None:
        """Signs every other device out. This client goes on, and `on_token` gets its new token."""
        # Only the answer has the new token, so it is awaited even if the caller gives up.
        await asyncio.shield(self._sign_out())

    async def blocks(self) -> list[Player]:
        """Those whom you have blocked."""
        return (await self._ask("GET", "/blocks", BlockList)).players

    async def block(self, player_id: str) -> None:
        """Keeps that player from your quick matches, and from the tables that you host."""
        async with self._blocking:
            await self._ask("PUT", f"/blocks/{_http.segment(player_id)}", Outbound)

    async def unblock(self, player_id: str) -> None:
        async with self._blocking:
            await self._ask("DELETE", f"/blocks/{_http.segment(player_id)}", Outbound)

    async def report(self, player_id: str, table_id: str, reason: ReportReason) -> None:
        """Tells the operator about another player at one of your tables."""
        body = {"player": player_id, "table": table_id, "reason": reason}
        await self._ask("POST", "/reports", Outbound, body=body)

    async def export(self) -> Export:
        """All that the server stores about you."""
        return await self._ask("GET", "/export", Export)

    async def delete(self) -> None:
        """Erases you and closes the client. Throw your stored token away."""
        async with self._dialer.token_lock:
            # After a lost answer, a repeat would report an erasure as a void token.
            await self._ask("DELETE", "", Outbound, attempts=1)
            await self._link.close()

    async def _sign_out(self) -> None:
        async with self._dialer.token_lock:
            new = await self._ask("POST", "/sign-out", NewToken, attempts=1)
            self._dialer.token = new.token
            self._link.reconnect()
        if self._on_token is not None:
            self._on_token(new.token)

    async def _ask(self, method: str, path: str, model: type[Model], **parts: Any) -> Model:
        if self._dialer.token is None:
            raise Closed("The client has no token yet: use `async with`.")
        return await self._dialer.ask(method, f"/v1/me{path}", model, **parts)
