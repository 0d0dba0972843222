"""What each request does at its table."""

from functools import partial
from typing import assert_never

from blackbeard_protocol import requests as r
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.process.parts import Runtime
from blackbeard_server.table import seating
from blackbeard_server.table.play import play, set_autopilot
from blackbeard_server.table.state import Change, Player, Table

Seating = r.CreateTable | r.JoinTable | r.QuickMatch | r.Rematch
AtTable = r.Start | r.RemovePlayer | r.LeaveTable | r.Watch | r.Unwatch | r.Autopilot | r.Emote


async def play_card(runtime: Runtime, watcher: Watcher, request: r.Play) -> bool:
    """False means that it was a repeat."""
    played = False

    def command(table: Table, now: int) -> Change:
        nonlocal played
        change = play(table, now, watcher.player_id, request.turn, request.card)
        played = change.table is not table
        return change

    await runtime.tables[request.table].change(command, watcher)
    return played


async def act(
    runtime: Runtime, watcher: Watcher, player: Player, request: Seating | AtTable
) -> str:
    """Gives the id of the table that the request was about."""
    match request:
        case r.CreateTable():
            return await runtime.matchmaker.create(watcher, player, request)
        case r.JoinTable():
            return await runtime.matchmaker.join(watcher, player, request)
        case r.QuickMatch():
            return await runtime.matchmaker.quick_match(watcher, player, request)
        case r.Rematch():
            return await runtime.matchmaker.rematch(watcher, player, request)
    live = runtime.tables[request.table]
    match request:
        case r.Watch():
            watcher.check_room(live.id)
            await live.enter(watcher)
        case r.Unwatch():
            await live.exit(watcher)
        case r.LeaveTable():
            await live.exit(watcher, partial(seating.leave, player_id=player.id))
        case r.Start():
            start = partial(seating.start, host_id=player.id, level=request.level)
            await live.change(start, watcher)
        case r.RemovePlayer():
            remove = partial(seating.remove_player, host_id=player.id, player_id=request.player)
            await live.change(remove, watcher)
        case r.Autopilot():
            await live.change(partial(set_autopilot, player_id=player.id, on=request.on), watcher)
        case r.Emote():
            emote = partial(seating.emote, player_id=player.id, phrase=request.emote)
            await live.change(emote, watcher)
        case _:
            assert_never(request)
    return live.id
