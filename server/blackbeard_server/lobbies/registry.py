"""What an operator does with lobbies."""

import httpx
from msgspec.structs import replace
from pydantic import TypeAdapter, ValidationError

from blackbeard_protocol.errors import quoted
from blackbeard_protocol.fields import Name
from blackbeard_server.lobbies.identity import new_lobby, with_new_secrets
from blackbeard_server.store.lobbies.feed import Backlog, Feed
from blackbeard_server.store.lobbies.lobbies import Lobby, LobbyStore
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.failure import Failure


class Registry:
    def __init__(self, database: Database, clock: Clock | None = None) -> None:
        self._clock = clock or Clock()
        self._database = database
        self._store = LobbyStore(database)

    async def add(self, name: str, webhook: str | None = None) -> tuple[Lobby, str]:
        """The new lobby, and its key."""
        lobby, key = new_lobby(_checked_name(name), _checked_webhook(webhook))
        if not await self._store.save(lobby):
            advice = "`blackbeard lobby rotate` gives it a new key"
            raise Failure(f"There is already a lobby {quoted(lobby.name)}. {advice}.")
        return lobby, key

    async def all(self) -> list[tuple[Lobby, Backlog]]:
        """Each lobby by name, with what its webhook has yet to take."""
        lobbies = sorted(await self._store.all(), key=lambda lobby: lobby.name)
        now = self._clock.now()
        return [(lobby, await Feed(self._database, lobby.id).backlog(now)) for lobby in lobbies]

    async def rotate(self, name: str, keep_seconds: int = 0) -> tuple[Lobby, str]:
        before = await self._named(name)
        keep_until = self._clock.now() + keep_seconds * 1000 if keep_seconds else None
        lobby, key = with_new_secrets(before, keep_until)
        await self._replace(before, lobby)
        return lobby, key

    async def set_webhook(self, name: str, webhook: str | None) -> Lobby:
        before = await self._named(name)
        lobby = replace(before, webhook=_checked_webhook(webhook))
        await self._replace(before, lobby)
        feed = Feed(self._database, lobby.id)
        await feed.forget_failure()
        if webhook is None:
            await feed.forget_unsent()
        return lobby

    async def set_all_tables(self, name: str, on: bool) -> Lobby:
        before = await self._named(name)
        lobby = before if on == bool(before.all_tables) else replace(before, all_tables=on)
        await self._replace(before, lobby)
        return lobby

    async def set_flags(self, name: str, **flags: bool) -> Lobby:
        before = await self._named(name)
        await self._replace(before, lobby := replace(before, **flags))
        return lobby

    async def remove(self, name: str) -> Lobby:
        lobby = await self._named(name)
        await self._store.remove(lobby.id)
        await Feed(self._database, lobby.id).delete()
        return lobby

    async def _named(self, name: str) -> Lobby:
        for lobby in await self._store.all():
            if lobby.name == name.strip():
                return lobby
        raise Failure(f"There is no lobby {quoted(name)}. See `blackbeard lobby list`.")

    async def _replace(self, before: Lobby, lobby: Lobby) -> None:
        if not await self._store.save(lobby, before):
            raise Failure(f"Lobby {quoted(lobby.name)} was changed meanwhile. Run this again.")


def _checked_name(name: str) -> str:
    try:
        return str(TypeAdapter(Name).validate_python(name))
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Failure(f"That name will not do: {cause}.") from None


def _checked_webhook(webhook: str | None) -> str | None:
    if webhook is None:
        return None
    try:
        url = httpx.URL(webhook.strip())
        valid = url.scheme in ("http", "https") and url.host and "%" not in url.host
        if valid and (url.port is None or 0 < url.port < 2**16):
            return str(url)
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise Failure(f"The webhook {quoted(webhook)} is not a URL such as https://host/path.")
