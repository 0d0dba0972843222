import pytest

from blackbeard_client import Client
from blackbeard_tools.arena.match import Match, play_deal
from tests.tools.arena import own_bots


async def test_a_function_from_the_arena_plays_online_unchanged_against_every_level(server):
    in_arena = play_deal(Match(("tests.tools.arena.own_bots:counter", "normal"), 6, 2, seed=1), 1)
    assert in_arena[0].points + 5 * in_arena[1].points == pytest.approx(25)

    async with Client(server.url) as client:
        table = await client.create_table(
            6, bots=["easy", "easy", "normal", "normal", "hard"], rounds=1, bot_delay_ms=0
        )
        result = await table.play_with(own_bots.counter)
        assert result.reason == "finished"
        assert sum(table.view.totals) == 25
        assert not table.view.seats[0].autopilot
