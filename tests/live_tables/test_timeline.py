from typing import get_args

import pytest
from structlog.testing import capture_logs

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.timeline import Happening
from blackbeard_server.store.tables import timeline
from blackbeard_server.table.timeline import Item
from tests.lobbies.desk import Desk, sit


async def story(server, table):
    items = (await server.parts.live.tables.timeline(table)).items
    assert [item.at for item in items] == sorted(item.at for item in items)
    return [item.type if item.seat is None else f"{item.type} {item.seat}" for item in items]


async def test_it_tells_all_that_happened_but_the_cards(start_node, connect):
    server = await start_node()
    anne, mary, jack, ned = [await connect(server) for _ in range(4)]
    table = await ned.ok("create_table", seats=3, options={"turn_seconds": 600})
    await jack.ok("join_table", table=table)
    await ned.ok("remove_player", table=table, player=jack.id)
    await mary.ok("join_table", table=table)
    await ned.ok("leave_table", table=table)
    await anne.ok("join_table", table=table)
    await mary.ok("start", table=table)
    assert await story(server, table) == [
        *("created", "joined 0", "connected 0", "joined 1", "connected 1", "removed 1"),
        *("joined 1", "connected 1", "left 0", "host_changed 1"),
        *("joined 0", "connected 0", "started"),
    ]

    waiting = await anne.until(lambda: (t := anne.view(table)["turn"]) and t["seat"] != 2 and t)
    server.clock.advance(seconds=601)
    await anne.until(lambda: anne.view(table)["turn"] != waiting)
    await anne.ok("leave_table", table=table)
    await mary.ok("autopilot", table=table, on=True)
    await mary.ok("unwatch", table=table)
    await mary.ok("watch", table=table)
    await mary.ok("autopilot", table=table, on=False)

    assert (await story(server, table))[13:] == [
        *(f"timeout {waiting['seat']}", "left 0", "disconnected 0", "autopilot_on 0"),
        *(
            "autopilot_on 1",
            "disconnected 1",
            "paused",
            "connected 1",
            "resumed",
            "autopilot_off 1",
        ),
    ]


async def test_a_flapping_link_pushes_out_neither_the_start_nor_the_end(start_node, connect):
    server = await start_node(request_burst=1000)
    anne = await connect(server)
    table = await anne.ok("create_table", seats=3)
    for _ in range(260):
        await anne.ok("unwatch", table=table)
        await anne.ok("watch", table=table)
    await anne.ok("leave_table", table=table)

    told = await story(server, table)

    assert len(told) == 500
    assert told[:2] + told[-2:] == ["created", "joined 0", "left 0", "ended"]
    with pytest.raises(Refusal, match="no table"):
        await server.parts.live.tables.timeline("GONE")


def test_every_happening_is_stored_and_a_later_releases_is_passed_over():
    kinds = get_args(Happening)
    packed = timeline.pack([Item(kind, 5) for kind in kinds], 1_800_000_000_000)

    items = timeline.unpack(f"{0:011x}z-{packed}").items

    assert [(i.at, i.type, i.seat) for i in items] == [(1_800_000_000_000, k, 5) for k in kinds]


async def test_a_tables_start_and_end_are_logged_with_its_lobby_and_cause(server, connect):
    desk = await Desk.add(server)
    with capture_logs() as lines:
        made = await desk.open()
        await sit(connect, server, made, 0)
        await desk.cancel(made["table"])

    started, ended = (line for line in lines if line["event"].startswith("table_"))
    lobby = (await server.parts.lobby.lobbies.with_key(desk.key)).id
    assert (started["event"], started["table"]) == ("table_started", made["table"])
    assert (started["lobby"], ended["lobby"], ended["cause"]) == (lobby, lobby, "lobby")
