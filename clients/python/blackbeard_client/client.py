"""One player's connection to a server, and the ways to reach a table."""

import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import Any, Literal, Self, TypedDict, Unpack

from blackbeard_client import _http
from blackbeard_client._address import Address
from blackbeard_client._dialer import Dialer
from blackbeard_client._http import Model
from blackbeard_client._link import Link
from blackbeard_client._outbox import Message
from blackbeard_client._watch import Watches
from blackbeard_client.errors import Closed, Refused
from blackbeard_client.me import Me
from blackbeard_client.table import Table
from blackbeard_protocol.cards import Card
from blackbeard_protocol.fields import BotLevel, JokerThenPirate
from blackbeard_protocol.players import Leaderboard, NewToken, Profile, Standing
from blackbeard_protocol.record import Record
from blackbeard_protocol.replies import Inbox, Welcome
from blackbeard_protocol.requests import Preset
from blackbeard_protocol.view import Player, Status, TablePage, TableSnapshot

_TIMEOUT = 8.0


class TableOptions(TypedDict, total=False):
    """How a new table plays. The server has a default for each."""

    rounds: int
    turn_seconds: int
    bot_delay_ms: int
    joker_then_pirate: JokerThenPirate
    public: bool


class Client:
    """Use it with `async with`. It reconnects by itself, and requests wait while it does.

    Args:
        url: The server's address, with an http, https, ws or wss scheme.
        name: Names a new guest, or renames the guest whose `token` is given.
        token: From an earlier connection or from a lobby. Without one, a new guest is made.
        on_token: Called with the newest token on each connection, to store it.
        refresh_token: Awaited for a new token when the server says that this one has expired.
        on_connection: Called with False when the link drops, and True when it is up.
        on_inbox: Called with news of your tables that this client does not watch.
        table: The table that this client is for, as a hint to the server's proxy.
        timeout: The seconds without a reply after which the link counts as dead.
    """

    def __init__(
        self,
        url: str,
        *,
        name: str | None = None,
        token: str | None = None,
        on_token: Callable[[str], object] | None = None,
        refresh_token: Callable[[], Awaitable[str]] | None = None,
        on_connection: Callable[[bool], object] | None = None,
        on_inbox: Callable[[Inbox], object] | None = None,
        table: str | None = None,
        timeout: float = _TIMEOUT,
    ) -> None:
        inbox = on_inbox is not None
        self._dialer = Dialer(Address.parse(url), name, token, refresh_token, table, inbox, timeout)
        self._link = Link(self._dialer)
        self._watches = Watches(self._link, on_token, on_connection, on_inbox)
        self.me = Me(self._dialer, self._link, on_token)
        """Your own profile, tables and account."""

    @staticmethod
    async def recover(url: str, code: str) -> NewToken:
        """Trades a recovery code for its player's `token`, to give to a new client."""
        address, body = Address.parse(url), {"code": code}
        # Guesses are limited, so a refusal may ask for a wait that nobody would sit out.
        return await _http.ask(
            address, "POST", "/v1/recover", NewToken, _TIMEOUT, body=body, attempts=1
        )

    async def __aenter__(self) -> Self:
        await self._link.open(self._watches)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._link.close()

    @property
    def welcome(self) -> Welcome:
        """The newest one, with the server's `features` and `limits`."""
        if self._link.welcome is None:
            raise Closed("The client is not open: use `async with`.")
        return self._link.welcome

    @property
    def player(self) -> Player:
        """Who you are."""
        return self.welcome.player

    @property
    def token(self) -> str:
        """The newest token. Keep it to come back as the same player."""
        return self._dialer.token or self.welcome.token

    @property
    def unfinished_tables(self) -> list[str]:
        """The ids of your unended tables. One that is not watched may have ended meanwhile."""
        return sorted(self._watches.unfinished)

    @property
    def connected(self) -> bool:
        """False while the client is reconnecting, and once it is closed."""
        return self._link.connected

    async def wait_closed(self) -> None:
        """Returns once the client is closed, or raises the error that made it give up."""
        await self._link.wait_closed()

    async def create_table(
        self,
        seats: int = 4,
        *,
        bots: Sequence[BotLevel] = (),
        seed: str | None = None,
        deals: list[list[list[Card]]] | None = None,
        leader: int | None = None,
        preset: Preset | None = None,
        **options: Unpack[TableOptions],
    ) -> Table:
        """Opens a table with you as its host, and `bots` in the last seats. It starts once full.

        Only a sandbox server takes `seed`, `deals` and `leader`, or a `preset` with other people.
        """
        table = {"seats": seats, "bots": bots, "options": options, "key": secrets.token_hex(16)}
        rig = {"seed": seed, "deals": deals, "leader": leader, "preset": preset}
        return await self._sit({"type": "create_table", **table, **rig})

    async def join_table(self, table_id: str, *, seat: int | None = None) -> Table:
        """Takes a seat, or returns to the one that you have."""
        return await self._sit({"type": "join_table", "table": table_id, "seat": seat})

    async def quick_match(self, seats: int = 4) -> Table:
        """Sits down with whoever else is waiting. Bots take the seats that stay empty."""
        return await self._sit({"type": "quick_match", "seats": seats})

    async def watch(self, table_id: str) -> Table:
        """Follows a table: from your seat if you have one, else as a spectator."""
        return await self._enter({"type": "watch", "table": table_id})

    async def public_tables(
        self, status: Status = "waiting", *, order: Literal["oldest", "newest"] | None = None
    ) -> AsyncGenerator[TableSnapshot, None]:
        """The listed tables, oldest first by default. Pages are fetched as they are needed."""
        after = None
        while True:
            query = {"status": status, "order": order, "after": after}
            page = await self._get("/v1/tables", TablePage, query=query)
            for table in page.tables:
                yield table
            if (after := page.next) is None:
                return

    async def snapshot(self, table_id: str) -> TableSnapshot:
        """A look at a table. Unlike `watch`, it does not show you as present or end a pause."""
        return await self._get(_http.table_path(table_id), TableSnapshot)

    async def record(self, table_id: str) -> Record:
        """All that happened at an ended table, with every hand and the seed of its deals."""
        return await self._get(f"{_http.table_path(table_id)}/record", Record)

    async def profile(self, player_id: str) -> Profile:
        """Any player's statistics and rating."""
        return await self._get(f"/v1/players/{_http.segment(player_id)}", Profile)

    async def leaderboard(self) -> AsyncGenerator[Standing, None]:
        """The guests, or your lobby's users, best first. Pages are fetched as they are needed."""
        after = None
        while True:
            query = {"after": after}
            page = await self._dialer.ask("GET", "/v1/leaderboard", Leaderboard, query=query)
            for standing in page.players:
                yield standing
            if (after := page.next) is None:
                return

    async def _get(self, path: str, model: type[Model], **parts: Any) -> Model:
        dialer = self._dialer
        return await _http.ask(dialer.address, "GET", path, model, dialer.timeout, **parts)

    async def _sit(self, request: Message) -> Table:
        table = await self._enter({**request, "entropy": secrets.token_hex(16)})
        if table.view.result is None:
            self._watches.unfinished.add(table.id)
        return table

    async def _enter(self, request: Message) -> Table:
        try:
            reply = await self._link.request(request)
        except Refused as refusal:
            if refusal.code != "too_many_watches" or not await self._unwatch_ended_tables():
                raise
            return await self._enter(request)
        watch = self._watches.by_table.get(reply["table"])
        # It is missing only if another task stopped watching that table at the same moment.
        return Table(self, watch) if watch else await self.watch(reply["table"])

    async def _unwatch_ended_tables(self) -> bool:
        """Makes room, so that one client can play game after game."""
        ended = [w for w in self._watches.by_table.values() if w.latest.view.result is not None]
        for watch in ended:
            await Table(self, watch).unwatch()
        return bool(ended)
