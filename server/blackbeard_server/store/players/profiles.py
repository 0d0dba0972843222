"""What is kept of each player: one small hash in their partition, for a year after its last use."""

import asyncio
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch, Hear
from blackbeard_server.store.redis.database import Database, Flag
from blackbeard_server.table.rating import NEWCOMER, PROVISIONAL_GAMES
from blackbeard_server.table.state import Player, Skill

FOR_EVER = 2**51
LEADERBOARD = "leaderboard"
RECOVERY_CODES = "recovery"
ERASURES = "erasures"
BANS = "bans"
RATED = "rated"

RANKED_MS = 90 * 24 * 3600 * 1000
"""How long a rated game keeps its player on the leaderboard."""

TOP = 50_000
"""A leaderboard's entry holds this less the rating, so that the best sorts first."""

_FIRST_TIME = 10**12
"""A generation below this is a count, and any other is a time."""
_REVOKED = "revoked"


class Profile(msgspec.Struct, frozen=True):
    """A player of whom nothing is stored has the defaults."""

    id: str
    name: str | None = None
    """None until there is something to keep, and after an erasure."""
    avatar: int | None = None
    lobby: str | None = None
    external_id: str | None = None
    created_at: int | None = None
    generation: int = 0
    """Tokens of earlier generations are void."""
    voids: int | None = None
    """How often that has been raised. Before release 1.2, it rose by one."""
    erased: int = 0
    """Seats of earlier generations are those of the player as they were before an erasure."""
    erased_at: int = 0
    erased_from: str = ""
    """The lobby whose user they then were, so that a backup can have the erasure repeated."""
    signed_out_by: str = ""
    """A digest of the token and the key of the newest sign-out, if it had a key."""
    signed_out_at: int = 0
    signed_out_to: int = 0
    """The generation that it began."""
    banned_until: int = 0
    alias: str | None = None
    """The guest whom this lobby's user has adopted, and whose id they go by."""
    recovery: str | None = None
    """The digest of the recovery code."""
    links: str = "0"
    """A generation, and then `provider:digest` for each identity that was linked in it."""
    blocks: frozenset[str] = frozenset()
    friends: str = ""
    asking: str = ""
    """These two are as `store/friends` writes them, since few requests need them read."""
    games: int = 0
    wins: int = 0
    wins_gained: int = 0
    """`final_wins` less `wins`."""
    rounds: int = 0
    points: int = 0
    clean_rounds: int = 0
    blackbeards: int = 0
    rated_games: int = 0
    rated_at: int | None = None
    """When their newest rated game ended. Release 1.1 does not keep it."""
    rating: int = NEWCOMER.value
    deviation: float = NEWCOMER.deviation

    @property
    def player(self) -> Player | None:
        if self.name is None:
            return None
        user = self.lobby, self.external_id
        return Player(self.id, self.name, *user, self.generation, avatar=self.avatar)

    @property
    def sign_ins(self) -> dict[str, str]:
        """Each linked identity's digest, by provider."""
        generation, *links = self.links.split()
        return dict(link.split(":") for link in links) if int(generation) == self.generation else {}

    @property
    def void_links(self) -> list[str]:
        return [] if self.sign_ins else [link.split(":")[1] for link in self.links.split()[1:]]

    @property
    def times_void(self) -> int:
        """As `voids_of` in `profile.lua`."""
        return self.voids or (self.generation if self.generation < _FIRST_TIME else 1)

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation)

    def end_of_ban(self, now: int) -> int | None:
        """None if there is no ban, or it has no end."""
        return self.banned_until if now < self.banned_until < FOR_EVER else None


class Verdict(NamedTuple):
    profile: Profile
    refused: str | None
    """`banned` or `void`, if the token may not act. Only `profile.lua` decides that."""


def profile_script(database: Database, *names: str, flag: Flag | None = "allow-oom") -> Batch:
    """Those files of `lua/`, after `profile.lua`."""
    constants = {"RANKED_AFTER": PROVISIONAL_GAMES, "RANKED_MS": RANKED_MS, "TOP": TOP}
    constants["FIRST_TIME"] = _FIRST_TIME
    files = (f"players/{name}" for name in ("profile", *names))
    return Batch(database, *files, flag=flag, constants=constants)


def profile_keys(player_id: str, *more: str) -> tuple[int, list[str]]:
    """The partition and the keys of a script that begins with `profile.lua`."""
    return keys.partition_of(player_id), [f"profile:{player_id}", LEADERBOARD, *more]


def identity_of(player: Player) -> list[str]:
    """The fields and values that say who a profile is."""
    fields = {name: getattr(player, name) for name in ("name", "avatar", "lobby", "external_id")}
    return [str(part) for field in fields.items() if field[1] is not None for part in field]


class Profiles:
    """A change that gives None was refused: the player's token is void, or they are banned."""

    def __init__(self, database: Database) -> None:
        def script(name: str, flag: Flag | None = "allow-oom") -> Batch:
            return profile_script(database, f"profile_{name}", flag=flag)

        self._read = Batch(database, "players/profile_read", flag="no-writes")
        self._since = Batch(database, "redis/since", flag="no-writes")
        self._check = script("check", "no-writes")
        self._use, self._create = script("use"), script("use", flag=None)
        self._sign_out, self._ban, self._erase = script("sign_out"), script("ban"), script("erase")
        self._adopt, self._recovery = script("adopt", None), script("recovery", None)
        self._block, self._alias = script("block", None), script("alias", None)

    async def read(self, player_id: str) -> Profile:
        partition, names = profile_keys(player_id)
        return _decode(player_id, await self._read.submit(partition, names[0]))

    async def read_many(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        found = await asyncio.gather(*map(self.read, set(player_ids)))
        return {profile.id: profile for profile in found}

    async def use(
        self, player: Player, now: int, *, vouched: bool, rename: bool, create: bool
    ) -> Verdict:
        """Renews the profile, unless it refuses this player. `vouched` ignores the generation."""
        refused, flat = await (self._create if create else self._use).submit(
            *profile_keys(player.id, f"player:{player.id}", BANS),
            player.id,
            now,
            not vouched and player.generation,
            identity_of(player),
            rename and player.name,
            player.avatar is not None and str(player.avatar),
            create,
        )
        return Verdict(_decode(player.id, flat), refused and refused.decode())

    async def check(self, player: Player, now: int) -> Verdict:
        refused, flat = await self._check.submit(*profile_keys(player.id), player.generation, now)
        return Verdict(_decode(player.id, flat), refused and refused.decode())

    async def sign_out(self, player: Player, now: int, digest: str = "") -> Profile | None:
        return await _change(self._sign_out, player, [_REVOKED], now, digest or False)

    async def set_alias(self, user: Profile, now: int, guest_id: str) -> bool:
        """False if the user has had a seat, or has another alias than when they were read."""
        place = profile_keys(user.id, _REVOKED, *_tables_of(user.id))
        return bool(await self._alias.submit(*place, user.id, now, user.alias or False, guest_id))

    async def adopt(self, user: Player, now: int) -> Profile | None:
        """`user` has the guest's id and generation."""
        return await _change(self._adopt, user, [_REVOKED, RECOVERY_CODES], now, identity_of(user))

    async def set_recovery(self, player: Player, now: int, digest: str) -> Profile | None:
        return await _change(self._recovery, player, [RECOVERY_CODES], now, digest)

    async def block(self, player: Player, now: int, other: str, most: int) -> Profile | None:
        return await _change(self._block, player, [], now, other, most)

    async def unblock(self, player: Player, now: int, other: str) -> Profile | None:
        return await _change(self._block, player, [], now, other, False)

    async def set_ban(self, player_id: str, now: int, until: int | None, void: bool) -> None:
        place = profile_keys(player_id, _REVOKED, BANS)
        await self._ban.submit(*place, player_id, now, until or False, void)

    async def erase(self, player_id: str, now: int, lobby: str | None, due: int) -> Profile:
        place = profile_keys(player_id, _REVOKED, RECOVERY_CODES, ERASURES, *_tables_of(player_id))
        flat = await self._erase.submit(*place, player_id, now, lobby or "", due)
        return _decode(player_id, flat)

    async def revoked(self, since: int, hear: Hear) -> None:
        """Finds the players who were signed out, banned or erased since then, within a day."""
        await self._since.poll(_REVOKED, (since,), hear)


def _tables_of(player_id: str) -> list[str]:
    return [f"{name}:{player_id}" for name in ("history", "player", "left")]


async def _change(
    script: Batch, player: Player, more_keys: list[str], now: int, *args: Any
) -> Profile | None:
    place = profile_keys(player.id, *more_keys)
    flat = await script.submit(*place, player.id, now, player.generation, *args)
    return None if flat is None else _decode(player.id, flat)


def _decode(player_id: str, flat: list[bytes]) -> Profile:
    texts = [text.decode() for text in flat]
    fields: dict[str, Any] = dict(zip(texts[::2], texts[1::2], strict=True))
    blocks = fields.get("blocks", "").split()
    return msgspec.convert(fields | {"id": player_id, "blocks": blocks}, Profile, strict=False)
