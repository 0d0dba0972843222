"""Outside lobbies, as a node serves them."""

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.notices import UserErased, UserReported
from blackbeard_server.lobbies.identity import is_key_of, lobby_id_in, player_for
from blackbeard_server.lobbies.projection import (
    hears_of,
    is_for,
    notice_of,
    rank_of,
    source_of_notices,
)
from blackbeard_server.lobbies.webhooks import send_due
from blackbeard_server.store.lobbies.feed import Feed
from blackbeard_server.store.lobbies.lobbies import Lobby, LobbyStore
from blackbeard_server.store.players.erasures import Erasure
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.tasks import Tasks
from blackbeard_server.table.play import lobbies_at
from blackbeard_server.table.state import Player, Table


def lobby_gone() -> Refusal:
    message = "The lobby that issued this token is gone."
    return Refusal("invalid_token", message, "token", reason="lobby_gone")


class Lobbies:
    """It caches nothing, so the operator's changes hold on every node at once."""

    def __init__(self, database: Database, clock: Clock, settings: Settings, tasks: Tasks) -> None:
        self._database = database
        self._store = LobbyStore(database)
        self._clock = clock
        self._retention_ms = settings.retention_seconds * 1000
        self._tasks = tasks
        self._sending: set[tuple[str, bool]] = set()

    async def exists(self, lobby_id: str) -> bool:
        return await self._store.get(lobby_id) is not None

    async def check_self_erasure(self, player: Player) -> None:
        lobby = await self._store.get(player.lobby) if player.lobby else None
        if lobby and not lobby.self_erase:
            message = "Ask your lobby to delete your account: it erases its users itself."
            raise Refusal("forbidden", message, reason="no_self_erase")

    async def derived_id(self, player: Player) -> str:
        """The id that their lobby's name for them gives. It is another if they adopted a guest."""
        lobby = await self._store.get(player.lobby) if player.lobby else None
        return player_for(lobby, player.external_id or "").id if lobby else player.id

    async def names(self) -> dict[str, str]:
        """By id."""
        return {lobby.id: lobby.name for lobby in await self._store.all()}

    async def with_key(self, key: str) -> Lobby | None:
        lobby_id = lobby_id_in(key)
        lobby = await self._store.get(lobby_id) if lobby_id else None
        return lobby if lobby and is_key_of(lobby, key, self._clock.now()) else None

    def feed_of(self, lobby: Lobby) -> Feed:
        return Feed(self._database, lobby.id, self._retention_ms)

    async def deliver(self, table: Table) -> None:
        """Appends the table's notices to its lobbies' feeds. Any node may repeat it."""
        for lobby_id in lobbies_at(table):
            lobby = await self._store.get(lobby_id)
            if lobby is None or not hears_of(lobby, table):
                continue
            ranked = [
                (rank_of(notice), notice_of(table, notice, lobby_id).model_dump_json())
                for notice in table.notices
                if is_for(lobby_id, table, notice)
            ]
            await self.feed_of(lobby).append(
                self._clock.now(), source_of_notices(table), ranked, lobby.webhook is not None
            )
            self._send_soon(lobby, new=True)

    async def erase_player(self, erasure: Erasure) -> None:
        """Leaves no name and no outside id in every feed. It is safe to repeat."""
        for lobby in await self._store.all():
            if lobby.id == erasure.lobby or lobby.all_tables is not None:
                await self.feed_of(lobby).erase(self._clock.now(), erasure.player_id)

    async def tell_of_user(self, lobby_id: str | None, notice: UserErased | UserReported) -> None:
        """If that lobby has asked. A repeat of the notice's `id` adds nothing."""
        lobby = await self._store.get(lobby_id) if lobby_id else None
        if lobby and lobby.user_notices:
            ranked, posted = [(0, notice.model_dump_json())], lobby.webhook is not None
            await self.feed_of(lobby).append(self._clock.now(), notice.id, ranked, posted)
            self._send_soon(lobby, new=True)

    async def send_all(self) -> None:
        for lobby in await self._store.all():
            self._send_soon(lobby, new=True)
            self._send_soon(lobby, new=False)

    def _send_soon(self, lobby: Lobby, new: bool) -> None:
        """A lobby's new notices and its backlog each have a task, so that none holds up another."""
        if lobby.webhook is not None and (lobby.id, new) not in self._sending:
            self._sending.add((lobby.id, new))
            self._tasks.spawn(self._send(lobby, new))

    async def _send(self, lobby: Lobby, new: bool) -> None:
        current: Lobby | None = lobby
        try:
            while current and await send_due(current, self.feed_of(lobby), self._clock, new):
                current = await self._store.get(lobby.id)
        finally:
            self._sending.discard((lobby.id, new))
