import asyncio
import json
import re
from functools import partial

import pytest

from blackbeard_protocol.cards import DECK
from tests.harness.server import ServerProcess
from tests.harness.wire import level, play_cards, seat_people, to_play
from tests.players.app import App


@pytest.fixture
async def wires(server, connect):
    return [await connect(server) for _ in range(3)]


async def test_refusals_come_in_order_and_change_nothing(server, connect, wires):
    stranger = await connect(server)
    waiting = await wires[0].ok("create_table", seats=3)
    table = await seat_people(wires, turn_seconds=0)
    while (you := (mover := to_play(wires, table)).you(table))["legal"] == you["hand"]:
        await play_cards(wires, table, 1)
    other = wires[you["seat"] - 1]
    turn, seq = mover.view(table)["turn"]["number"], mover.latest[table]["seq"]
    foreign, unfit = other.you(table)["hand"][0], min(set(you["hand"]) - set(you["legal"]))

    for wire, where, number, card, code in [
        (stranger, waiting, turn + 1, foreign, "not_seated"),
        (wires[0], waiting, turn + 1, foreign, "wrong_status"),
        (other, table, turn + 1, unfit, "stale_turn"),
        (other, table, turn, unfit, "not_your_turn"),
        (mover, table, turn, foreign, "card_not_in_hand"),
        (mover, table, turn, unfit, "must_follow"),
        (mover, table, turn, "F7", "invalid_request"),
    ]:
        assert await wire.refused("play", table=where, turn=number, card=card) == code

    assert (await server.get(f"/v1/tables/{table}")).json()["seq"] == seq
    await mover.ok("play", **await mover.my_turn(table))
    assert mover.latest[table]["seq"] == seq + 1


async def test_a_play_is_safe_to_repeat_even_after_the_game(wires):
    table = await seat_people(wires, rounds=1)
    [(first, move), *_] = await play_cards(wires, table, 60)
    updates = len(first.updates(table))

    await first.ok("play", **move)

    assert len(first.updates(table)) == updates
    assert await wires[wires.index(first) - 1].refused("play", **move) == "wrong_status"


async def test_the_update_comes_before_the_ok_even_without_a_watch(server, connect, wires):
    table = await seat_people(wires)
    [(mover, _)] = await play_cards(wires, table, 1)
    assert [frame["type"] for frame in mover.frames[-2:]] == ["update", "ok"]

    mover = to_play(wires, table)
    device = await connect(server, token=mover.token)
    await device.ok("play", **await mover.my_turn(table))
    assert [frame["type"] for frame in device.frames] == ["welcome", "update", "ok"]
    assert device.view(table)["turn"]["number"] == 2


async def test_requests_take_effect_in_the_order_sent(wires):
    table = await seat_people(wires)
    idle = next(wire for wire in wires if not wire.you(table)["legal"])
    seat, before, switches = idle.you(table)["seat"], len(idle.updates(table)), [True, False] * 40
    for on in switches:
        await idle.socket.send(json.dumps({"type": "autopilot", "table": table, "on": on}))
    await idle.request("ping")
    shown = [update["view"]["seats"][seat] for update in idle.updates(table)[before:]]
    assert [each["autopilot"] for each in shown] == switches


async def test_a_passed_deadline_plays_a_card_and_is_counted(server, wires):
    timeouts = partial(server.metric, "blackbeard_timeouts_total")
    table, before = await seat_people(wires, turn_seconds=600), await timeouts()
    seat = wires[0].view(table)["turn"]["seat"]

    server.clock.advance(seconds=601)

    [played] = await wires[0].until(lambda: wires[0].events(table, "card_played"))
    assert (played["seat"], played["by"]) == (seat, "timeout")
    assert await timeouts() == before + 1


async def test_no_frame_page_or_log_line_holds_a_secret(redis, tmp_path, connect):
    def cards_in(text):
        return set(re.findall(r"\b[BFSPJ]\d\d?\b", text)) & set(DECK)

    async with ServerProcess(tmp_path, redis_url=redis.url, log_level="debug") as server:
        wires = [await connect(server) for _ in range(4)]
        table = await seat_people(wires, rounds=1, turn_seconds=0)
        spectator = await connect(server)
        await spectator.ok("watch", table=table)
        hands = {wire: set(wire.you(table)["hand"]) for wire in wires} | {spectator: set()}
        played, read = set(), dict.fromkeys(hands, 0)
        for turn in range(60):
            unseen = min(set(DECK) - played)
            for wire in hands:
                if unseen not in hands[wire]:
                    await wire.refused("play", table=table, turn=turn, card=unseen)
                assert cards_in("".join(wire.texts[read[wire] :])) <= played | hands[wire]
                read[wire] = len(wire.texts)
            if turn % 10 == 0:
                paths = [f"/v1/tables/{table}", f"/v1/tables/{table}/record", "/metrics"]
                pages = await asyncio.gather(*map(server.get, paths))
                assert cards_in("".join(page.text for page in pages)) <= played
            [(_, move)] = await play_cards(wires, table, 1)
            await level(list(hands), table)
            played.add(move["card"])
        seed = (await server.get(f"/v1/tables/{table}/record")).json()["seed"]
        app = App(server, wires[0].token)
        code = (await app.ok("POST", "/me/recovery"))["code"]
        await app.refused("POST", "/recover", json={"code": f"{code}0"})
        recovered = (await app.ok("POST", "/recover", json={"code": code}))["token"]
        secrets = [seed, code, recovered, (await app.ok("POST", "/me/sign-out"))["token"]]
        await server.stop()

    log = server.log.read_text()
    assert "table_ended" in log
    assert not cards_in(log)
    assert not [secret for secret in [*secrets, *(wire.token for wire in wires)] if secret in log]
    assert not [text for wire in hands for text in wire.texts if seed in text]
