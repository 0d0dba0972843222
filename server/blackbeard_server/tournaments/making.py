"""New tournaments: those that a director asks for, and each day's."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.lobby import User
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_protocol.tournaments import LobbyTournamentRequest
from blackbeard_server.archive.sql import ArchiveAway
from blackbeard_server.context import Context
from blackbeard_server.live_tables import ids
from blackbeard_server.live_tables.fleet import Fleet
from blackbeard_server.lobbies.blame import blaming
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.lobbies.reservations import KEY_HEADER
from blackbeard_server.players.blocked_names import BlockedNames
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support.quota import Quota
from blackbeard_server.table.clock import DAY
from blackbeard_server.table.state import Options
from blackbeard_server.tournaments import commands
from blackbeard_server.tournaments.own import OwnTournaments
from blackbeard_server.tournaments.shelf import Shelf
from blackbeard_server.tournaments.state import LONGEST_MS, Asker, Entry, Tournament

_AHEAD_DAYS = 365
_PLAYERS_AHEAD_DAYS = 31
_MADE_AN_HOUR = 30
_USERS_AT_ONCE = 50


def daily_id(now: int) -> str:
    return f"daily-{datetime.fromtimestamp(now // 1000, UTC):%Y-%m-%d}"


class Making:
    def __init__(
        self,
        context: Context,
        shelf: Shelf,
        own: OwnTournaments,
        fleet: Fleet,
        players: PlayerParts,
    ) -> None:
        self._context = context
        self._clock = context.clock
        self._shelf = shelf
        self._own = own
        self._fleet = fleet
        self._players = players
        self._blocked_names = BlockedNames(context.settings.blocked_names_file)
        most = int(_MADE_AN_HOUR * context.budgets.scale)
        self._quota = Quota(context.clock, "make {} tournaments", player=most, address=4 * most)

    async def make(
        self, asker: Asker, asked: LobbyTournamentRequest, key: str | None, source: str | None
    ) -> str:
        """The id of a new tournament, or of the one that this key has already made."""
        self._check_rights(asker, asked)
        origin = ids.origin_of(json.dumps(asked.model_dump(exclude_defaults=True), sort_keys=True))
        candidates = self._ids_for(asker, key)
        for id in candidates if key else ():
            if await self._is_repeat(id, origin):
                return id
        tournament = _drawn_up(candidates[0], asker, asked, self._clock.now())
        self._context.status.check_room_for_table()
        await self._fleet.require({"tournament"})
        if asker.player:
            if source is not None:
                self._quota.take(asker.player.id, source)
            await self._players.accounts.enrol(asker.player)
            await self._own.add(asker.player.id, tournament.id)
        entries = []
        if asker.lobby and asked.players:
            entries = await self._invite(asker.lobby, asked.players, tournament.id)
        if not await self._shelf.commit(None, replace(tournament, origin=origin), entries):
            await self._is_repeat(tournament.id, origin)
        return tournament.id

    async def make_daily(self, now: int) -> None:
        """Its seed is drawn like any other, so nobody can work it out from the date."""
        await self._fleet.require({"tournament"})
        midnight, asked = now - now % DAY, OptionsRequest(rounds=3)
        daily = Tournament(
            daily_id(now),
            now,
            ids.new_seed(),
            live=False,
            seats=4,
            options=_options(asked, live=False),
            name="Deal of the day",
            starts_at=midnight,
            ends_at=midnight + DAY,
            public=True,
            kept_until=midnight + 2 * DAY,  # Or one that was ended early could be made again.
        )
        await self._shelf.commit(None, commands.begin(daily))

    def _check_rights(self, asker: Asker, asked: LobbyTournamentRequest) -> None:
        if asked.players and not asker.lobby:
            raise Refusal("forbidden", "`players`: only a lobby has users to name.", "players")
        if asker.player is None:
            return
        for field, given in ("public", asked.public), ("metadata", asked.metadata is not None):
            if given:
                message = f"`{field}`: only a lobby or the operator may set it."
                raise Refusal("forbidden", message, field)
        if asked.name and self._blocked_names.blocks(asked.name):
            message = "`name`: holds a word that is not allowed."
            raise Refusal("invalid_request", message, "name", reason="name_blocked")

    def _ids_for(self, asker: Asker, key: str | None) -> list[str]:
        """With a key: its id under the present secret, and then under the previous one."""
        if key is None:
            return [ids.new_table_id()]
        director = asker.player or asker.lobby
        cause = "tournament", director.id if director else "", key
        return [ids.derived_table_id(secret, *cause) for secret in self._context.secrets()]

    async def _is_repeat(self, id: str, origin: str) -> bool:
        book = None
        with suppress(ArchiveAway):  # Then it is not in Redis, and its key is an old one at best.
            book = await self._shelf.find(id)
        if book and book.tournament.origin != origin:
            message = "That key was used for a tournament with other fields. Use a new key."
            raise Refusal("key_reused", message, KEY_HEADER)
        return book is not None

    async def _invite(self, lobby: Lobby, users: Sequence[User], id: str) -> list[Entry]:
        entries: dict[int, Entry] = {}

        async def invite(number: int) -> None:
            user = player_for(lobby, users[number].id, users[number].name, users[number].avatar)
            with blaming(f"players.{number}.id", "banned", "too_many_tables"):
                player = await self._players.users.vouch(user, seated=True)
                await self._own.add(player.id, id)
            entries[number] = Entry(player.id, player.generation)

        for start in range(0, len(users), _USERS_AT_ONCE):
            some = range(len(users))[start : start + _USERS_AT_ONCE]
            for trouble in await asyncio.gather(*map(invite, some), return_exceptions=True):
                if trouble:
                    # With a key, a repeat of this request may have made it meanwhile.
                    if await self._shelf.current(id) is None:
                        await asyncio.gather(
                            *(self._own.drop(e.player, id) for e in entries.values())
                        )
                    raise trouble
        return [entries[number] for number in sorted(entries)]


def _drawn_up(id: str, asker: Asker, asked: LobbyTournamentRequest, now: int) -> Tournament:
    live = asked.format == "live"
    if asked.games != 1 and not live:
        raise _invalid("games", "a solo has one game. Ask for more `options.rounds`")
    seen: dict[str, int] = {}
    for number, user in enumerate(asked.players or ()):
        if (first := seen.setdefault(user.id, number)) != number:
            raise _invalid(f"players.{number}.id", f"this user is already `players.{first}`")
    starts_at, ends_at = _times(asked, now, _PLAYERS_AHEAD_DAYS if asker.player else _AHEAD_DAYS)
    return Tournament(
        id,
        now,
        ids.new_seed(),
        live,
        asked.seats,
        _options(asked.options, live),
        asked.games,
        asked.name,
        starts_at,
        ends_at,
        asked.public,
        json.dumps(asked.metadata, ensure_ascii=False),
        lobby=asker.lobby.id if asker.lobby else None,
        director=asker.player.id if asker.player else None,
        director_generation=asker.player.generation if asker.player else 0,
        invited=bool(asked.players),
    )


def _options(asked: OptionsRequest, live: bool) -> Options:
    if asked.public:
        raise _invalid("options.public", "its tables are sealed. `public` lists the tournament")
    if live and not asked.turn_seconds:
        raise _invalid("options.turn_seconds", "a live tournament needs a clock")
    clock = asked.turn_seconds if live or "turn_seconds" in asked.model_fields_set else 0
    return replace(Options(**asked.model_dump()), next_leader="rotate", turn_seconds=clock)


def _times(asked: LobbyTournamentRequest, now: int, days: int) -> tuple[int | None, int | None]:
    start = max(asked.starts_at or now, now)
    if start > now + days * DAY:
        raise _invalid("starts_at", f"may be {days} days ahead at most")
    if asked.ends_at is not None and not start < asked.ends_at <= start + LONGEST_MS:
        raise _invalid("ends_at", "must be after the start and after now, by 31 days at most")
    if asked.format == "live":
        if asked.starts_at and start == now and not asked.players:
            raise _invalid("starts_at", "has passed, so nobody could enter")
        return asked.starts_at and start, asked.ends_at
    return asked.starts_at or now, asked.ends_at or start + DAY


def _invalid(field: str, cause: str) -> Refusal:
    return Refusal("invalid_request", f"`{field}`: {cause}.", field)
