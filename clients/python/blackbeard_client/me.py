"""A player's own routes: their profile, their tables and their account."""

import asyncio
from collections.abc import Callable
from functools import partial

from blackbeard_client._backoff import backoff
from blackbeard_client._caller import Caller
from blackbeard_client._dialer import Dialer
from blackbeard_client._http import new_key
from blackbeard_client._link import Link
from blackbeard_client._routes import OwnRoutes
from blackbeard_client.errors import Closed, ConnectionFailed, InvalidToken, Refused
from blackbeard_protocol.base import Outbound
from blackbeard_protocol.players import NewToken, ReportReason

_TRIES = 3


class Me(OwnRoutes):
    """It is `client.me`. It needs a token but no socket, and never shows you as present."""

    def __init__(
        self, caller: Caller, dialer: Dialer, link: Link, on_token: Callable[[str], object] | None
    ) -> None:
        self._caller = caller
        self._dialer = dialer
        self._link = link
        self._on_token = on_token

    async def report(self, player_id: str, table_id: str, reason: ReportReason) -> None:
        """Tells the operator about another player at one of your tables."""
        body = {"player": player_id, "table": table_id, "reason": reason}
        await self._caller.ask("POST", "/v1/me/reports", Outbound, body=body, token="needed")

    async def sign_in(self, provider: str, id_token: str, nonce: str) -> NewToken:
        """Links a new identity to you. A known one has its own player, whom this client becomes."""
        body = {"provider": provider, "id_token": id_token, "nonce": nonce}
        async with self._dialer.token_lock:
            new = await self._caller.ask("POST", "/v1/sign-in", NewToken, body=body, token="needed")
            self._go_on_with(new.token)
        return new

    async def sign_out(self) -> None:
        """Signs every other device out. This client goes on, and `on_token` gets its new token."""

        async def sign_out() -> None:
            async with self._dialer.token_lock:
                again = self._dialer.unsettled.get("sign_out")
                await (again() if again else self._sign_out(new_key()))

        # Only the answer has the new token, so it is awaited even if the caller gives up.
        await asyncio.shield(sign_out())

    async def delete(self) -> None:
        """Erases you and closes the client. Throw your stored token away."""
        async with self._dialer.token_lock:
            await self._delete()
            await self._link.close()

    async def _sign_out(self, key: str) -> None:
        unsettled = self._dialer.unsettled
        unsettled["sign_out"] = partial(self._sign_out, key)
        try:
            new = await self._caller.ask(
                "POST", "/v1/me/sign-out", NewToken, token="needed", key=key, attempts=_TRIES
            )
        except Refused as refusal:
            if refusal.retry_after_ms is None:
                del unsettled["sign_out"]
            raise
        del unsettled["sign_out"]
        self._go_on_with(new.token)

    async def _delete(self) -> None:
        unsettled = self._dialer.unsettled
        for tries in range(1, _TRIES + 1):
            try:
                await self._caller.ask("DELETE", "/v1/me", Outbound, token="needed", attempts=1)
                return
            except asyncio.CancelledError:
                unsettled["delete"] = _close_as_erased
                raise
            except InvalidToken:
                if "delete" in unsettled:  # An earlier try did it.
                    return
                raise
            except (ConnectionFailed, Refused) as error:
                if isinstance(error, Refused) and error.code != "unavailable":
                    raise
                unsettled["delete"] = _close_as_erased
                if tries == _TRIES:
                    raise
                await asyncio.sleep(backoff(tries))

    def _go_on_with(self, token: str) -> None:
        self._dialer.token = token
        self._link.reconnect()
        if self._on_token is not None:
            self._on_token(token)


async def _close_as_erased() -> None:
    raise Closed("The player was erased.")
