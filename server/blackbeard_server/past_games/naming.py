"""Tells the archive of new and changed names, so that the search need not wait for a game."""

from itertools import islice

from blackbeard_server.archive.names import Names
from blackbeard_server.context import Context
from blackbeard_server.store.players.profiles import Profile, Profiles

_MOST_WAITING = 10_000
"""Any more are passed over, as are those of a node that dies, until their next hello or game."""
_AT_ONCE = 100


class Naming:
    def __init__(self, context: Context, names: Names, profiles: Profiles) -> None:
        self._clock = context.clock
        self._status = context.status
        self._names = names
        self._profiles = profiles
        self._waiting: dict[str, str] = {}

    def hear(self, profile: Profile) -> None:
        if profile.name and len(self._waiting) < _MOST_WAITING:
            self._waiting[profile.id] = profile.name

    async def pass_on(self) -> None:
        while self._waiting and not self._status.overloaded:
            some = dict(islice(self._waiting.items(), _AT_ONCE))
            if lacking := await self._names.lacking(some):
                # Read afresh, since another node may have renamed or erased them.
                profiles = await self._profiles.read_many(lacking)
                await self._names.note(profiles.values(), self._clock.now())
            for player_id, name in some.items():
                if self._waiting.get(player_id) == name:
                    del self._waiting[player_id]
