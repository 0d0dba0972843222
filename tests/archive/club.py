"""A lobby whose games are put in Redis as they end, for the many that nobody has time to play."""

from functools import cache

from msgspec.structs import replace

from blackbeard_server.live_tables.ids import new_table_id
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.store.lobbies.lobbies import LobbyStore
from blackbeard_server.table.rating import rating_changes
from blackbeard_server.table.state import Change, LobbyTerms, Notice
from tests.harness.server import eventually
from tests.lobbies.desk import Desk
from tests.players.app import App
from tests.players.games import copy_for, finish, rated_scene

ADMIN_TOKEN = "the operator's token, which is long enough"
DAY = 24 * 3600


@cache
def finished(people):
    """A rated game in which the people's totals all differ, and their seats from best to worst."""
    for seed in map(str, range(100)):
        table = finish(rated_scene(*[1500] * people, *["normal"] * (3 - people), seed=seed))
        totals = table.game.scores[0][:people]
        if len(set(totals)) == people:
            return table, sorted(range(people), key=totals.__getitem__)
    raise AssertionError


def game_between(players, ended_at, table_id=None, **fields):
    """They end in the order given."""
    table, order = finished(len(players))
    seated = [players[order.index(seat)] for seat in range(len(players))]
    table = copy_for(table, seated, table_id or new_table_id(), ended_at)
    seats = tuple(replace(seat, nodes=()) for seat in table.seats)
    table = replace(table, seats=seats, notices=(Notice("table_ended", at=ended_at),), **fields)
    return replace(table, rating_changes=rating_changes(table))


async def put(node, table):
    await node.parts.live.tables[table.id].change(lambda t, now: Change(t), opening=table)
    return table


async def settle(node, *tables):
    """Waits until the tables owe nothing, and the archive has taken all that it was given."""
    live = node.parts.live

    async def quiet():
        stored = await live.tables.read_many([table.id for table in tables])
        return not any(table and live.outbox.owes(table) for table in stored)

    async def drained():
        await node.parts.past.intake.drain()
        return not await live.archive.backlog.size()

    await eventually(quiet)
    await eventually(drained)


async def expire(node, *table_ids, days=8):
    """Passes the retention time, and waits until Redis has let those tables go."""
    node.clock.advance(seconds=days * DAY)

    async def gone():
        await node.parts.live.tables.sweep()
        await node.parts.past.intake.drain()
        return not any(await node.parts.live.tables.read_many(table_ids))

    await eventually(gone)


def operator(node):
    return Desk(node, ADMIN_TOKEN)


class Club(Desk):
    @classmethod
    async def found(cls, node, name="tavern"):
        club = await cls.add(node, name)
        club.lobby = await LobbyStore(node.parts.context.database).get(club.key.split("_")[1])
        return club

    async def member(self, name):
        user = player_for(self.lobby, f"user-{name.lower()}", name)
        return await self.node.parts.players.users.vouch(user, seated=True, rated=True)

    async def game(self, *names, ago=0, own=True, settled=True, **fields):
        """A rated game that ended `ago` seconds ago, with the first name ahead."""
        if own:
            fields |= {"quick": False, "terms": LobbyTerms(self.lobby.id, "autopilot", '{"a":1}')}
        members = [await self.member(name) for name in names]
        table = game_between(members, self.node.clock.now() - ago * 1000, **fields)
        await put(self.node, table)
        if settled:
            await settle(self.node, table)
        return table

    async def app(self, name):
        return App(self.node, (await self.token(name))["token"])

    async def games(self, **query):
        return [
            game["table"] for game in (await self.ok("GET", "/v1/games", params=query))["games"]
        ]

    async def user(self, name):
        return await self.ok("GET", "/v1/users", params={"id": f"user-{name.lower()}"})

    async def season(self, season="current", **query):
        page = await self.ok("GET", f"/v1/seasons/{season}", params=query)
        return [(p["rank"], p["player"]["name"], p["score"], p["games"]) for p in page["players"]]

    async def void(self, table):
        return await self.ok("POST", f"/v1/tables/{table.id}/void")

    async def erase(self, name):
        await self.ok("POST", "/v1/users/erase", json={"id": f"user-{name.lower()}"})

    async def hear_all_tables(self):
        before, self.lobby = self.lobby, replace(self.lobby, all_tables=True)
        assert await LobbyStore(self.node.parts.context.database).save(self.lobby, before)
