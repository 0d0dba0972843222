"""A player's tables: the unended ones as they stand, and the ended ones from their history."""

import asyncio
from typing import Literal

from blackbeard_protocol import view
from blackbeard_protocol.players import OwnTable, OwnTablePage
from blackbeard_protocol.record import RecordedSeat
from blackbeard_server.game import score
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.past_tables import PastTables
from blackbeard_server.players.projection import named
from blackbeard_server.players.results import Results
from blackbeard_server.store.players.histories import PastGame, cursor_of
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.table.opening import bot_seat
from blackbeard_server.table.projection import player_of, result_of, waiting_of
from blackbeard_server.table.state import Table


class OwnTables:
    def __init__(
        self,
        tables: LiveTables,
        lists: PlayerTables,
        past: PastTables,
        profiles: Profiles,
        results: Results,
    ) -> None:
        self._tables = tables
        self._lists = lists
        self._past = past
        self._profiles = profiles
        self._results = results

    async def settle(self, player_id: str) -> list[Table]:
        """Gives the unended tables, and counts any that has just ended without waiting for its
        outbox: a player who asks as they see the end must find it in their results."""
        listed = await self._tables.read_many(await self._lists.read(player_id))
        tables = [table for table in listed if table]
        ended = [table for table in tables if table.status == "ended" and not table.counted]
        await asyncio.gather(*map(self._results.count, ended))
        return [table for table in tables if table.belongs_to(player_id)]

    async def left(self, player_id: str) -> list[str]:
        return await self._lists.left(player_id)

    async def page(
        self,
        player_id: str,
        status: Literal[view.Status, "unended"] | None,
        after: str,
        most: int,
        thorough: bool = False,
    ) -> OwnTablePage:
        """`thorough` is as for `PastTables.page`."""
        own = await self.settle(player_id)
        unended = [table for table in own if status in (None, "unended", table.status)]
        games, cut_at = list[PastGame](), None
        if status in (None, "ended"):
            games, cut_at = await self._past.page(player_id, after, most + 1, thorough)
        found: dict[str, Table | PastGame] = {cursor_of(g.ended_at, g.table): g for g in games}
        ended = {(game.table, game.created_at) for game in games}  # Since they were read above.
        for table in unended:
            cursor = cursor_of(table.created_at, table.id)
            if (table.id, table.created_at) not in ended and (not after or cursor < after):
                found[cursor] = table
        if cut_at:
            found = {cursor: each for cursor, each in found.items() if cursor >= cut_at}
        cursors = sorted(found, reverse=True)[:most]
        page = [found[cursor] for cursor in cursors]
        others = {p for game in page if isinstance(game, PastGame) for p in game.people if p}
        people = await self._profiles.read_many(others | {player_id})
        return OwnTablePage(
            tables=[
                _unended(each, player_id)
                if isinstance(each, Table)
                else _ended(each, player_id, people)
                for each in page
            ],
            next=cursors[-1] if len(found) > most else cut_at,
        )


def _unended(table: Table, player_id: str) -> OwnTable:
    game, seat = table.game, table.require_seat(player_id)
    to_play = game.seat_to_play if game else None
    return OwnTable(
        table=table.id,
        status=table.status,
        seat=seat,
        seats=[RecordedSeat(player=player_of(each), bot=each.bot) for each in table.seats],
        your_turn=to_play == seat,
        to_play=to_play,
        round=game.round if game else 0,
        deadline=table.deadline,
        totals=score.totals(game.scores if game else (), len(table.seats)),
        result=None,
        created_at=table.created_at,
        started_at=table.started_at,
        ended_at=None,
        options=table.options,
        lesson=table.lesson,
        waiting=waiting_of(table),
        tournament=table.tournament_id,
    )


def _ended(game: PastGame, player_id: str, people: dict[str, Profile]) -> OwnTable:
    def seat(number: int) -> RecordedSeat:
        if level := game.bots.get(number):
            return RecordedSeat(player=player_of(bot_seat(number, level)), bot=level)
        if number == game.seat:
            return RecordedSeat(player=named(people[player_id]), bot=None)
        if (other := game.people[number]) is None:
            return RecordedSeat(player=None, bot=None)
        # A lobby's user may come back after an erasure, but not to the games from before it.
        erased = game.created_at < people[other].erased_at
        return RecordedSeat(player=named(Profile(other) if erased else people[other]), bot=None)

    return OwnTable(
        table=game.table,
        status="ended",
        seat=game.seat,
        seats=[seat(number) for number in range(len(game.people))],
        your_turn=False,
        to_play=None,
        round=game.round,
        deadline=None,
        totals=game.totals,
        result=result_of(game.reason, game.cause, game.totals, game.forfeits, game.rating_changes),
        rating_change=game.rating_change,
        created_at=game.created_at,
        started_at=game.started_at,
        ended_at=game.ended_at,
        voided=game.voided,
        options=game.options,
        tournament=game.tournament,
    )
