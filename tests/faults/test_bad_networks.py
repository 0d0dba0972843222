"""Phones that change network, drop out, come back and stop reading."""

import asyncio
import json
import socket

import pytest

from tests.faults.cable import Cable
from tests.faults.moves import (
    insist,
    move_to,
    overtake,
    seat_of,
    second_device,
    three_people,
    turn,
)
from tests.harness.server import eventually
from tests.harness.wire import Wire, level, play_cards, to_play


async def on_a_phone(stack, connect, wire, node, table):
    """Moves a player onto a connection that the test can spoil, and gives both."""
    cable = await stack.enter_async_context(Cable(node.port))
    phone = await move_to(connect, wire, cable, table)
    return phone, cable.strands[0]


@pytest.mark.parametrize("same_node", [True, False])
async def test_the_late_close_of_a_half_open_socket_changes_nothing(
    stack, east, west, connect, same_node
):
    (anne, mary, jack), table = await three_people(connect, east)
    phone, old_network = await on_a_phone(stack, connect, anne, west, table)
    old_network.stall()

    anne = await second_device(connect, phone, west if same_node else east, table)
    await anne.ok("play", **await anne.my_turn(table))
    await level([anne, mary, jack], table)
    before = mary.latest[table]
    old_network.cut()
    await eventually(
        lambda: len(west.parts.live.tables[table].cache.audience.watchers) == same_node
    )
    await eventually(lambda: west.parts.live.tables.watched == same_node)

    await mary.ok("watch", table=table)
    assert (mary.latest[table]["seq"], mary.view(table)) == (before["seq"], before["view"])
    assert seat_of(anne, table, mary)["connected"]


async def test_a_half_open_socket_is_dropped_and_its_player_shown_as_gone(
    stack, east, start_node, connect
):
    (anne, mary, _), table = await three_people(connect, east)
    watchful = await start_node(silence_seconds=1)
    phone, network = await on_a_phone(stack, connect, anne, watchful, table)

    network.stall()

    await mary.until(lambda: not seat_of(phone, table, mary)["connected"])


@pytest.mark.parametrize("cards_later", [0, 1, 65, 119])
async def test_a_move_whose_reply_was_lost_counts_once(stack, east, west, connect, cards_later):
    (anne, mary, jack), table = await three_people(connect, east, rounds=2)
    phone, network = await on_a_phone(stack, connect, anne, east, table)
    move = await phone.my_turn(table)
    network.deaf = True
    await phone.socket.send(json.dumps({"type": "play", **move}))
    await mary.until(lambda: turn(mary, table) == 1)

    anne = await second_device(connect, phone, west, table)
    await level([anne, mary, jack], table)
    await play_cards([anne, mary, jack], table, cards_later)
    before = anne.latest[table]
    await anne.ok("play", **move)

    await anne.ok("watch", table=table)
    assert (anne.latest[table]["seq"], anne.view(table)) == (before["seq"], before["view"])
    assert len(mary.events(table, "card_played")) == 1 + cards_later


async def test_a_move_that_arrives_after_its_own_repeat_counts_once(stack, east, west, connect):
    (anne, mary, jack), table = await three_people(connect, east)
    phone, network = await on_a_phone(stack, connect, anne, west, table)
    move = await phone.my_turn(table)
    network.stall()
    delayed = asyncio.create_task(phone.ok("play", **move))

    anne = await second_device(connect, phone, east, table)
    await anne.ok("play", **move)
    await level([anne, mary, jack], table)
    await play_cards([anne, mary, jack], table, 3)
    network.resume()

    await delayed
    await mary.ok("watch", table=table)
    assert turn(mary, table) == len(mary.events(table, "card_played")) == 4


@pytest.mark.parametrize("first", ["the card", "the return"])
async def test_a_player_who_returns_as_a_trick_round_or_game_ends_sees_it_right(
    east, west, connect, first
):
    wires, table = await three_people(connect, east, rounds=2)
    for last_card in (2, 59, 119):
        await play_cards(wires, table, last_card - turn(wires[0], table))
        mover = to_play(wires, table)
        absent, witness = (wire for wire in wires if wire is not mover)
        await absent.ok("unwatch", table=table)
        await level([absent, mover, witness], table)
        back = await second_device(connect, absent, west)

        card = insist(mover, "play", **await mover.my_turn(table))
        watch = insist(back, "watch", table=table)
        if first == "the card":
            await overtake(west, "seat_changed", watch, card)
        else:
            await overtake(east, "card_played", card, watch)

        await level([back, mover, witness], table)
        view, you = back.view(table), back.you(table)
        assert view == witness.view(table)
        assert all(seat["connected"] for seat in view["seats"])
        assert (
            len(you["hand"])
            == view["cards_left"][you["seat"]]
            == {2: 19, 59: 20, 119: 0}[last_card]
        )
        if last_card == 119:
            assert view["result"]["reason"] == "finished"
        else:
            played = [
                u for u in witness.updates(table) if u["events"][:1] and "card" in u["events"][0]
            ]
            assert view["turn"] == played[-1]["view"]["turn"]
            assert view["turn"]["number"] == last_card + 1
            assert bool(you["legal"]) == (view["turn"]["seat"] == you["seat"])
        wires = [await move_to(connect, back, east, table), mover, witness]
        await level(wires, table)


async def test_no_way_of_coming_and_going_moves_the_deadline(east, west, clock, connect):
    (anne, mary, _), table = await three_people(connect, east, turn_seconds=30, bot_delay_ms=5000)
    deadline = mary.view(table)["turn"]["deadline"]

    for node in (west, east, west):
        clock.advance(seconds=1)
        await anne.close()
        await mary.until(lambda anne=anne: not seat_of(anne, table, mary)["connected"])
        anne = await second_device(connect, anne, node, table)
        await anne.ok("unwatch", table=table)
        await anne.ok("leave_table", table=table)
        await anne.ok("join_table", table=table)
        await anne.ok("autopilot", table=table, on=False)
        await level([anne, mary], table)

    playing = [update["view"] for update in mary.updates(table) if update["view"]["turn"]]
    assert {view["turn"]["deadline"] for view in playing} == {deadline}
    clock.advance(seconds=(deadline - clock.now()) / 1000 + 1)
    (card,) = await mary.until(lambda: mary.events(table, "card_played"))
    assert card["by"] == "timeout"


async def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(start_node, connect):
    node = await start_node(unread_bytes=64 * 1024, request_burst=100_000)
    (anne, mary, jack), table = await three_people(connect, node)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", node.port))
    stuck = await (await Wire.open(node.url, sock=narrow)).hello(token=jack.token)
    await stuck.ok("watch", table=table)
    await jack.close()
    (served,) = (
        watcher.socket._transport
        for watcher in node.parts.live.tables[table].cache.audience.watchers
        if watcher.socket._transport.get_extra_info("peername") == narrow.getsockname()
    )
    # Left alone, the kernel would take megabytes before the node had to keep any.
    served.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    stuck.socket.transport.pause_reading()

    while seat_of(stuck, table, anne)["connected"]:
        await anne.ok("unwatch", table=table)
        await anne.ok("watch", table=table)
        assert served.get_write_buffer_size() < 2 * 64 * 1024
    await play_cards([anne, mary], table, 2)

    stuck.socket.transport.resume_reading()
    assert await stuck.close_code() == 1013
