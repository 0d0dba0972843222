"""Takes a tournament through its stages. No node is the director: each stage's work is safe to
repeat, and ends with a compare-and-set, so any node can take over from one that died.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from hashlib import sha256
from random import Random

import structlog
from msgspec.structs import replace

from blackbeard_protocol.notices import TournamentEnded
from blackbeard_server.context import Context
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.store.lobbies.lobbies import LobbyStore
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.table.clock import HOUR, MINUTE
from blackbeard_server.tournaments import commands
from blackbeard_server.tournaments.book import Book, table_id_of
from blackbeard_server.tournaments.keeping import keep
from blackbeard_server.tournaments.ranking import field_of, rank
from blackbeard_server.tournaments.seating import seat_game
from blackbeard_server.tournaments.sheets import Sheet
from blackbeard_server.tournaments.shelf import Shelf
from blackbeard_server.tournaments.state import Tournament
from blackbeard_server.tournaments.tables import TournamentTables, person_of

log = structlog.get_logger(__name__)

_TABLES_AT_ONCE = 20


class Stages:
    def __init__(
        self,
        context: Context,
        shelf: Shelf,
        tables: TournamentTables,
        profiles: Profiles,
        lobbies: Lobbies,
    ) -> None:
        self._shelf = shelf
        self._tables = tables
        self._profiles = profiles
        self._lobbies = lobbies
        self._lobby_store = LobbyStore(context.database)
        self._clock = context.clock
        self._retention_ms = context.settings.retention_seconds * 1000

    async def step(self, book: Book) -> int | None:
        """Gives the time of its next wake-up, or None if there is more to do now."""
        tournament, now = book.tournament, self._clock.now()
        if (timed := commands.pass_time(book, now)) is not tournament:
            return await self._commit(book, timed)
        match tournament.stage:
            case "open":
                await rank(book)
                return tournament.starts_at or tournament.latest_end
            case "pairing":
                return await self._pair(book)
            case "seating":
                await self._at_each(self._present(book), lambda s: self._tables.tend(book, s))
                return await self._commit(book, replace(tournament, stage="playing"))
            case "playing":
                return await self._play(book, now)
            case "closing":
                return await self._close(book)
            case "scoring":
                await rank(book)
                return await self._commit(book, replace(tournament, stage="unsealing"))
            case "unsealing":
                await self._at_each(book.sheets(), lambda s: self._tables.unseal(s.table))
                await self._notify(tournament)
                return await self._commit(book, self._over(book))
            case "over":
                return await self._retire(book, now)

    async def _pair(self, book: Book) -> int | None:
        tournament, now = book.tournament, self._clock.now()
        blocks: dict[str, frozenset[str]] = {}
        async for entries in book.entries():
            entries = [entry for entry in entries if entry.status == "entered"]
            profiles = await self._profiles.read_many(entry.player for entry in entries)
            for entry in entries:
                profile = profiles[entry.player]
                if person_of(profile, entry) and profile.banned_until <= now:
                    blocks[entry.player] = profile.blocks
        if tournament.live and not blocks:
            return await self._commit(book, commands.close(tournament, now, cut_short=True))
        game, players = tournament.game + 1, sorted(blocks)
        if tournament.live:
            earlier = [sheet.players async for sheets in book.sheets() for sheet in sheets]
            chance = Random(f"{tournament.seed}:seating:{game}")
            rows = await asyncio.to_thread(
                seat_game, players, tournament.seats, earlier, blocks, chance
            )
            seated = [
                Sheet(table_id_of(tournament, str(game), str(number)), game, tuple(row))
                for number, row in enumerate(rows)
            ]
        else:
            seated = [solo_sheet(tournament, player) for player in players]
        firsts = (*tournament.first_sheets, book.head.sheets + 1) if tournament.live else (1,)
        paired = replace(tournament, stage="seating", first_sheets=firsts)
        return await self._commit(book, paired, *seated)

    async def _play(self, book: Book, now: int) -> int | None:
        tournament = book.tournament
        if not tournament.live:
            await rank(book)
            return tournament.latest_end
        # Each table reports for itself. This finds one that cannot, having been lost or damaged.
        await self._at_each(self._present(book), lambda s: self._tables.tend(book, s))
        if all([sheet.ended async for sheets in self._present(book) for sheet in sheets]):
            if tournament.game < tournament.games:
                return await self._commit(book, replace(tournament, stage="pairing"))
            return await self._commit(book, commands.close(tournament, now))
        await rank(book)
        return min(now + MINUTE, tournament.latest_end)

    async def _close(self, book: Book) -> int | None:
        tournament = book.tournament
        await self._at_each(book.sheets(), lambda s: self._tables.close(book, s))
        counted = tuple(range(1, tournament.games * tournament.options.rounds + 1))
        if tournament.cancelled or tournament.cut_short:
            counted = tuple(sorted((await field_of(book))[1].deals))
        return await self._commit(book, replace(tournament, stage="scoring", deals=counted))

    async def _notify(self, tournament: Tournament) -> None:
        lobby = await self._lobby_store.get(tournament.lobby) if tournament.lobby else None
        if lobby is None:
            return
        source = f"tournament:{tournament.id}:{tournament.created_at}"
        notice = TournamentEnded(
            id=f"n_{sha256(source.encode()).hexdigest()[:24]}",
            metadata=json.loads(tournament.metadata),
            at=tournament.latest_end,
            tournament=tournament.id,
            status=tournament.status,
        )
        ranked, to_webhook = [(0, notice.model_dump_json())], lobby.webhook is not None
        await self._lobbies.feed_of(lobby).append(self._clock.now(), source, ranked, to_webhook)

    def _over(self, book: Book) -> Tournament:
        tournament, kept = book.tournament, self._retention_ms
        if tournament.director and not book.head.sheets:  # Anyone can make these.
            kept = min(kept, HOUR)
        kept_until = max(tournament.kept_until, self._clock.now() + kept)
        return replace(tournament, stage="over", kept_until=kept_until)

    async def _retire(self, book: Book, now: int) -> int | None:
        head, tournament = book.head, book.tournament
        if head.ranked != head.changes:
            await rank(book)
            return None
        worth_keeping = head.sheets and not tournament.cancelled
        if (archive := self._shelf.archive) and worth_keeping and head.archived != head.changes:
            await keep(archive, book)
            await self._shelf.store.put(book.id, "archived", head.changes)
        if now < tournament.kept_until:
            return tournament.kept_until
        await self._shelf.delete(book)
        return None

    async def _commit(self, book: Book, after: Tournament, *seated: Sheet) -> int | None:
        if await self._shelf.commit(book, after, seated=seated):
            if after.stage == "seating":
                log.info(
                    "tournament_seated", tournament=after.id, game=after.game, tables=len(seated)
                )
            elif after.stage == "over":
                log.info("tournament_ended", tournament=after.id, status=after.status)
        return None

    def _present(self, book: Book) -> AsyncIterator[list[Sheet]]:
        return book.sheets(book.sheets_of_game(book.tournament.game))

    async def _at_each(
        self, slices: AsyncIterator[list[Sheet]], work: Callable[[Sheet], Awaitable[None]]
    ) -> None:
        async for sheets in slices:
            for start in range(0, len(sheets), _TABLES_AT_ONCE):
                await asyncio.gather(*map(work, sheets[start : start + _TABLES_AT_ONCE]))


def solo_sheet(tournament: Tournament, player_id: str) -> Sheet:
    players = player_id, *[None] * (tournament.seats - 1)
    return Sheet(table_id_of(tournament, player_id), 1, players)
