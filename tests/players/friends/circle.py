"""People who know each other, for the tests of friends and invitations."""

import asyncio

from tests.harness.wire import FAST, seat_people


async def befriend(one, other):
    await one.app.ok("PUT", f"/me/friends/{other.id}")
    await other.app.ok("PUT", f"/me/friends/{one.id}")


async def play_together(wires):
    table = await seat_people(wires, **FAST)
    await asyncio.gather(*(wire.play_out(table) for wire in wires))
    return table


async def lists(wire):
    """The names in each list of theirs that has any."""
    found = await wire.app.get("/me/friends")
    return {name: [p["name"] for p in players] for name, players in found.items() if players}


async def recent(wire):
    return [player["name"] for player in (await wire.app.get("/me/recent"))["players"]]


async def invitations(wire):
    found = (await wire.app.get("/me/invitations"))["invitations"]
    return [(each["table"], each["from"]["name"], each["kind"]) for each in found]


def invited_to(wire):
    return [frame["table"] for frame in wire.frames if frame.get("kind") == "invited"]
