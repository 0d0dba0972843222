"""Pages, exports and pruning, in an archive and in one a tenth of its size.

SQL makes the bulk: copies of one game, spread over 400 days, with 40 games for each player. The
games that are read were archived in the usual way, among those.
"""

import asyncio
import tracemalloc
from contextlib import AsyncExitStack
from statistics import median
from time import perf_counter

import httpx
from sqlalchemy import text

from blackbeard_server.archive import schema, values, writing
from blackbeard_server.archive.pruning import DAY, prune
from blackbeard_server.archive.seasons import season_at
from blackbeard_server.archive.sql import COPYING_SECONDS
from blackbeard_server.archive.writing import Entry, Sitter
from blackbeard_server.store.redis import keys
from tests.archive.club import ADMIN_TOKEN, Club
from tests.bench.archive.games import game, member, story
from tests.harness.server import node_in_process

MOST_RATIO = 1.5
_SPAN_MS, _REAL_GAMES, _SAMPLES = 400 * DAY, 200, 15


def bulk(count, lobby, now):
    """Statements. Each month has a line for every player."""
    people, step, start = count // 10, _SPAN_MS // count, now - _SPAN_MS
    number, ended = f"({start} + n * {step}) * 1000", f"{start} + n * {step}"

    def upto(most):
        first = "SELECT CAST(0 AS BIGINT)"
        return (
            f"WITH RECURSIVE c(n) AS ({first} UNION ALL SELECT n + 1 FROM c WHERE n < {most - 1})"
        )

    def player(n):
        return f"'u_' || (100000000000 + ({n}) * 2654435761 % 899999999999) || '000000000000'"

    yield (
        f"{upto(count)} INSERT INTO games SELECT {number}, "
        f"'' || (1000000000 + n * 7919 % 999999937), {ended}, {ended}, NULL, :value FROM c"
    )
    yield (
        f"{upto(count)} INSERT INTO seats SELECT {number}, s, {player(f'(n * 4 + s) % {people}')}, "
        f"""0, {ended}, '{{"name":"Mary Read 12345","external_id":"member-12345"}}', 5, 1 """
        "FROM c CROSS JOIN (SELECT 0 AS s UNION SELECT 1 UNION SELECT 2 UNION SELECT 3) AS four"
    )
    yield f"{upto(count)} INSERT INTO lobby_games SELECT '{lobby}', true, {number}, {ended} FROM c"
    yield (
        "INSERT INTO hours SELECT ended_at / 3600000, min(number), max(number) "
        "FROM games GROUP BY ended_at / 3600000"
    )
    yield f"{upto(people)} INSERT INTO names SELECT {player('n')}, 'mary read ' || n, {now} FROM c"
    for month in {season_at(now), season_at(now - 380 * DAY)}:
        yield (
            f"{upto(people)} INSERT INTO season_lines SELECT {player('n')}, '{month}', '{lobby}', "
            "n * 7919 % 201 + n * 104729 % 199 - 200, 9 FROM c"
        )
    yield (
        "INSERT INTO season_tiers SELECT season, board, behind, count(*) "
        "FROM season_lines GROUP BY season, board, behind"
    )


async def fill(node, count, lobby, now):
    """The real games are 380 days old, so that the history in Redis has let them go."""
    sql, entries = node.parts.live.archive.sql, []
    for number in range(_REAL_GAMES):
        players = [member(lobby, n) for n in (0, *range(3 * number + 1, 3 * number + 4))]
        table = game(number, players, now - 380 * DAY + number)
        sitters = [Sitter(seat, player, player.name, 5, 0) for seat, player in enumerate(players)]
        entries.append(
            Entry(table, values.pack(table, story(table).encode()), sitters, {lobby: True})
        )
    indexes = [index for table in schema.metadata.sorted_tables for index in table.indexes]
    async with sql.writing(COPYING_SECONDS) as connection:
        for index in indexes:
            await connection.run_sync(index.drop)
        for statement in bulk(count, lobby, now):
            await connection.execute(text(statement), {"value": entries[0].value})
        for index in indexes:
            await connection.run_sync(index.create)
        if connection.dialect.name == "postgresql":  # As its autovacuum would.
            await connection.execute(text("ANALYZE"))
    await writing.store(sql, entries, now)


async def medians_ms(calls):
    times = [[] for _ in calls]
    for _ in range(_SAMPLES):
        for own, call in zip(times, calls, strict=True):
            began = perf_counter()
            await call()
            own.append(perf_counter() - began)
    return [1000 * median(own) for own in times]


async def peak_mib(work):
    """Python's own. The databases' caches have fixed sizes."""
    tracemalloc.start()
    await work
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


async def measure(redis, databases, count):
    sizes, rows = (count // 10, count), []
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=60))
        settings = {"admin_token": ADMIN_TOKEN, "archive_days": 0}
        nodes = [
            await stack.enter_async_context(
                node_in_process(redis.url, archive_url=d.url, **settings)
            )
            for d in databases
        ]
        club, now = await Club.found(nodes[0]), nodes[0].clock.now()
        lobby, then, parts = club.lobby.id, now - 380 * DAY, nodes[0].parts
        await asyncio.gather(
            *(fill(n, size, lobby, now) for n, size in zip(nodes, sizes, strict=True))
        )
        for number in range(3 * _REAL_GAMES + 1):
            await parts.players.accounts.vouch(member(lobby, number), create=True)
        anne = member(lobby, 0)
        profile = keys.key(keys.partition_of(anne.id), f"profile:{anne.id}")
        redis.call("HSET", profile, "created_at", then)
        token = parts.players.tokens.issue(anne)

        def ask(node, path, bearer, field, length):
            async def call():
                answer = await http.get(
                    node.http + path, headers={"Authorization": f"Bearer {bearer}"}
                )
                assert len(answer.raise_for_status().json()[field]) == length

            return call

        middle = now - 200 * DAY
        export = "/v1/me/export", token, "tables", _REAL_GAMES
        games = (
            f"/v1/games?limit=20&since={middle}&until={middle + 180 * DAY}",
            club.key,
            "games",
            20,
        )
        for what, *request in (
            ("a page of 20 games, by date", *games),
            (
                "the same, by player",
                f"/v1/admin/games?limit=20&player={anne.id}",
                ADMIN_TOKEN,
                "games",
                20,
            ),
            ("a page of 50 of a history", "/v1/me/tables", token, "tables", 50),
            ("a page of 50 of a season", "/v1/seasons/current", club.key, "players", 50),
            ("`around=me`", f"/v1/seasons/{season_at(then)}?around=me", token, "players", 50),
            ("a search that finds 50", "/v1/admin/search?q=anne+b", ADMIN_TOKEN, "players", 50),
        ):
            few, many = await medians_ms([ask(node, *request) for node in nodes])
            rows.append((what, f"{many:.1f} ms against {few:.1f} ms", many <= MOST_RATIO * few))

        for what, work in (
            ("memory for a page of games", lambda node: ask(node, *games)()),
            ("memory for a player's export", lambda node: ask(node, *export)()),
            ("memory to prune 1%", lambda node: prune(node.parts.live.archive.sql, now, 396)),
        ):
            few, many = [await peak_mib(work(node)) for node in nodes]
            rows.append((what, f"{many:.1f} MiB against {few:.1f} MiB", many <= few + 1))
    return rows
