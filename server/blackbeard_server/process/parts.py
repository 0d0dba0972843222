"""A node's packages, lowest first. Each wires itself, from the context and those before it."""

import asyncio

from blackbeard_server.coach.wiring import wire_coach
from blackbeard_server.context import Context
from blackbeard_server.http.app import make_app
from blackbeard_server.http.wiring import HttpParts
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.wiring import LobbyParts
from blackbeard_server.matchmaking.wiring import wire_matchmaking
from blackbeard_server.past_games.wiring import PastParts
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.process.vitals import Vitals
from blackbeard_server.push.wiring import PushParts
from blackbeard_server.tournaments.wiring import TournamentParts
from blackbeard_server.websocket.handoff import Channels
from blackbeard_server.websocket.wiring import wire_websocket


class Parts:
    def __init__(self, context: Context, channels: Channels | None) -> None:
        self.context = context
        self.live = live = LiveParts(context)
        self.players = players = PlayerParts(context, live)
        matchmaker = wire_matchmaking(context, live, players)
        push = PushParts(context, live, players)
        self.lobby = lobby = LobbyParts(context, live, players)
        self.past = past = PastParts(context, live, players, lobby)
        self.tournaments = tournaments = TournamentParts(context, live, players, lobby, past)
        self.gateway = wire_websocket(context, live, players, matchmaker, lobby.lobbies, channels)
        self.gateway.silence_listeners.append(push.hear_of_silence)
        http = HttpParts(
            context, live, players, lobby, tournaments, push, past, wire_coach(context, live)
        )
        self.app = make_app(http.callers, context.budgets, *http.routers)
        Vitals(context.status, context.settings.overload_lag_seconds).watch(context)

    async def retire(self) -> None:
        """Waits until Redis knows that nobody watches here, then leaves the list of nodes."""
        while self.live.tables.watched:
            await asyncio.sleep(0.02)
        await self.context.close()
        await self.context.nodes.forget(self.context.node)
