"""A card with no task, and a follower's replay of it, give the same frames as the plain ways."""

import json
import random
from collections import Counter
from functools import partial

import pytest

from blackbeard_server.live_tables.live_table import LiveTable
from blackbeard_server.store.tables import moves
from blackbeard_server.support.tasks import hand_outcome
from blackbeard_server.table.seating import emote
from blackbeard_server.websocket import requests
from tests.harness.wire import level, seat_people, to_play

_TIMES = {"now", "deadline", "away_since"}


def spelt(move, luck):
    """A play as clients write it, rightly or wrongly."""
    fields = {"type": "play", "id": luck.choice([7, "seven", 7.0, None])} | move
    fields |= luck.choice(
        [{}] * 12
        + [
            {"card": f" {move['card'].lower()} "},
            {"table": f"{move['table'][:5]}-{move['table'][5:].lower()}"},
            {"turn": str(move["turn"])},
            {"turn": float(move["turn"])},
            {"turn": move["turn"] + 1},
            {"turn": True},
            {"card": "P15"},
            {"card": "F7"},
            {"id": ""},
            {"id": [1]},
            {"colour": "red"},
        ]
    )
    if luck.random() < 0.05:
        fields["id"] = fields.pop("type")
    return json.dumps(fields)


def without_times(value):
    if isinstance(value, dict):
        return {name: without_times(v) for name, v in value.items() if name not in _TIMES}
    return [without_times(item) for item in value] if isinstance(value, list) else value


async def transcript(wires, seed):
    """All that three seats and a spectator hear of one seeded game."""
    luck, options = random.Random(seed), {"rounds": 2, "turn_seconds": 3600}
    table = await wires[0].ok("create_table", seats=3, seed=str(seed), options=options)
    for wire, request in zip(wires[1:], ["join_table", "join_table", "watch"], strict=True):
        await wire.ok(request, table=table)
    await level(wires, table)
    heard = [len(wire.texts) for wire in wires]
    while wires[0].view(table)["turn"]:
        mover = to_play(wires[:3], table)
        move = await mover.my_turn(table) | {"card": luck.choice(mover.you(table)["legal"])}
        sender = mover if luck.random() < 0.9 else luck.choice(wires)
        for frame in [spelt(move, luck)] * luck.choice([1, 1, 1, 2]):
            await sender.send_raw(frame)
        await level(wires, table)
    texts = [wire.texts[start:] for wire, start in zip(wires, heard, strict=True)]
    for wire in wires:
        await wire.ok("unwatch", table=table)
    return [[without_times(json.loads(t.replace(table, "T"))) for t in own] for own in texts]


@pytest.mark.parametrize(
    ("seed", "places", "deltas"),
    [
        (0, [0, 0, 0, 0], [True, True, True, True]),
        (1, [0, 1, 0, 1], [True, True, True, True]),
        (2, [0, 1, 0, 1], [True, False, True, True]),
        (3, [0, 0, 1, 2], [True, True, True, False]),
    ],
)
async def test_both_paths_give_the_same_frames(
    start_node, connect, monkeypatch, seed, places, deltas
):
    nodes = [await start_node(sandbox=True, request_burst=1000) for _ in set(places)]
    tokens = [(await connect(nodes[0])).token for _ in places]
    counts, go_on, decode = Counter(), LiveTable._go_on, moves.decode

    def counted_go_on(*arguments):
        counts["needed a task"] += 1
        return go_on(*arguments)

    def in_a_task(live, command, sender, done):
        live._shared.tasks.spawn(hand_outcome(live.change(command, sender), done))

    def counted_decode(*arguments):
        counts["replayed"] += 1
        return decode(*arguments)

    async def play():
        seats = zip(places, tokens, deltas, strict=True)
        return await transcript(
            [await connect(nodes[n], token=t, deltas=d) for n, t, d in seats], seed
        )

    monkeypatch.setattr(LiveTable, "_go_on", counted_go_on)
    monkeypatch.setattr(moves, "decode", counted_decode)
    fast = await play()
    taken = counts.copy()
    monkeypatch.setattr(LiveTable, "begin_change", in_a_task)
    monkeypatch.setattr(moves, "encode", lambda _: b"")
    general = await play()

    assert fast == general
    assert counts == taken
    assert taken["replayed"] >= 100 * (len(nodes) - 1)
    assert 0 < taken["needed a task"] < 100


async def test_a_refused_card_is_judged_once(server, connect, monkeypatch):
    wires = [await connect(server) for _ in range(3)]
    table = await seat_people(wires)
    mover, judged, play = to_play(wires, table), [], requests.play
    monkeypatch.setattr(requests, "play", lambda *given: judged.append(1) or play(*given))
    other = next(wire for wire in wires if wire is not mover)

    reply = await other.send_raw(json.dumps({"type": "play"} | await mover.my_turn(table)))

    assert (reply["code"], judged) == ("not_your_turn", [1])


async def test_a_card_that_meets_a_conflict_counts_it_and_is_played(
    start_node, connect, monkeypatch
):
    here, there = await start_node(), await start_node()
    wires = [await connect(here) for _ in range(3)]
    table = await seat_people(wires)
    mover = to_play(wires, table)
    move = await mover.my_turn(table)
    monkeypatch.setattr(LiveTable, "hear", lambda *_: None)
    monkeypatch.setattr(LiveTable, "tidy_soon", lambda _: None)
    await there.parts.live.tables[table].change(partial(emote, player_id=mover.id, phrase="ahoy"))
    before = await here.metric("blackbeard_conflicts_total")

    await mover.ok("play", **move)

    assert await here.metric("blackbeard_conflicts_total") == before + 1
    assert mover.view(table)["turn"]["number"] == 1
