"""Each player's ended tables. Adding one also counts it in their profile, in the same step."""

import re
from typing import Any

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.store.players.profiles import (
    RATED,
    identity_of,
    profile_keys,
    profile_script,
)
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.rating import NEWCOMER
from blackbeard_server.table.state import Options, Player, RatingChange, Skill

MOST_GAMES = 200
KEPT_MS = 365 * 24 * 3600 * 1000

# Their order is part of the stored format.
ENDINGS = (
    *("finished", "abandoned", "cancelled"),
    *(None, "no_show", "everyone_left", "idle", "lobby", "operator"),
)
OPTIONS = (
    *("rounds", "turn_seconds", "bot_delay_ms", "joker_then_pirate", "public"),
    *("next_leader", "spectators"),
)

_USUAL = OptionsRequest().model_dump()
_HEX_ID = re.compile("g_[0-9a-f]{20}|u_[0-9a-f]{24}")
_KINDS = {10: "g", 12: "u"}
_CURSOR = re.compile(b"([0-9]{13})-([0-9A-Za-z]+)")


class PastGame(Struct, frozen=True):
    """An ended table, as one of its people keeps it. It names nobody, so erasure can skip it."""

    table: str
    created_at: int
    started_at: int | None
    ended_at: int
    seat: int
    round: int
    people: list[str | None]
    """By seat, the id of each other person."""
    bots: dict[int, str]
    totals: list[int]
    reason: str
    cause: str | None
    rating_changes: list[int | None]
    forfeits: list[int] = []
    """Empty if release 1.1 stored it."""
    rating_change: int | None = None
    """What was added to this player's rating."""
    tournament: str | None = None
    options: Options | None = None
    """None if release 1.1 stored it."""
    voided: bool = False
    """It is no part of the entry: `voids.py` has it."""


class _Packed(Struct, array_like=True):
    """What follows an entry's cursor. Times count back from the end.

    Add a field at the end, with a default: an older release ignores what it does not know.
    """

    created: int
    started: int | None
    seat: int
    round: int
    people: list[bytes | None]
    bots: dict[int, str]
    totals: list[int]
    reason: int
    cause: int
    rating_changes: list[int | None]
    forfeits: int = 0
    """A bit for each seat."""
    rating_change: int | bool | None = True
    """True if it is the seat's own of `rating_changes`."""
    tournament: str | None = None
    options: dict[int, Any] | None = None
    """Those that are not the default, by their place in `OPTIONS`."""


def cursor_of(time: int, table_id: str) -> str:
    return f"{time:013}-{table_id}"


class Histories:
    def __init__(self, database: Database) -> None:
        self._add = profile_script(database, "history", "history_add")
        self._page = Batch(database, "players/history", "players/history_page", flag="no-writes")

    async def add(
        self,
        player: Player,
        now: int,
        game: PastGame,
        sums: dict[str, int],
        change: RatingChange | None,
        base: Skill | None = None,
    ) -> Skill | None:
        """Adds `sums` to the profile's fields of those names. A repeat does nothing.

        If the player's rating is not `base`, this stores nothing and gives what it is.
        """
        entry = _pack(replace(game, rating_change=change.points if change else None))
        found = await self._add.submit(
            *profile_keys(player.id, f"history:{player.id}", RATED),
            player.id,
            now,
            player.generation,
            identity_of(player),
            # Redis's MessagePack has no type for bytes, but takes any in a string.
            Raw(b"\xda" + len(entry).to_bytes(2) + entry),
            game.created_at,
            MOST_GAMES,
            sums,
            (NEWCOMER.value, NEWCOMER.deviation),
            base or False,
            change or False,
        )
        return Skill(int(found[0]), float(found[1])) if found else None

    async def page(
        self, player_id: str, now: int, after: str = "", most: int = MOST_GAMES
    ) -> list[PastGame]:
        """Newest first, from the one that follows the cursor `after`."""
        place = keys.partition_of(player_id), f"history:{player_id}"
        games = map(_unpack, await self._page.submit(*place, after or False, most))
        return [game for game in games if game.ended_at > now - KEPT_MS]


def _pack(game: PastGame) -> bytes:
    packed = _Packed(
        game.ended_at - game.created_at,
        None if game.started_at is None else game.ended_at - game.started_at,
        game.seat,
        game.round,
        [None if person is None else _pack_id(person) for person in game.people],
        game.bots,
        game.totals,
        ENDINGS.index(game.reason),
        ENDINGS.index(None if game.cause == "tournament" else game.cause),  # Unknown to 1.1.
        game.rating_changes,
        sum(1 << seat for seat in game.forfeits),
        game.rating_change == _own_change(game) or game.rating_change,
        tournament=game.tournament,
        options=_pack_options(game.options) if game.options else None,
    )
    return cursor_of(game.ended_at, game.table).encode() + msgpack.encode(packed)


def _unpack(entry: bytes) -> PastGame:
    cursor = _CURSOR.match(entry)
    assert cursor is not None
    ended_at, packed = int(cursor[1]), msgpack.decode(entry[cursor.end() :], type=_Packed)
    closed = packed.tournament and ENDINGS[packed.reason] == "cancelled"
    return PastGame(
        cursor[2].decode(),
        ended_at - packed.created,
        None if packed.started is None else ended_at - packed.started,
        ended_at,
        packed.seat,
        packed.round,
        [None if person is None else _unpack_id(person) for person in packed.people],
        packed.bots,
        packed.totals,
        str(ENDINGS[packed.reason]),
        ENDINGS[packed.cause] or ("tournament" if closed else None),
        packed.rating_changes,
        [seat for seat in range(len(packed.people)) if packed.forfeits >> seat & 1],
        _own_change(packed) if packed.rating_change is True else packed.rating_change,
        tournament=packed.tournament,
        options=None if packed.options is None else _unpack_options(packed.options),
    )


def _own_change(game: PastGame | _Packed) -> int | None:
    return game.rating_changes[game.seat] if game.rating_changes else None


def _pack_options(options: Options) -> dict[int, Any]:
    chosen = ((place, name, getattr(options, name)) for place, name in enumerate(OPTIONS))
    return {place: value for place, name, value in chosen if value != _USUAL[name]}


def _unpack_options(packed: dict[int, Any]) -> Options:
    return Options(**{name: packed.get(place, _USUAL[name]) for place, name in enumerate(OPTIONS)})


def _pack_id(player_id: str) -> bytes:
    """Ids are most of an entry, and half the size out of hex. The length tells the kind."""
    if _HEX_ID.fullmatch(player_id):
        return bytes.fromhex(player_id[2:])
    return player_id.encode().ljust(max(_KINDS) + 1)


def _unpack_id(packed: bytes) -> str:
    kind = _KINDS.get(len(packed))
    return f"{kind}_{packed.hex()}" if kind else packed.decode().rstrip()
