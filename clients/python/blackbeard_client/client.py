"""One player's connection to a server, and the ways to reach a table."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Self, TypedDict, Unpack

from blackbeard_client import _http
from blackbeard_client._address import Address, table_in
from blackbeard_client._caller import Caller
from blackbeard_client._dialer import Dialer
from blackbeard_client._link import Link
from blackbeard_client._outbox import Message
from blackbeard_client._routes import ServerRoutes
from blackbeard_client._watch import Watches
from blackbeard_client.errors import Closed, Refused
from blackbeard_client.me import Me
from blackbeard_client.table import Table
from blackbeard_protocol.cards import Card
from blackbeard_protocol.fields import BotLevel, JokerThenPirate, NextLeader
from blackbeard_protocol.players import NewToken
from blackbeard_protocol.replies import Inbox, Welcome
from blackbeard_protocol.requests import Preset
from blackbeard_protocol.view import Player

_TIMEOUT = 8.0


class TableOptions(TypedDict, total=False):
    """How a new table plays. The server has a default for each."""

    rounds: int
    turn_seconds: int
    bot_delay_ms: int
    joker_then_pirate: JokerThenPirate
    next_leader: NextLeader
    public: bool
    spectators: bool


class Client(ServerRoutes):
    """Use it with `async with`. It reconnects by itself, and requests wait while it does.

    Args:
        url: The server's address, with an http, https, ws or wss scheme.
        name: Names a new guest, or renames the guest whose `token` is given.
        avatar: From 0 to 255. It is set as the name is.
        client: The app, as `bot/1.4.0`, so that a server can ask for an upgrade.
        token: From an earlier connection or from a lobby. Without one, a new guest is made.
        on_token: Called with the newest token on each connection, to store it.
        refresh_token: Awaited for a new token when the server says that this one has expired.
        on_connection: Called with False when the link drops, and True when it is up.
        on_inbox: Called with news of your tables that this client does not watch.
        on_seat_lost: Called with the id of a watched table where you no longer sit.
        table: The table that this client is for, as a hint to the server's proxy.
        timeout: The seconds without a reply after which the link counts as dead.
    """

    def __init__(
        self,
        url: str,
        *,
        name: str | None = None,
        avatar: int | None = None,
        client: str | None = None,
        token: str | None = None,
        on_token: Callable[[str], object] | None = None,
        refresh_token: Callable[[], Awaitable[str]] | None = None,
        on_connection: Callable[[bool], object] | None = None,
        on_inbox: Callable[[Inbox], object] | None = None,
        on_seat_lost: Callable[[str], object] | None = None,
        table: str | None = None,
        timeout: float = _TIMEOUT,
    ) -> None:
        look = {"name": name, "avatar": avatar}
        wishes = {"inbox": on_inbox is not None or None, "client": client}
        self._dialer = Dialer(
            Address.parse(url), look, token, refresh_token, table, wishes, timeout
        )
        self._caller = Caller(self._dialer)
        self._link = Link(self._dialer)
        self._watches = Watches(self._link, on_token, on_connection, on_inbox, on_seat_lost)
        self.me = Me(self._caller, self._dialer, self._link, on_token)
        """Your own profile, tables and account."""

    @staticmethod
    async def recover(url: str, code: str) -> NewToken:
        """Trades a recovery code for its player's `token`, to give to a new client."""
        address, body = Address.parse(url), {"code": code}
        # Guesses are limited, so a refusal may ask for a wait that nobody would sit out.
        return await _http.ask(
            address, "POST", "/v1/recover", NewToken, _TIMEOUT, body=body, attempts=1
        )

    @staticmethod
    async def sign_in(url: str, provider: str, id_token: str, nonce: str) -> NewToken:
        """Trades an ID token for its player's `token`, or a new guest's, for a new client."""
        body = {"provider": provider, "id_token": id_token, "nonce": nonce}
        return await _http.ask(
            Address.parse(url), "POST", "/v1/sign-in", NewToken, _TIMEOUT, body=body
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

    def now(self) -> float:
        """The server's milliseconds since the epoch, to compare with the times in a view."""
        return self._link.now()

    def resume(self) -> None:
        """Reconnects now, or tests the link: for a machine that wakes, or whose network changed."""
        self._link.test()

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
        """Takes a seat, or returns to the one that you have. A link will do for the id."""
        return await self._sit({"type": "join_table", "table": table_in(table_id), "seat": seat})

    async def quick_match(self, seats: int = 4) -> Table:
        """Sits down with whoever else is waiting. Bots take the seats that stay empty."""
        return await self._sit({"type": "quick_match", "seats": seats})

    async def watch(self, table_id: str) -> Table:
        """Follows a table: from your seat if you have one, else as a spectator."""
        return await self._enter({"type": "watch", "table": table_in(table_id)})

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
