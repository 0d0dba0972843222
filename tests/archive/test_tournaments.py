"""A tournament outlasts Redis, and a void takes a game out of it wherever it is."""

from sqlalchemy import func, select

from blackbeard_server.archive import schema
from tests.archive.club import ADMIN_TOKEN, DAY, expire
from tests.harness.server import eventually
from tests.players.app import App
from tests.tournaments.club import Entrant, check_standings, counted, make, refusal, results


async def leaves_redis(node, id):
    async def gone():
        return await node.parts.tournaments.shelf.current(id) is None

    await eventually(gone)


async def test_it_answers_as_before_and_can_still_be_voided_and_erased(server, connect, clock):
    people = [Entrant(server, await connect(server, name=n)) for n in ("Anne", "Mary", "Jack")]
    (anne, mary, jack), operator = people, App(server, ADMIN_TOKEN)
    id = await make(anne, name="Anne's birthday")
    tables = [await person.play_solo(id, choose=-(person is mary)) for person in people]
    await counted(anne, id, 3)
    await operator.ok("POST", f"/tables/{tables[2]}/void")  # It is still sealed.
    await counted(anne, id, 2)
    assert (await operator.get("/admin/games"))["games"] == []
    await anne.ok("POST", f"/tournaments/{id}/end")

    async def answers():
        paths = "", "/standings?limit=2", "/standings?around=me&limit=1", "/deals/1"
        return [await p.ok("GET", f"/tournaments/{id}{path}") for p in people for path in paths]

    before, mine = await answers(), await mary.get("/me/tournaments")
    await expire(server, *tables)
    await leaves_redis(server, id)
    assert (await answers(), await mary.get("/me/tournaments")) == (before, mine)
    assert (await server.get(f"/v1/tables/{tables[0]}/record")).status_code == 200
    assert await refusal(anne, "GET", "/tournaments/%00") == (404, "not_found")
    late = "POST", f"/tournaments/{id}/disqualify"
    assert await refusal(anne, *late, json={"player": jack.id}) == (409, "wrong_status")

    await operator.ok("POST", f"/tables/{tables[1]}/void")
    assert [result["table"] for result in await results(anne, id, 1)] == [None] * 8 + tables[:1]
    assert sum(line["deals"] for line in await check_standings(anne, id)) == 1

    await anne.ok("DELETE", "/me")

    async def nameless():
        return (await mary.get(f"/tournaments/{id}"))["name"] is None

    await eventually(nameless)
    names = {line["player"]["name"] for line in await check_standings(mary, id)}
    assert names == {"Deleted player", "Mary", "Jack"}

    clock.advance(seconds=400 * DAY)
    await server.parts.tournaments.prune()
    async with server.parts.live.archive.sql.reading() as connection:
        for table in schema.tournaments, schema.tournament_fields, schema.tournament_lines:
            assert await connection.scalar(select(func.count()).select_from(table)) == 0
