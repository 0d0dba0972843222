"""Games that are no longer in Redis, or that others may not see yet."""

from tests.coach.asking import answer, ask, expected
from tests.harness.server import eventually
from tests.tournaments.club import Entrant, make


async def test_an_archived_game_has_the_same_review(start_node, finish, redis, clock, tmp_path):
    node = await start_node(archive_url=f"sqlite:///{tmp_path}/games.db", retention_seconds=60)
    app, table = await finish(node)
    record = await app.get(f"/me/tables/{table}/record")

    def has_left_redis():
        clock.advance(seconds=5)
        return not redis.call("KEYS", f"*:table:{table}")

    await eventually(has_left_redis)

    assert await app.get(f"/me/tables/{table}/record") == record
    assert (await answer(app, table)).json() == await expected(app, table)


async def test_a_seat_alone_reviews_its_game_while_the_tournament_is_sealed(server, connect):
    anne, mary = [Entrant(server, await connect(server)) for _ in range(2)]
    tournament = await make(mary)
    await mary.enter(tournament)
    table = await anne.play_solo(tournament)

    assert (await server.get(f"/v1/tables/{table}/record")).json()["reason"] == "sealed"
    assert (await ask(mary, table)).status_code == 403
    assert (await answer(anne, table)).json() == await expected(anne, table)
