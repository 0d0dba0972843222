"""Entrants and directors that speak raw HTTP, and a scorer that shares no code with the server."""

from fractions import Fraction

from tests.harness.server import eventually
from tests.harness.wire import FAST
from tests.players.app import App

ADMIN_TOKEN = "the-operators-token-" * 2


class Entrant(App):
    def __init__(self, node, wire):
        super().__init__(node, wire.token)
        self.wire, self.id = wire, wire.id

    async def enter(self, id):
        """Gives their table, if they have one yet."""
        return (await self.ok("PUT", f"/tournaments/{id}/entry"))["you"]["table"]

    async def seated(self, id, game=1):
        """Waits for their table in that game, and joins it."""

        async def table():
            shown = await self.get(f"/tournaments/{id}")
            return shown["game"] == game and shown["you"]["table"]

        return await self.wire.ok("join_table", table=await eventually(table))

    async def play(self, table, rounds=None, choose=0):
        """Plays so many rounds, or else to the end."""
        wire = self.wire
        await wire.ok("join_table", table=table)
        while (move := await wire.my_turn(table)) and len(wire.view(table)["scores"]) != rounds:
            await wire.ok("play", **move | {"card": wire.you(table)["legal"][choose]})
        return wire.view(table)

    async def play_solo(self, id, **how):
        await self.play(table := await self.enter(id), **how)
        return table

    async def play_live(self, id, games):
        return [await self.play(await self.seated(id, game)) for game in range(1, games + 1)]


async def make(director, format="solo", rounds=1, **fields):
    body = {"format": format, "seats": 6, "options": FAST | {"rounds": rounds}} | fields
    return (await director.ok("POST", "/tournaments", json=body))["tournament"]


def users(*names):
    return [{"id": f"user-{name.lower()}", "name": name} for name in names]


async def reaches(app, id, status):
    async def reached():
        shown = await app.get(f"/tournaments/{id}")
        return shown["status"] == status and shown

    return await eventually(reached)


async def pages(app, path, name, **query):
    items, after = [], ""
    while after is not None:
        page = await app.get(path, after=after, **query)
        items, after = items + page[name], page["next"]
    return items


async def standings(app, id, **query):
    return await pages(app, f"/tournaments/{id}/standings", "players", **query)


async def counted(app, id, deals):
    """The standings, once they hold so many deals in all."""

    async def lines():
        found = await standings(app, id)
        return sum(line["deals"] for line in found) == deals and found

    return await eventually(lines)


async def results(app, id, deal, **query):
    return await pages(app, f"/tournaments/{id}/deals/{deal}", "results", **query)


async def refusal(app, method, path, **options):
    """The status, and the reason or else the code."""
    response = await app.request(method, path, **options)
    return response.status_code, response.json().get("reason") or response.json().get("code")


def slow_percent(player, deals, running=False):
    """`deals` has the results of each deal, as the routes give them."""
    shares = []
    for tables in deals:
        own = [table for table in tables if player in table["players"]]
        if not own:
            shares += [] if running else [Fraction(0)]
            continue
        [mine] = own
        seat = mine["players"].index(player)
        rivals = [t for t in tables if t is not mine and seat not in t["disqualified"]]
        worse = sum(rival["points"][seat] > mine["points"][seat] for rival in rivals)
        level = sum(rival["points"][seat] == mine["points"][seat] for rival in rivals)
        share = Fraction(2 * worse + level, 2 * len(rivals))
        shares.append(Fraction(0) if seat in mine["forfeits"] else share)
    return float(100 * sum(shares) / len(shares)) if shares else 0.0


async def check_standings(app, id):
    """Holds an ended tournament's standings to its results, and gives them."""
    deals = [await results(app, id, n) for n in (await app.get(f"/tournaments/{id}"))["deals"]]
    lines = await standings(app, id)
    percents = [slow_percent(line["player"]["id"], deals) for line in lines]
    assert [line["percent"] for line in lines] == percents == sorted(percents, reverse=True)
    assert [line["rank"] for line in lines] == [percents.index(p) + 1 for p in percents]
    return lines
