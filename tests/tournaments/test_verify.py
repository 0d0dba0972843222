import asyncio
import json

import httpx
import pytest

from blackbeard_server.support.failure import Failure
from blackbeard_tools.verify.tournament import TournamentFlaw, check_tournament
from tests.tools.verify.test_verify import verify
from tests.tournaments.club import make

FORGERIES = [
    ("", lambda t: t.update(seed="0" * 64), "seed"),
    ("", lambda t: t.update(deals=[1, 1, 9]), "deals"),
    ("", lambda t: t.update(entrants=3), "standings"),
    ("/deals/2", lambda d: d["hands"].reverse(), "deals.2.hands"),
    ("/deals/2", lambda d: d.update(leader=(d["leader"] + 1) % 6), "deals.2.leader"),
    ("/deals/1", lambda d: d["results"].pop(0), "deals.1.results"),
    ("/deals/1", lambda d: d["results"].append(d["results"][-1]), "deals.1.results"),
    ("/deals/1", lambda d: d["results"][0].update(points=[26] * 6), "deals.1.results.0.points"),
    ("/deals/1", lambda d: _shift(d["results"][3]["points"]), "deals.1.results.3.points"),
    ("/deals/1", lambda d: d["results"][2].update(players=[*"abcdef"]), "deals.1.results.2.pl"),
    ("/deals/1", lambda d: d["results"][8].update(disqualified=[1]), "deals.1.results.8.disq"),
    ("/deals/1", lambda d: d["results"].pop(), "standings."),
    ("/standings", lambda s: s["players"].pop(), "standings"),
    ("/standings", lambda s: s["players"][0].update(percent=100.5), "standings.0.percent"),
    ("/standings", lambda s: s["players"][1].update(rank=3), "standings.1.rank"),
]


def _shift(points):
    points.append(points.pop(0))


async def test_an_ended_tournament_verifies_and_no_forgery_of_it_does(server, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    id = await make(anne, rounds=2)
    address = f"{server.http}/v1/tournaments/{id}"
    seen = (await anne.get(f"/tournaments/{id}"))["seed_hash"]
    table, _ = await asyncio.gather(anne.play_solo(id), mary.play_solo(id, choose=-1))
    with pytest.raises(Failure, match='this one is "playing"'):
        await verify(address)
    await anne.ok("POST", f"/tournaments/{id}/end")

    for pasted in address, f" {address}/standings?limit=5 ", f"{server.http}/#tournament={id}":
        assert "Entrants: 2. Deals: 2. Results: 20." in await verify(pasted, "--seed-hash", seen)
    assert "Verified table" in await verify(f"{server.http}/v1/tables/{table}/record")
    with pytest.raises(TournamentFlaw, match="not the one that you saw"):
        await verify(address, "--seed-hash", "0" * 64)
    with pytest.raises(Failure, match=r"tournament, as the server said 404"):
        await verify(f"{address}X")

    async with httpx.AsyncClient(trust_env=False) as http:
        paths = "", "/deals/1", "/deals/2", "/standings"
        honest = {path: (await http.get(address + path)).text for path in paths}
    for path, forge, field in FORGERIES:
        forge(forged := json.loads(honest[path]))
        pages = honest | {path: json.dumps(forged)}
        with pytest.raises(TournamentFlaw) as flaw:
            check_tournament(lambda asked, pages=pages: pages[asked.partition("?")[0]].encode())
        assert flaw.value.field.startswith(field)
