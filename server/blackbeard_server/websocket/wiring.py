"""Puts the gateway together."""

from blackbeard_server.context import Context
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.matchmaking.matchmaker import Matchmaker
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.websocket.gateway import Gateway
from blackbeard_server.websocket.greeting import Greeter
from blackbeard_server.websocket.handoff import Channels, Handoff
from blackbeard_server.websocket.requests import Requests
from blackbeard_server.websocket.sessions import Sessions


def wire_websocket(
    context: Context,
    live: LiveParts,
    players: PlayerParts,
    matchmaker: Matchmaker,
    lobbies: Lobbies,
    channels: Channels | None,
) -> Gateway:
    sessions = Sessions(players.profiles, context.clock)
    greeter = Greeter(context, players.tokens, players.accounts, lobbies, players.unended)
    requests = Requests(context, live.tables, matchmaker)
    handoff = Handoff(channels, live.tables, context.tasks) if channels else None
    gateway = Gateway(context, lobbies, greeter, requests, sessions, handoff)

    live.subscriber.news_listeners.append(sessions.hear)
    context.on_start(gateway.start)
    context.every(1, sessions.dismiss_revoked)
    context.closing.callback(gateway.abort)
    if handoff:
        context.closing.callback(handoff.close)
    return gateway
