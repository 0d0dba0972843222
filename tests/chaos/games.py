"""Opens tables as guests and lobbies do, and plays them out."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from random import Random

import httpx

from tests.chaos.player import PATIENCE_SECONDS, Player

STALL_SECONDS = 150
"""A game in which no client sees a new card for this long has stalled."""
_REGULARS = 8
"""The lobby's users are so few that each has several games under way."""


class Club:
    """`doors` are the nodes' addresses. A third of its games are opened by a lobby, and rated."""

    def __init__(self, doors, http, lobby_key=None, most_rounds=2):
        self._doors = doors
        self._http = http
        self._lobby = lobby_key and {"Authorization": f"Bearer {lobby_key}"}
        self._most_rounds = most_rounds

    async def play(self, number, luck):
        """Gives the game as the checker takes it."""
        seats, bots = luck.randint(3, 6), luck.choice([[], [], ["easy"], ["easy", "normal"]])
        options = {
            "rounds": luck.randint(1, self._most_rounds),
            "turn_seconds": luck.choice([1, 1, 3, 30]),
            "bot_delay_ms": luck.choice([0, 20, 100]),
        }
        game = {"table": None, "lobby": bool(self._lobby) and number % 3 == 0, "histories": []}

        def wait_on():
            if not patience.expired():
                patience.reschedule(asyncio.get_running_loop().time() + STALL_SECONDS)

        def arrive(entrance, token=None):
            player = Player(
                [door.url for door in self._doors], Random(luck.random()), entrance, token
            )
            player.on_new_turn = wait_on
            game["histories"].append(player.history)
            playing.create_task(player.play_to_the_end())
            return player

        with suppress(TimeoutError):
            async with (
                asyncio.timeout(STALL_SECONDS) as patience,
                asyncio.TaskGroup() as playing,
            ):
                if game["lobby"]:
                    game["table"], tokens = await self._reserve(number, seats, bots, options, luck)
                else:
                    table = {"seats": seats, "bots": bots, "options": options, "key": "one"}
                    game["table"] = await arrive({"type": "create_table", **table}).table
                    tokens = [None] * (seats - len(bots) - 1)
                for token in tokens:
                    arrive({"type": "join_table", "table": game["table"]}, token)
                arrive({"type": "watch", "table": game["table"]})
        record = await self._call(luck, "GET", f"/v1/tables/{game['table']}/record")
        return game | {"record": record.json() if record.is_success else None}

    async def feed(self, luck):
        notices, query = [], {}
        while True:
            page = await self._call(luck, "GET", "/v1/feed", params=query, headers=self._lobby)
            if not (items := page.raise_for_status().json()["items"]):
                return notices
            notices += items
            query = {"after": page.json()["next"]}

    async def archived(self, luck, token):
        games, query, headers = [], {}, {"Authorization": f"Bearer {token}"}
        while True:
            page = await self._call(luck, "GET", "/v1/admin/games", params=query, headers=headers)
            if not (found := page.raise_for_status().json()["games"]):
                return games
            games += found
            query = {"after": page.json()["next"]}

    async def season_scores(self, luck, games):
        """Of the lobby's users, over every month in which one of those games ended."""
        ends = (game["record"]["ended_at"] / 1000 for game in games if game["record"])
        scores = Counter()
        for month in {time.strftime("%Y-%m", time.gmtime(end)) for end in ends}:
            page = await self._call(luck, "GET", f"/v1/seasons/{month}", headers=self._lobby)
            lines = page.raise_for_status().json()["players"]
            scores.update({line["player"]["id"]: line["score"] for line in lines})
        return scores

    async def histories(self, luck):
        """All the tables of each of the lobby's regulars, who alone play rated games."""
        found = {}
        for user in range(_REGULARS):
            body = {"player": {"id": f"user-{user}", "name": "Anne"}}
            reply = await self._call(luck, "POST", "/v1/tokens", json=body, headers=self._lobby)
            issued = reply.raise_for_status().json()
            headers = {"Authorization": f"Bearer {issued['token']}"}
            export = await self._call(luck, "GET", "/v1/me/export", headers=headers)
            found[issued["player"]["id"]] = export.raise_for_status().json()["tables"]
        return found

    async def profile(self, luck, player_id):
        return (await self._call(luck, "GET", f"/v1/players/{player_id}")).json()

    async def _reserve(self, number, seats, bots, options, luck):
        users = luck.sample(range(_REGULARS), seats - len(bots))
        people = [{"player": {"id": f"user-{user}", "name": "Anne"}} for user in users]
        sitters = people + [{"bot": level} for level in bots]
        body = {"seats": sitters, "options": options, "rated": True}
        headers = self._lobby | {"Idempotency-Key": str(number)}
        reply = await self._call(luck, "POST", "/v1/tables", json=body, headers=headers)
        reserved = reply.raise_for_status().json()
        return reserved["table"], [seat["token"] for seat in reserved["seats"] if "token" in seat]

    async def _call(self, luck, method, path, **options):
        """Asks one node after another, until one can answer."""
        while True:
            with suppress(httpx.TransportError):
                url = luck.choice(self._doors).http + path
                reply = await self._http.request(method, url, timeout=PATIENCE_SECONDS, **options)
                if reply.status_code != 503:
                    return reply
            await asyncio.sleep(0.2)
