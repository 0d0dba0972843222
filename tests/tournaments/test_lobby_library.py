import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from blackbeard_client.lobby import LobbyClient, User
from tests.tournaments.club import Entrant

EXAMPLE = Path(__file__).parents[2] / "clients/python/examples/club_night.py"


async def test_the_example_runs_a_club_night(server, desk, connect):
    assert len(EXAMPLE.read_text().splitlines()) < 60
    names = ["Anne", "Mary", "Jack", "Grace"]
    variables = os.environ | {"LOBBY_KEY": desk.key}
    night = await asyncio.create_subprocess_exec(
        sys.executable, "-u", EXAMPLE, server.http, *names, env=variables, stdin=PIPE, stdout=PIPE
    )
    try:
        lines = [(await night.stdout.readline()).decode() for _ in names]
        links = [dict(parse_qsl(urlsplit(line.split()[1]).fragment)) for line in lines]
        people = [Entrant(server, await connect(server, token=link["token"])) for link in links]
        playing = (person.play_live(links[0]["tournament"], 3) for person in people)
        (output, _), *_ = await asyncio.gather(night.communicate(b"\n"), *playing)
    finally:
        if night.returncode is None:
            night.kill()
    assert night.returncode == 0
    assert output.count(b"A table has ended") == 3
    assert {line.split()[1] for line in output.decode().splitlines() if "%" in line} == set(names)


async def test_a_lobby_directs_its_tournaments(server, desk, arrive):
    members = [User(id=f"user-{n}", name=f"Member {n}") for n in range(60)]
    async with LobbyClient(server.http, desk.key) as lobby:
        tournaments = lobby.tournaments
        made = await tournaments.create("live", players=members, idempotency_key="é", metadata=[1])
        again = await tournaments.create("live", players=members, idempotency_key="é", metadata=[1])
        id = made.tournament
        assert made == again == await tournaments.get(id)
        lines = [line async for line in tournaments.standings(id)]
        assert {line.player.external_id for line in lines} == {user.id for user in members}
        assert (await tournaments.disqualify(id, lines[0].player.id)).entrants == 59
        assert (await tournaments.cancel(id)).status == "cancelled"

        solo = await tournaments.create("solo", listed=True, seats=6, rounds=1, bot_delay_ms=0)
        table = await (await arrive("Anne", desk)).play_solo(id := solo.tournament)
        assert (await tournaments.end(id)).deals == [1]
        assert (await tournaments.deal(id, 1)).results[-1].table == table
        assert [each.status async for each in tournaments.all()] == ["ended", "cancelled"]
        assert [each.public async for each in tournaments.all("ended")] == [True]
