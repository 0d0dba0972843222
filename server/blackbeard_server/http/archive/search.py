"""Finds players and tables in whatever the operator typed or pasted."""

import asyncio
import re
import unicodedata
from contextlib import suppress
from urllib.parse import unquote

from blackbeard_protocol.base import Outbound
from blackbeard_protocol.fields import table_id
from blackbeard_server.archive.names import Names
from blackbeard_server.archive.sql import ArchiveAway, NoArchive
from blackbeard_server.http.admin.models import AdminTable, PlayerSummary
from blackbeard_server.http.admin.projection import summary_of
from blackbeard_server.http.admin.tables import AllTables
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.lobbies.lobbies import LobbyStore
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.support.clock import Clock

_PLAYER = re.compile(r"\b(?:g_[0-9a-f]{20}|u_[0-9a-f]{24})\b")
_LINK = re.compile(r"(?:[#&](?:table|replay)=|/t/|/v1/tables/)([0-9A-Za-z]+)")
# Ten of the characters that ids are made of, whole or in two halves, wherever they begin.
_HALF = "[2-9A-HJKMNP-TV-Z]{5}"
_CODE = re.compile(rf"\b(?=({_HALF}[\s\u2010-\u2015\u2212-]*{_HALF})\b)", re.IGNORECASE)
_MOST_IDS = 10


class Found(Outbound):
    """What a search found."""

    players: list[PlayerSummary]
    """First those found by an id, and then by name."""
    tables: list[AdminTable]
    more: bool
    """More names begin so than `limit` let through."""


class Search:
    def __init__(
        self,
        names: Names,
        players: PlayerParts,
        tables: AllTables,
        lobbies: LobbyStore,
        clock: Clock,
    ) -> None:
        self._names = names
        self._players = players
        self._tables = tables
        self._lobbies = lobbies
        self._clock = clock

    async def find(self, typed: str, most: int) -> Found:
        """What Redis alone finds is given even with no archive, or one that is away."""
        text = unicodedata.normalize("NFKC", unquote(typed))
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
        lobbies, users = await self._lobbies.all(), self._players.users
        ids = _PLAYER.findall(text.lower())[:_MOST_IDS]
        ids += await asyncio.gather(*(users.player_id(player_for(each, typed)) for each in lobbies))
        named, trouble = [], None
        try:
            named = await self._names.starting(typed, most + 1)
        except (NoArchive, ArchiveAway) as refusal:
            trouble = refusal
        tables = [t for t in await asyncio.gather(*map(self._table, _table_ids_in(text))) if t]
        profiles = await self._players.profiles.read_many(ids := ids + named[:most])
        names = {lobby.id: lobby.name for lobby in lobbies}
        players = [
            summary_of(profiles[each], names, self._clock.now())
            for each in dict.fromkeys(ids)
            if profiles[each] != Profile(each)
        ]
        if trouble and not (players or tables):
            raise trouble
        return Found(players=players, tables=tables, more=len(named) > most)

    async def _table(self, code: str) -> AdminTable | None:
        try:
            return await self._tables.read(code)
        except (TableNotFound, ArchiveAway):
            return None


def _table_ids_in(text: str) -> list[str]:
    found = []
    for code in *_LINK.findall(text), *_CODE.findall(text), text:
        with suppress(ValueError):
            found.append(table_id(code))
    return [code for code in dict.fromkeys(found) if code.isascii() and code.isalnum()][:_MOST_IDS]
