"""Each request that a guest can make. A case sets the scene, and gives the call to be measured."""

import asyncio
import itertools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from blackbeard_server.support.budgets import ADDRESS_FILES_A_SECOND, ADDRESS_TABLES, PLAYER_TABLES
from tests.bench.guests.world import LONGEST, PAGE, SOLO
from tests.harness.wire import FAST


class Case(NamedTuple):
    name: str
    """A message's type, or a route as the OpenAPI document spells it."""
    scene: str
    prepare: Callable
    player: str | None
    address: str | None
    """A limit that is tighter than the share of time."""
    samples: int | None


CASES: list[Case] = []
_counter = itertools.count()
TABLES = {"player": f"{PLAYER_TABLES} an hour", "address": f"{ADDRESS_TABLES:,} an hour"}


def case(name, scene="", player=None, address=None, samples=None):
    return lambda prepare: CASES.append(Case(name, scene, prepare, player, address, samples))


def reading(name, scene="", query="", token=True, **limits):
    """A route that the hero can ask again and again."""
    method, path = name.split()

    @case(name, scene, **limits)
    async def _(world):
        filled = path.format(
            table=world.game,
            player=world.hero.id,
            provider="own",
            season="current",
            tournament=world.tournament,
            deal=1,
        )
        url = filled + "?" + query.format(new=f"{next(_counter)}")
        return partial(world.stage.ask, method, url, world.hero if token else None)


async def waiting_table(world, people=1):
    wires = [await world.stage.guest() for _ in range(people)]
    table = await wires[0].ok("create_table", seats=6, options=LONGEST | {"public": False})
    for wire in wires[1:]:
        await wire.ok("join_table", table=table)
    return table, *wires


async def own_turn(world):
    wire = await world.stage.guest()
    options = LONGEST | {"public": False}
    return wire, await wire.my_turn(await wire.ok("create_table", **SOLO | {"options": options}))


async def people_at_play(world):
    """Gives the table, and the one of its six whose turn it is."""
    table, *wires = await waiting_table(world, 6)
    for wire in wires:
        await wire.until(lambda wire=wire: wire.view(table)["status"] == "playing")
    return table, next(wire for wire in wires if wire.you(table)["legal"])


@case("hello", "49 unended tables")
async def _(world):
    return partial((await world.stage.connect()).hello, token=world.hero.token)


@case("ping", player="20 a second on each connection", address="1,000 connections")
async def _(world):
    return partial(world.hero.request, "ping")


@case("create_table", "a new guest, five bots", **TABLES)
async def _(world):
    options = LONGEST | {"public": False, "bot_delay_ms": 5000}
    return partial((await world.stage.guest()).ok, "create_table", **SOLO | {"options": options})


@case("quick_match", "a new guest", **TABLES)
async def _(world):
    return partial((await world.stage.guest()).ok, "quick_match", seats=6)


@case("rematch", samples=5, **TABLES)
async def _(world):
    wire = await world.stage.guest()
    table = await wire.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)
    await wire.play_out(table)
    return partial(wire.ok, "rematch", table=table)


@case("join_table", "a new guest takes the last of six seats")
async def _(world):
    table, *_ = await waiting_table(world, 5)
    return partial((await world.stage.guest()).ok, "join_table", table=table)


@case("find_players")
async def _(world):
    host = await world.stage.guest()
    return partial(host.ok, "find_players", table=await host.ok("create_table", seats=6))


@case("invite", "a friend", player="100 an hour")
async def _(world):
    table, host = await waiting_table(world)
    friend = await world.stage.guest()
    for one, other in (host, friend), (friend, host):
        await world.stage.ask("PUT", f"/v1/me/friends/{other.id}", one)
    return partial(host.ok, "invite", table=table, player=friend.id)


@case("start", "five people")
async def _(world):
    table, host, *_ = await waiting_table(world, 5)
    return partial(host.ok, "start", table=table, level="easy")


@case("remove_player")
async def _(world):
    table, host, other = await waiting_table(world, 2)
    return partial(host.ok, "remove_player", table=table, player=other.id)


@case("leave_table", "the last to leave")
async def _(world):
    table, host = await waiting_table(world)
    return partial(host.ok, "leave_table", table=table)


@case("watch", "12 rounds played")
async def _(world):
    return partial((await world.stage.guest()).ok, "watch", table=world.game)


@case("unwatch")
async def _(world):
    table, host = await waiting_table(world)
    return partial(host.ok, "unwatch", table=table)


@case("play", "six people", player="the cards of its tables", address="the cards of its tables")
async def _(world):
    table, wire = await people_at_play(world)
    return partial(wire.ok, "play", **await wire.my_turn(table))


@case("hint")
async def _(world):
    wire, move = await own_turn(world)
    return partial(wire.ok, "hint", table=move["table"])


@case("autopilot", "and the card that it plays")
async def _(world):
    table, wire = await people_at_play(world)
    return partial(wire.ok, "autopilot", table=table, on=True)


@case("emote", "six people", player="one in 2 s at each seat")
async def _(world):
    table, wire = await people_at_play(world)
    return partial(wire.ok, "emote", table=table, emote="well_played")


reading(
    "GET /v1/tables", f"{PAGE} long games, uncached", f"limit={PAGE}&after={{new:0>13}}-A", False
)
reading("GET /v1/tables/{table}", "12 rounds played", token=False)
reading("GET /v1/tables/{table}/record", "12 rounds", token=False)
reading("GET /v1/players/{player}", token=False)
reading("GET /v1/leaderboard", f"a page of {PAGE}", f"limit={PAGE}&around=me")
reading("GET /v1/me", "49 unended tables")
reading("GET /v1/me/tables", f"a page of {PAGE}, at six seats", f"limit={PAGE}")
reading("GET /v1/me/tables/{table}/record", "12 rounds")
reading("GET /v1/me/export", "every list full")
reading("GET /v1/me/blocks", "99")
reading("GET /v1/me/recent", "50")
reading("GET /v1/me/friends", "149")
reading("GET /v1/me/invitations", "50")
reading("GET /v1/seasons/{season}", f"a page of {PAGE}", f"limit={PAGE}&around=me")
reading("GET /v1/sign-in/{provider}", token=False)
reading("GET /v1/me/devices")
reading("GET /v1/tournaments", f"a page of {PAGE}", f"limit={PAGE}")
reading("GET /v1/me/tournaments", f"a page of {PAGE}", f"limit={PAGE}")
reading("GET /v1/tournaments/{tournament}")
reading("GET /v1/tournaments/{tournament}/standings", f"a page of {PAGE}", f"limit={PAGE}")
reading("GET /v1/tournaments/{tournament}/deals/{deal}", f"{PAGE} results", "limit=500")
reading("DELETE /v1/me/invitations/{table}")
reading("POST /v1/me/recovery")
reading("PUT /v1/session")
for path in "server", "schema.json", "asyncapi.json", "openapi.json":
    reading(f"GET /v1/{path}", token=False)
reading("GET /", token=False)
reading("GET /static/web/index.html", token=False, address=f"{ADDRESS_FILES_A_SECOND} a second")
reading("GET /t/{table}", token=False)
for path in "healthz", "readyz":
    reading(f"GET /{path}", token=False, address="one at a time on each connection")


@case(
    "GET /v1/me/tables/{table}/review",
    "a round, until it is ready",
    "60 an hour",
    "300 an hour",
    samples=3,
)
async def _(world, rounds=itertools.count(1)):  # noqa: B008  Each sample needs a round of its own.
    path = f"/v1/me/tables/{world.game}/review?round={next(rounds)}"

    async def review():
        while (await world.stage.ask("GET", path, world.hero)).status_code == 202:
            await asyncio.sleep(0.5)

    return review


def between_new_guests(listed, scene, **limits):
    @case(f"PUT /v1/me/{listed}/{{player}}", scene, **limits)
    async def _(world):
        one, other = await world.stage.guest(), await world.stage.guest()
        return partial(world.stage.ask, "PUT", f"/v1/me/{listed}/{other.id}", one)

    @case(f"DELETE /v1/me/{listed}/{{player}}")
    async def _(world):
        path = f"/v1/me/{listed}/{(await world.stage.guest()).id}"
        return partial(world.stage.ask, "DELETE", path, world.hero)


between_new_guests("blocks", "a new guest", player="100 kept")
between_new_guests("friends", "two new guests", player="100 kept")


@case("POST /v1/me/reports", player="50 in 30 days", address="60 an hour")
async def _(world):
    table, host, other = await waiting_table(world, 2)
    report = {"player": other.id, "table": table, "reason": "name"}
    return partial(world.stage.ask, "POST", "/v1/me/reports", host, json=report)


@case("POST /v1/me/sign-out", "a new guest")
async def _(world):
    wire, key = await world.stage.guest(), {"Idempotency-Key": "k" * 32}
    return partial(world.stage.ask, "POST", "/v1/me/sign-out", wire, key)


@case("POST /v1/recover", address="10 a minute")
async def _(world):
    code = await world.stage.ask("POST", "/v1/me/recovery", await world.stage.guest())
    return partial(world.stage.ask, "POST", "/v1/recover", json=code.json())


@case("POST /v1/session")
async def _(world):
    kept = await world.stage.ask("PUT", "/v1/session", world.hero)
    cookie = {"Cookie": kept.headers["Set-Cookie"].partition(";")[0]}
    return partial(world.stage.ask, "POST", "/v1/session", headers=cookie)


async def with_device(world):
    path, wire = f"/v1/me/devices/{'d' * 128}", await world.stage.guest()
    return path, wire, partial(world.stage.ask, "PUT", path, wire, json=world.outside.device())


@case("PUT /v1/me/devices/{device}", "a new guest, the longest address", player="10 kept")
async def _(world):
    return (await with_device(world))[2]


@case("DELETE /v1/me/devices/{device}")
async def _(world):
    path, wire, put = await with_device(world)
    await put()
    return partial(world.stage.ask, "DELETE", path, wire)


@case("POST /v1/sign-in", "a new identity", address="300 a minute")
async def _(world):
    return partial(world.stage.ask, "POST", "/v1/sign-in", json=world.outside.sign_in())


@case("DELETE /v1/me/sign-ins/{provider}")
async def _(world):
    wire = await world.stage.guest()
    await world.stage.ask("POST", "/v1/sign-in", wire, json=world.outside.sign_in())
    return partial(world.stage.ask, "DELETE", "/v1/me/sign-ins/own", wire)


@case("DELETE /v1/me", "a guest who only said hello, beside a feed of 20,000", player="once")
async def _(world):
    return partial(world.stage.ask, "DELETE", "/v1/me", await world.stage.guest())


@case("DELETE /v1/me", "named in that feed", player="once", samples=1)
async def _(world):
    await world.give_notices((wire := await world.stage.guest()).id, 1)
    return partial(world.stage.ask, "DELETE", "/v1/me", wire)


_LONGEST_TOURNAMENT = {"seats": 6, "options": {"rounds": 12, "bot_delay_ms": 5000}}


async def own_tournament(world, format, entrants=0):
    """Gives its path, its director and its entrants."""
    director, asked = await world.stage.guest(), {"format": format} | _LONGEST_TOURNAMENT
    made = await world.stage.ask("POST", "/v1/tournaments", director, json=asked)
    path = f"/v1/tournaments/{made.json()['tournament']}"
    wires = [await world.stage.guest() for _ in range(entrants)]
    for wire in wires:
        await world.stage.ask("PUT", f"{path}/entry", wire)
    return path, director, wires


@case("POST /v1/tournaments", "a solo of 12 rounds", "30 an hour", "120 an hour", samples=2)
async def _(world):
    asked = {"format": "solo"} | _LONGEST_TOURNAMENT
    return partial(
        world.stage.ask, "POST", "/v1/tournaments", await world.stage.guest(), json=asked
    )


@case("PUT /v1/tournaments/{tournament}/entry", "a new guest, in a solo", **TABLES)
async def _(world):
    return partial(world.stage.ask, "PUT", "/v1/tournaments/daily/entry", await world.stage.guest())


@case("DELETE /v1/tournaments/{tournament}/entry")
async def _(world):
    await world.stage.ask(
        "PUT", path := "/v1/tournaments/daily/entry", wire := await world.stage.guest()
    )
    return partial(world.stage.ask, "DELETE", path, wire)


def directing(method, action, started=True):
    once = None if action == "/disqualify" else "once for each tournament"

    @case(f"{method} /v1/tournaments/{{tournament}}{action}", "60 entrants, live", once, once, 1)
    async def _(world):
        path, director, wires = await own_tournament(world, "live", 60)
        if started:
            await world.stage.ask("POST", f"{path}/start", director)
        body = None if once else {"player": wires[0].id}
        return partial(world.stage.ask, method, path + action, director, json=body)


directing("POST", "/start", started=False)
directing("POST", "/disqualify")
directing("POST", "/end")
directing("DELETE", "")


@case("DELETE /v1/me", "200 stored games", player="once", samples=1)
async def _(world):
    await world.give_history(wire := await world.stage.guest())
    return partial(world.stage.ask, "DELETE", "/v1/me", wire)
