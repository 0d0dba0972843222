"""A rematch that comes to nothing makes way for a fresh one."""

import asyncio

from tests.harness.server import eventually
from tests.harness.wire import FAST, seat_people


async def play_a_game(wires):
    table = await seat_people(wires, **FAST)
    await asyncio.gather(*(wire.play_out(table) for wire in wires))
    return table


async def test_a_cancelled_rematch_is_withdrawn_and_the_others_meet_at_a_new_one(people):
    table = await play_a_game(people)
    anne, mary, jack = people
    cancelled = await anne.ok("rematch", table=table)
    await mary.until(lambda: mary.view(table)["rematch"] == cancelled)

    await anne.ok("leave_table", table=cancelled)

    await mary.until(lambda: mary.view(table)["rematch"] is None)
    (fresh,) = set(await asyncio.gather(*(wire.ok("rematch", table=table) for wire in people)))
    assert fresh != cancelled
    await jack.until(lambda: jack.view(table)["rematch"] == fresh)
    await jack.until(lambda: jack.view(fresh)["status"] == "playing")


async def test_those_whom_a_rematch_started_without_get_another_and_nobody_sits_twice(people):
    table = await play_a_game(people)
    anne, mary, jack = people
    hasty = await anne.ok("rematch", table=table)
    await anne.ok("start", table=hasty)

    second = await mary.ok("rematch", table=table)

    assert await jack.ok("rematch", table=table) == second != hasty
    assert await anne.ok("rematch", table=table) == hasty


async def test_a_key_that_names_a_new_table_does_not_lead_to_the_old_ones_rematch(pair, people):
    anne = people[0]

    async def keyed_game():
        table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST, key="k")
        await anne.play_out(table)
        return table

    async def has_expired():
        return (await pair.east.get(f"/v1/tables/{table}")).status_code == 404

    table = await keyed_game()
    half_of_retention = pair.east.parts.context.settings.retention_seconds / 2 + 1
    await pair.pass_time(half_of_retention)
    await anne.play_out(old := await anne.ok("rematch", table=table))
    await pair.pass_time(half_of_retention)
    await eventually(has_expired)
    assert await keyed_game() == table

    new = await anne.ok("rematch", table=table)

    assert new != old
    assert anne.view(new)["status"] == "playing"
