"""Runs a lobby's tournaments through the faults, and judges them. It imports nothing of ours."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from tests.chaos.checker import Finding
from tests.chaos.games import STALL_SECONDS, Club
from tests.chaos.player import Player


class Director(Club):
    async def hold(self, number, luck):
        """Gives the tournament as `check_tournament` takes it. Live and solo ones take turns."""
        live = number % 2 == 0
        users = [{"id": f"entrant-{number}-{n}", "name": "Mary"} for n in range(5 if live else 2)]
        body = {
            "format": "live" if live else "solo",
            "seats": luck.randint(3, 4),
            "games": 2 if live else 1,
            "options": {"rounds": 1, "turn_seconds": 3, "bot_delay_ms": 0},
        }
        keyed = self._lobby | {"Idempotency-Key": str(number)}
        made = await self._json(luck, "POST", "/v1/tournaments", keyed, json=body)
        path, entrants = f"/v1/tournaments/{made['tournament']}", {}
        for user in users:
            issued = await self._json(luck, "POST", "/v1/tokens", json={"player": user})
            entrants[issued["player"]["id"]] = token = issued["token"]
            await self._twice(luck, "PUT", f"{path}/entry", {"Authorization": f"Bearer {token}"})
        histories = defaultdict(list)
        with suppress(TimeoutError):
            async with asyncio.timeout(STALL_SECONDS):
                await self._twice(luck, "POST", f"{path}/start")
                await asyncio.gather(
                    *(self._attend(luck, path, token, histories) for token in entrants.values())
                )
                await self._twice(luck, "POST", f"{path}/end")
                while not any(n["table"] is None for n in await self._notices(luck, made)):
                    await asyncio.sleep(0.5)
        return await self._gather(luck, path, list(entrants), histories)

    async def _attend(self, luck, path, token, histories):
        urls, seen = [door.url for door in self._doors], set()
        while True:
            shown = await self._json(luck, "GET", path, {"Authorization": f"Bearer {token}"})
            if (table := shown["you"]["table"]) and table not in seen:
                seen.add(table)
                entrance = {"type": "join_table", "table": table}
                player = Player(urls, Random(luck.random()), entrance, token)
                histories[table].append(player.history)
                await player.play_to_the_end()
            elif shown["status"] == "ended" or (seen and shown["format"] == "solo"):
                return
            await asyncio.sleep(0.2)

    async def _gather(self, luck, path, entrants, histories):
        shown = await self._json(luck, "GET", path)
        notices, games = await self._notices(luck, shown), []
        for table in {*histories, *(notice["table"] for notice in notices)} - {None}:
            reply = await self._call(luck, "GET", f"/v1/tables/{table}/record")
            record = reply.json() if reply.is_success else None
            games.append(
                {"table": table, "lobby": True, "histories": histories[table], "record": record}
            )
        return {
            "shown": shown,
            "entrants": entrants,
            "games": games,
            "endings": sum(notice["type"] == "tournament_ended" for notice in notices),
            "deals": [await self._json(luck, "GET", f"{path}/deals/{n}") for n in shown["deals"]],
            "standings": (await self._json(luck, "GET", f"{path}/standings"))["players"],
        }

    async def _notices(self, luck, shown):
        return [n for n in await self.feed(luck) if n.get("tournament") == shown["tournament"]]

    async def _twice(self, *request):
        """At once, and often on two nodes."""
        await asyncio.gather(self._json(*request), self._json(*request))

    async def _json(self, luck, method, path, headers=None, **options):
        reply = await self._call(luck, method, path, headers=headers or self._lobby, **options)
        return reply.raise_for_status().json()


def check_tournament(held):
    """Each of its games has one round, so a game is known by its hands."""
    shown, entrants = held["shown"], Counter(held["entrants"])
    id, records = shown["tournament"], [game["record"] for game in held["games"] if game["record"]]
    if (shown["status"], len(held["deals"]), held["endings"]) != ("ended", shown["games"], 1):
        yield Finding("unended", id, f"it is {shown}, with {held['endings']} notices of its end")
    for number, deal in enumerate(held["deals"], 1):
        tables = [record for record in records if record["rounds"][0]["hands"] == deal["hands"]]
        seated = Counter(s["player"]["id"] for t in tables for s in t["seats"] if not s["bot"])
        if seated != entrants:
            yield Finding("seated", id, f"game {number} seated {dict(seated)}")
        counted = [(each["table"], [each["points"]]) for each in deal["results"] if each["table"]]
        if sorted(counted) != sorted((table["table"], table["scores"]) for table in tables):
            yield Finding("counted", id, f"deal {number} counts {counted}")
    taken = {player: [0, 0] for player in entrants}
    for record in records:
        for seat, total in zip(record["seats"], record["totals"], strict=True):
            if sums := taken.get(seat["player"]["id"]):
                sums[:] = sums[0] + len(record["scores"]), sums[1] + total
    lines = {line["player"]["id"]: [line["deals"], line["points"]] for line in held["standings"]}
    if lines != taken:
        yield Finding("counted", id, f"the standings have {lines}, and the records {taken}")
