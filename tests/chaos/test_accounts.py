"""The judge of accounts passes the truth, and catches a game that counted twice or not at all."""

import pytest

from blackbeard_server.players.tokens import new_guest
from blackbeard_server.table.record import record_of
from tests.chaos.accounts import check_account, seats_by_player
from tests.players.app import App
from tests.players.games import copy_for, finish, rated_scene


@pytest.mark.parametrize(
    ("counted", "broken"),
    [(1, {"statistics", "rating"}), (2, set()), (3, {"statistics", "rating"})],
)
async def test_two_records_need_two_counted_games(server, counted, broken):
    anne, game = new_guest("Anne"), finish(rated_scene(1500, "easy", "normal"))
    tables = [copy_for(game, [anne], f"T{number}", server.clock.now()) for number in range(3)]
    for table in tables[:counted]:
        await server.parts.players.results.count(table)

    [seats] = seats_by_player({"record": record_of(t).model_dump()} for t in tables[:2]).values()
    profile = (await server.get(f"/v1/players/{anne.id}")).json()
    history = await App(server, server.parts.players.tokens.issue(anne)).tables()
    findings = check_account(seats, profile, history)

    assert {finding.promise for finding in findings} == broken
    profile["rating"]["value"] += 1
    assert "rating" in {finding.promise for finding in check_account(seats, profile, history)}
