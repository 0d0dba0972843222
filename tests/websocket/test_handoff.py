"""Two nodes in this process stand for two workers, so that a test can choose and hold each."""

import asyncio
import json
import os
import socket
from contextlib import ExitStack

import pytest
from websockets.frames import TEXT, Frame

from blackbeard_server.websocket import handoff
from blackbeard_server.websocket.handoff import Channels, Handoff
from tests.faults.moves import finish
from tests.harness.server import eventually
from tests.harness.wire import level, play_cards, seat_people, to_play
from tests.players.app import App


@pytest.fixture
def workers(start_node, monkeypatch):
    """Starts a worker that every table belongs to, and another."""
    monkeypatch.setattr(Handoff, "_worker_of", lambda *_: 0)
    monkeypatch.setattr(handoff, "_ANSWER_SECONDS", 60)

    async def start(**settings):
        with ExitStack() as stack:
            pairs = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(2)]
            for pair in pairs:
                list(map(stack.enter_context, pair))
            nodes = []
            for own, (inlet, _) in enumerate(pairs):
                outlets = tuple(os.dup(outlet.fileno()) for _, outlet in pairs)
                channels = Channels(own, os.dup(inlet.fileno()), outlets)
                nodes.append(await start_node(channels=channels, **settings))
            return nodes

    return start


@pytest.fixture
def seat(connect):
    """Gives three seats, the table, and the second seat, which is away from home and is to play."""

    async def seat(home, away, **hello):
        wires = [await connect(node, deltas=True, **hello) for node in (home, away, home)]
        table = await seat_people(wires, rounds=1, turn_seconds=600)
        while to_play(wires, table) is not wires[1]:
            await play_cards(wires, table, 1)
        return wires, table, wires[1]

    return seat


def players_on(node):
    return {connection.player_id for connection in node.parts.gateway._connections}


async def has_moved(wire, away, home):
    await eventually(lambda: wire.id not in players_on(away))
    return wire.id in players_on(home)


def after_the_answer(monkeypatch, happen):
    """Makes something happen between the taker's answer and the giver's reading it."""
    loop = asyncio.get_running_loop()
    receive = loop.sock_recv

    async def receive_late(line, size):
        if (received := await receive(line, size)) == b"y":
            await happen()
        return received

    monkeypatch.setattr(loop, "sock_recv", receive_late)


async def test_a_player_moves_with_their_first_card_and_nobody_can_tell(workers, seat):
    home, away = await workers()
    wires, table, mary = await seat(home, away)
    heard = [len(wire.frames) for wire in wires]

    await play_cards(wires, table, 1)

    assert await has_moved(mary, away, home)
    await eventually(lambda: not away.parts.live.tables.watched)
    await finish(wires, table)
    for wire, start in zip(wires, heard, strict=True):
        updates = [frame for frame in wire.frames[start:] if frame["type"] == "update"]
        assert not any(update["resync"] for update in updates)
        assert len(wire.events(table, "card_played")) == 60
        assert "seat_changed" not in {e["type"] for update in updates for e in update["events"]}
        assert "options" not in updates[0]["view"], "it still takes deltas"
        assert {update["you"]["seat"] for update in updates} == {wires.index(wire)}


async def test_the_inbox_the_rate_and_signing_out_go_along(workers, seat, connect):
    home, away = await workers(requests_per_second=1, request_burst=100)
    wires, table, mary = await seat(home, away, inbox=True)
    while (await mary.request("ping"))["type"] == "pong":
        pass

    await play_cards(wires, table, 1)

    assert await has_moved(mary, away, home)
    assert "error" in [(await mary.request("ping"))["type"] for _ in range(50)]
    other = await (await connect(away, token=mary.token)).ok("create_table", seats=3)
    await mary.until(lambda: {"type": "inbox", "table": other, "kind": "seated"} in mary.frames)
    await App(away, mary.token).ok("POST", "/me/sign-out")
    assert await mary.close_code() == 1008


async def test_what_happens_while_it_moves_is_made_up_for(workers, seat, monkeypatch):
    home, away = await workers()
    wires, table, mary = await seat(home, away)
    watch = Handoff.watch

    async def watch_late(*arguments):
        await mary.socket.send(json.dumps({"type": "ping", "id": "meanwhile"}))
        await wires[0].ok("autopilot", table=table, on=True)
        await wires[0].ok("autopilot", table=table, on=False)
        await watch(*arguments)

    monkeypatch.setattr(Handoff, "watch", watch_late)
    heard = len(mary.frames)
    await play_cards(wires, table, 1)

    await mary.until(lambda: mary.frames[-1]["type"] == "pong")
    kinds = [(frame["type"], frame.get("resync")) for frame in mary.frames[heard:]]
    assert kinds == [("update", True), ("update", False), ("ok", None), ("pong", None)]
    assert await has_moved(mary, away, home)
    await finish(wires, table)


@pytest.mark.parametrize("sent", [1, 2, 6, 9, 1000])
async def test_a_socket_with_a_frame_under_way_stays(workers, seat, monkeypatch, sent):
    home, away = await workers()
    wires, table, mary = await seat(home, away)
    (connection,) = away.parts.gateway._connections
    ping = Frame(TEXT, b'{"type":"ping"}').serialize(mask=True)

    async def send_a_part():
        connection.socket.silent_rounds = 1
        mary.socket.transport.write(ping[:sent])
        await eventually(lambda: not connection.socket.silent_rounds)

    after_the_answer(monkeypatch, send_a_part)
    await play_cards(wires, table, 1)
    mary.socket.transport.write(ping[sent:])

    await mary.until(lambda: mary.frames[-1]["type"] == "pong")
    await finish(wires, table)
    assert players_on(away) == {mary.id}


@pytest.mark.parametrize(
    "settings", [{"connections_per_node": 2}, {"compression": True}], ids=["full", "compressed"]
)
async def test_a_socket_stays_if_the_worker_could_not_serve_it(workers, seat, settings):
    home, away = await workers(**settings)
    wires, table, mary = await seat(home, away)

    await finish(wires, table)

    assert players_on(away) == {mary.id}


async def test_moving_takes_no_address_past_its_limit(workers, seat):
    home, away = await workers(connections_per_address=2, trusted_proxies="127.0.0.1")
    wires, table, mary = await seat(home, away, headers={"X-Forwarded-For": "203.0.113.7"})

    await finish(wires, table)

    assert players_on(away) == {mary.id}


async def test_a_socket_stays_if_the_worker_does_not_answer(workers, seat, monkeypatch):
    home, away = await workers()
    wires, table, mary = await seat(home, away)
    monkeypatch.setattr(handoff, "_ANSWER_SECONDS", 0.01)
    asyncio.get_running_loop().remove_reader(home.parts.gateway._handoff._inlet)

    await play_cards(wires, table, 6)
    await home.parts.gateway.start()

    await finish(wires, table)
    assert players_on(away) == {mary.id}


async def test_one_who_watches_two_tables_stays_and_so_does_one_among_bots(workers, seat, connect):
    home, away = await workers()
    wires, table, mary = await seat(home, away)
    solo, options = await connect(away), {"rounds": 1, "bot_delay_ms": 0}
    own = await solo.ok("create_table", seats=3, bots=["easy", "easy"], options=options)
    await mary.ok("watch", table=own)

    await asyncio.gather(finish(wires, table), solo.play_out(own))

    assert players_on(away) == {mary.id, solo.id}


async def test_a_socket_that_moves_while_redis_is_away_stays_open_and_plays_on(
    workers, seat, redis
):
    home, away = await workers()
    wires, table, mary = await seat(home, away)
    move = await mary.my_turn(table)

    redis.freeze()
    assert await mary.refused("play", **move) == "unavailable"
    redis.thaw()

    async def is_played():
        return (await mary.request("play", **move))["type"] == "ok"

    await eventually(is_played)
    assert await has_moved(mary, away, home)
    await level(wires, table)
    await finish(wires, table)


async def test_a_ban_that_comes_while_the_taker_stands_still_closes_the_socket(
    workers, seat, clock
):
    home, away = await workers()
    _, table, mary = await seat(home, away)
    adopt = home.parts.gateway._adopt

    async def adopt_late(*arguments):
        await away.parts.players.accounts.ban(mary.id, None, void_tokens=False)
        clock.advance(seconds=13)
        await home.parts.gateway._sessions.dismiss_revoked()
        await adopt(*arguments)

    home.parts.gateway._handoff.open(lambda _: True, adopt_late)
    await mary.socket.send(json.dumps({"type": "play", **await mary.my_turn(table)}))

    assert await mary.close_code() == 1008
