"""A store, and a guest, at every limit that makes a request dearer."""

import asyncio
import json
from types import SimpleNamespace

from msgspec.structs import replace

from blackbeard_server.archive.seasons import Tally, add_tallies, season_at
from blackbeard_server.live_tables.ids import new_table_id
from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.players.complaints import MOST_BLOCKS
from blackbeard_server.store.friends.friends import MOST_ASKING, MOST_FRIENDS
from blackbeard_server.store.friends.invitations import MOST_LISTED
from blackbeard_server.store.players.histories import MOST_GAMES
from blackbeard_server.store.redis import keys
from blackbeard_server.table.state import Change
from tests.bench.players import guest
from tests.harness.wire import FAST
from tests.players.games import copy_for, earn

LONGEST = {"rounds": 12, "bot_delay_ms": 0, "turn_seconds": 0, "public": True}
SOLO = {"seats": 6, "bots": ["easy"] * 5, "options": LONGEST}
PAGE = 100
ADMIN_TOKEN = "a" * 40


class World:
    def __init__(self, stage, outside):
        self.stage, self.outside, self.players = stage, outside, stage.parts.players

    async def fill_public_lists(self):
        self.hero = hero = await self.stage.guest()
        self.game = await hero.ok("create_table", **SOLO)
        await hero.play_out(self.game)
        self._played = await self.stage.on_node(self.stage.parts.live.tables.read(self.game))
        await self.give_history(hero)
        self._lengthen_public_lists()

    async def build(self):
        await self.fill_public_lists()
        stage, hero = self.stage, self.hero
        await stage.on_node(self._make_famous(self.players.tokens.read(hero.token)))
        await stage.on_node(self._add_lobby())
        await self.give_notices(hero.id, 20_000)
        await self._invite_hero()
        await self._hold_tournaments()
        for _ in range(49):
            await hero.ok("create_table", **SOLO | {"options": LONGEST | {"public": False}})
        return self

    async def give_history(self, wire):
        """The most games that are listed, each with five strangers, and each still stored."""
        await self.stage.on_node(self._store_games(self.players.tokens.read(wire.token)))

    async def give_notices(self, player_id, count):
        seats = [
            {"player": {"id": player_id, "name": "Anne", "external_id": None}, "bot": None}
        ] * 4
        notice = json.dumps({"type": "table_started", "metadata": None, "seats": seats})
        for start in range(0, count, 500):
            ranked = [(rank, notice) for rank in range(start, min(count, start + 500))]
            now = self.stage.node.clock.now()
            await self.stage.on_node(self._feed.append(now, player_id, ranked, to_webhook=False))

    async def _add_lobby(self):
        registry = Registry(self.stage.parts.context.database)
        await registry.add("tavern")
        self._feed = self.stage.parts.lobby.lobbies.feed_of(
            await registry.set_all_tables("tavern", True)
        )

    async def _store_games(self, player):
        tables, now = self.stage.parts.live.tables, self.stage.node.clock.now()
        seats = tuple(replace(seat, bot=None, nodes=()) for seat in self._played.seats)
        game = replace(self._played, seats=seats, counted=True, listed_for=())

        async def store(number):
            people = [player, *(guest() for _ in range(5))]
            table = copy_for(game, people, new_table_id(), now - number)
            await tables[table.id].change(lambda table, _: Change(table), opening=table)
            await self.players.results.count(table)

        await asyncio.gather(*map(store, range(MOST_GAMES - 1)))

    async def _make_famous(self, hero):
        players, node = self.players, self.stage.node
        ranked = await asyncio.gather(*(earn(node, guest(), 1500 + n) for n in range(2 * PAGE)))
        await earn(node, hero, 1500 + PAGE)
        await self._fill_season([*ranked[:PAGE], hero, *ranked[PAGE:]])
        for other in ranked[: MOST_BLOCKS - 1]:
            await players.blocks.add(hero, other.id)
        self.friends = ranked[MOST_BLOCKS:][: MOST_FRIENDS - 1]
        for other in self.friends:
            await players.friends.put(hero, other.id)
            await players.friends.put(other, hero.id)
        for _ in range(MOST_ASKING):
            await players.friends.put(guest(), hero.id)

    async def _invite_hero(self):
        for friend in self.friends[:MOST_LISTED]:
            wire = await self.stage.guest(token=self.players.tokens.issue(friend))
            await wire.ok(
                "invite", table=await wire.ok("create_table", seats=6), player=self.hero.id
            )

    async def _hold_tournaments(self):
        """A page of public ones that the hero has entered, and one with a page of results."""
        ask, operator = self.stage.ask, SimpleNamespace(token=ADMIN_TOKEN)

        async def make(**asked):
            made = await ask("POST", "/v1/tournaments", operator, json=asked)
            return f"/v1/tournaments/{made.json()['tournament']}"

        async def play(path):
            wire = await self.stage.guest(deltas=True)
            table = (await ask("PUT", f"{path}/entry", wire)).json()["you"]["table"]
            await wire.play_out(await wire.ok("join_table", table=table))

        for _ in range(PAGE):
            await ask("PUT", f"{(path := await make(format='live', public=True))}/entry", self.hero)
            await ask("DELETE", path, operator)
        path = await make(format="solo", seats=6, options=FAST)
        await asyncio.gather(*(play(path) for _ in range(PAGE)))
        await ask("POST", f"{path}/end", operator)
        self.tournament = path.rpartition("/")[2]

    async def _fill_season(self, ranked):
        month = season_at(self.stage.node.clock.now())
        async with self.stage.parts.live.archive.sql.writing() as connection:
            tallies = [Tally(player.id, month, "", n, 10) for n, player in enumerate(ranked)]
            await add_tallies(connection, tallies)

    def _lengthen_public_lists(self):
        """Every partition offers a whole page of each. These are newer, so none is read."""
        entries = {f"9{number:012}-LATER": 0 for number in range(PAGE + 1)}
        with self.stage.redis.client() as client:
            for partition in range(keys.PARTITIONS):
                for status in "waiting", "playing", "ended":
                    own = {f"{entry}{partition}{status.upper()}": 0 for entry in entries}
                    client.zadd(keys.key(partition, f"list:public:{status}"), own)
