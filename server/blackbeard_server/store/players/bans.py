"""Who is banned. The profile is the authority, and each partition has a list beside it."""

import asyncio

from blackbeard_server.store.players.profiles import BANS, Profile, Profiles
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database


class Bans:
    def __init__(self, database: Database, profiles: Profiles) -> None:
        self._database = database
        self._profiles = profiles

    async def present(self, now: int, after: str = "", most: int = 100) -> list[Profile]:
        """In the order of their ids, from the one that follows `after`.

        One that release 1.1 made is listed once its player has been turned away.
        """
        parts = await asyncio.gather(
            *(
                self._database.call(p, "ZRANGE", keys.key(p, BANS), f"({now}", "+inf", "BYSCORE")
                for p in range(keys.PARTITIONS)
            )
        )
        listed = {player_id.decode() for part in parts for player_id in part}
        ids = sorted(player_id for player_id in listed if player_id > after)
        found: list[Profile] = []
        while ids and (room := most - len(found)):
            read, ids = await asyncio.gather(*map(self._profiles.read, ids[:room])), ids[room:]
            # A user who adopted a guest is banned under both ids.
            found += [p for p in read if p.banned_until > now and p.alias not in listed]
        return found
