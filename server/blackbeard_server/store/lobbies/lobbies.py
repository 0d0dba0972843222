"""The lobbies that the operator has added."""

from msgspec import Struct, json

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script

_LOBBIES = keys.key(keys.SHARED, "lobbies")
_SAVE = Script("lobbies/lobby")


class OldSecrets(Struct, frozen=True):
    """A lobby's secrets from before a rotation, which stay good for a while."""

    key_hash: str
    webhook_secret: str
    until: int


class Lobby(Struct, frozen=True, omit_defaults=True):
    """Stored fields are for ever: add new ones with defaults."""

    id: str
    """Random, so that a name which is added again revives no token, table or feed."""
    name: str
    salt: str
    """Keeps its users' own ids from being guessed from their player ids."""
    key_hash: str
    webhook_secret: str
    webhook: str | None = None
    old: OldSecrets | None = None
    all_tables: bool | None = None
    """Whether it hears of its users' own tables. None if it never has: its feed names no others."""
    self_erase: bool = True
    """Whether its users may erase themselves."""
    user_notices: bool = False

    def secrets_at(self, now: int) -> "list[Lobby | OldSecrets]":
        return [self, self.old] if self.old and now < self.old.until else [self]


class LobbyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, lobby_id: str) -> Lobby | None:
        stored = await self._database.call(keys.SHARED, "HGET", _LOBBIES, lobby_id)
        return None if stored is None else json.decode(stored, type=Lobby)

    async def all(self) -> list[Lobby]:
        stored = await self._database.call(keys.SHARED, "HVALS", _LOBBIES)
        return [json.decode(lobby, type=Lobby) for lobby in stored]

    async def save(self, lobby: Lobby, before: Lobby | None = None) -> bool:
        """False means that the name is taken, or that the lobby is no longer as `before`."""
        expected = json.encode(before) if before else ""
        fields = lobby.id, lobby.name, expected, json.encode(lobby)
        return bool(await self._database.run(keys.SHARED, _SAVE, [_LOBBIES], *fields))

    async def remove(self, lobby_id: str) -> None:
        await self._database.call(keys.SHARED, "HDEL", _LOBBIES, lobby_id)
