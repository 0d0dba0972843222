"""The games that were taken back out of each player's profile, for a year after that."""

from blackbeard_server.store.players.profiles import RATED, profile_keys, profile_script
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.state import Player, Table


class VoidedGames:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._void = profile_script(database, "void")

    async def take_back(
        self,
        player: Player,
        now: int,
        table: Table,
        sums: dict[str, int],
        change: int | None,
        rated_at: int,
    ) -> None:
        """`rated_at` is when the newest of their other rated games ended. A repeat does nothing."""
        await self._void.submit(
            *profile_keys(player.id, f"voided:{player.id}", RATED),
            player.id,
            now,
            player.generation,
            f"{table.id}:{table.created_at}",
            table.since,
            sums,
            False if change is None else change,
            rated_at,
        )

    async def of(self, player_id: str) -> set[tuple[str, int]]:
        """Each game's table, and its `created_at`."""
        games = await self._database.call(*_command(player_id, "ZRANGE"), 0, -1)
        return {(table.decode(), int(time)) for table, time in (g.split(b":") for g in games)}

    async def erase(self, player_id: str, at: int) -> None:
        await self._database.call(*_command(player_id, "ZREMRANGEBYSCORE"), "-inf", at)


def _command(player_id: str, name: str) -> tuple[int, str, str]:
    partition = keys.partition_of(player_id)
    return partition, name, keys.key(partition, f"voided:{player_id}")
