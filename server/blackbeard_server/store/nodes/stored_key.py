"""A secret that is made once and kept among the store's facts, and so in its backups."""

import secrets

from blackbeard_server.store.nodes.preflight import FACTS
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script

_FACTS = Script("nodes/facts", flag="allow-oom")


class StoredKey:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name
        self.value = secrets.token_bytes(32)
        """The store's, once it has been read."""

    async def read(self) -> bytes:
        """A store that has none, being new or emptied, is given this node's."""
        [found] = await self._database.run(
            keys.SHARED, _FACTS, [FACTS], self._name, self.value.hex()
        )
        self.value = bytes.fromhex(found.decode())
        return self.value
