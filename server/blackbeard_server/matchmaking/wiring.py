"""Puts the matchmaker together."""

from blackbeard_server.context import Context
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.matchmaking.matchmaker import Matchmaker
from blackbeard_server.matchmaking.quick_match import QuickMatches
from blackbeard_server.matchmaking.rematches import Rematches
from blackbeard_server.matchmaking.seats import Seats
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.tables.match_pool import MatchPool


def wire_matchmaking(context: Context, live: LiveParts, players: PlayerParts) -> Matchmaker:
    clock, tables, unended = context.clock, live.tables, players.unended
    seats = Seats(context, tables, unended, players.accounts)
    pool = MatchPool(context.database, clock)
    quick = QuickMatches(pool, tables, seats, unended, players.profiles, clock)
    rematches = Rematches(tables, unended, seats, players.invitations, live.derived, clock)
    live.outbox.add(rematches.handler())
    if not context.settings.sandbox:
        context.lacks.add("sandbox")
    return Matchmaker(context, live.derived, seats, quick, rematches, players.invitations)
