"""Blocks on every way to a seat, and who can make a quick match unrated."""

import asyncio

import pytest

from tests.harness.wire import FAST, seat_people
from tests.players.app import App, everything_in


@pytest.fixture
async def server(start_node):
    return await start_node(trusted_proxies="127.0.0.1")


@pytest.fixture
def arrive(server, connect):
    return lambda address: connect(server, headers={"X-Forwarded-For": address})


async def block(server, wire, other):
    await App(server, wire.token).ok("PUT", f"/me/blocks/{other.id}")


@pytest.mark.parametrize(
    ("addresses", "rated"),
    [
        ("203.0.113.1 203.0.113.1 203.0.113.1", False),
        ("203.0.113.1 203.0.113.2 203.0.113.1", False),
        ("2001:db8::1 203.0.113.2 2001:db8::2", False),
        ("203.0.113.1 203.0.113.2 2001:db8::1", True),
        ("10.0.0.1 10.0.0.1 10.0.0.1", True),
        ("fd00::1 fd00::1 127.0.0.1", True),
    ],
)
async def test_two_people_from_one_public_address_are_not_rated(arrive, redis, addresses, rated):
    wires = [await arrive(address) for address in addresses.split()]

    [table] = set(await asyncio.gather(*(wire.ok("quick_match", seats=3) for wire in wires)))

    await wires[0].until(lambda: wires[0].view(table)["status"] == "playing")
    assert wires[0].view(table)["rated"] == rated
    assert '"network"' not in everything_in(redis)


async def test_nobody_who_comes_by_its_code_can_unrate_a_quick_match(arrive):
    anne, mary, twin = [await arrive(f"203.0.113.{n}") for n in (1, 2, 2)]
    table = await anne.ok("quick_match", seats=4)

    await mary.ok("join_table", table=table)

    assert (await twin.request("join_table", table=table))["reason"] == "reserved"
    assert mary.view(table)["rated"]


@pytest.mark.parametrize("opening", ["quick_match", "create_table"])
async def test_a_block_by_anyone_at_a_table_holds_against_its_code(server, connect, opening):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    await mary.ok("join_table", table=(table := await anne.ok(opening, seats=4)))
    await block(server, mary, jack)

    refusal = await jack.request("join_table", table=table)

    assert (refusal["code"], refusal["reason"]) == ("forbidden", "reserved")
    await mary.ok("leave_table", table=table)
    await jack.ok("join_table", table=table)


async def test_an_offer_of_a_rematch_is_told_once_and_not_to_a_blocker(server, connect):
    anne, mary, jack = wires = [await connect(server, inbox=True) for _ in range(3)]
    table = await seat_people(wires, **FAST)
    await asyncio.gather(*(wire.play_out(table) for wire in wires))
    for wire in wires:
        await wire.ok("unwatch", table=table)
    await block(server, anne, jack)

    def offers(wire):
        return sum(frame.get("kind") == "rematch_offered" for frame in wire.frames)

    for _ in range(4):
        await jack.ok("leave_table", table=await jack.ok("rematch", table=table))
    await mary.ok("rematch", table=table)

    await jack.until(lambda: offers(jack) == 2)
    for wire in anne, mary:
        await wire.request("ping")
    assert (offers(anne), offers(mary)) == (1, 2)  # One of each is Mary's own.


@pytest.mark.parametrize("blocked", [True, False])
async def test_those_who_still_watch_get_one_event_and_a_blocker_none(server, connect, blocked):
    anne, _, jack = wires = [await connect(server) for _ in range(3)]
    table = await seat_people(wires, **FAST)
    await asyncio.gather(*(wire.play_out(table) for wire in wires))
    if blocked:
        await block(server, anne, jack)

    for _ in range(3):
        await jack.ok("leave_table", table=await jack.ok("rematch", table=table))
    last = await jack.ok("rematch", table=table)

    await anne.until(lambda: anne.view(table)["rematch"] == last)
    events = [event["type"] for frame in anne.frames for event in frame.get("events", ())]
    assert events.count("rematch_offered") == (0 if blocked else 1)
