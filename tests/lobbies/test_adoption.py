"""A guest who signs up with a lobby."""

import asyncio
import itertools
from contextlib import suppress
from functools import partial

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.redis.batch import Batch
from tests.harness.server import eventually
from tests.lobbies.desk import Desk, refusal, sit, user
from tests.players.app import App, everything_in, play_solo


async def adopt(desk, name, token):
    return await desk.request("POST", "/v1/tokens", json=user(name) | {"adopt": token})


async def test_the_user_has_the_guests_seats_and_history_from_then_on(server, desk, connect):
    guest, earlier = await connect(server, name="Guesty"), await desk.token("Anne")
    played, waiting = await play_solo(guest), await guest.ok("create_table", seats=3)

    for _ in range(2):
        issued = await desk.token("Anne", adopt=f" {guest.token}\n")
        named = {"id": guest.id, "name": "Anne", "external_id": "user-anne", "avatar": None}
        assert issued["player"] == named

    tables = (await App(server, issued["token"]).get("/me/tables"))["tables"]
    assert {table["table"] for table in tables} == {played, waiting}
    for void in (guest.token, earlier["token"]):
        assert await App(server, void).refused("GET", "/me") == (401, "invalid_token")
    assert (await desk.token("Anne"))["player"]["id"] == guest.id
    made = await desk.open()
    assert (await sit(connect, server, made, 0)).id == guest.id
    page = await desk.ok("GET", "/v1/tables", params={"user": "user-anne"})
    assert [table["table"] for table in page["tables"]] == [made["table"]]

    await desk.ok("POST", "/v1/users/ban", json={"id": "user-anne"})
    assert await App(server, issued["token"]).refused("GET", "/me") == (403, "banned")
    await desk.ok("POST", "/v1/users/erase", json={"id": "user-anne"})
    record = (await server.get(f"/v1/tables/{played}/record")).json()
    assert record["seats"][0]["player"]["name"] == "Deleted player"
    assert refusal(await adopt(desk, "Anne", None)) == (403, "banned", "player.id")


async def test_a_refused_adoption_leaves_the_guest_as_they_were(server, desk, connect):
    first, second = await connect(server), await connect(server)
    rival = await Desk.add(server, "rival")
    await desk.open([user("Mary"), user("Jack"), user("Grace")])
    await desk.token("Anne", adopt=first.token)
    anothers_user = (await rival.token("Jack"))["token"]

    for asker, name, token, expected in (
        (desk, "Mary", second.token, (409, "key_reused", "adopt")),
        (desk, "Anne", second.token, (409, "key_reused", "adopt")),
        (rival, "Anne", first.token, (401, "invalid_token", "adopt")),
        (desk, "Kidd", anothers_user, (400, "invalid_request", "adopt")),
        (desk, "Kidd", "no token", (401, "invalid_token", "adopt")),
    ):
        assert refusal(await adopt(asker, name, token)) == expected

    assert (await App(server, second.token).get("/me"))["guest"]
    assert (await rival.token("Anne"))["player"]["id"] != first.id
    await server.parts.players.accounts.ban(second.id, None, void_tokens=False)
    assert refusal(await adopt(desk, "Kidd", second.token)) == (403, "banned", "adopt")


class Interruption:
    """Runs `other` whole, before a task's nth call to Redis."""

    def __init__(self, monkeypatch):
        submit = Batch.submit
        self.task = None

        async def late(*arguments):
            await asyncio.create_task(self.other())
            return await submit(*arguments)

        def submit_or_wait(*arguments):
            due = asyncio.current_task() is self.task and next(self.calls) == self.nth
            return asyncio.ensure_future(late(*arguments)) if due else submit(*arguments)

        monkeypatch.setattr(Batch, "submit", submit_or_wait)

    async def run(self, work, nth, other):
        """False if the work made too few calls."""
        self.nth, self.other, self.calls = nth, other, itertools.count()
        self.task = asyncio.create_task(work())
        await self.task
        return next(self.calls) > nth


@pytest.mark.parametrize("erased", ["guest", "user"])
@pytest.mark.parametrize("interrupted", ["adoption", "erasure"])
async def test_an_adoption_and_an_erasure_end_as_if_one_had_come_first(
    server, redis, desk, connect, monkeypatch, erased, interrupted
):
    players, interruption = server.parts.players, Interruption(monkeypatch)
    for nth in itertools.count():
        wire = await connect(server, name="Guesty")
        await wire.ok("create_table", seats=3)
        guest = players.tokens.read(wire.token)
        named = players.tokens.read((await desk.token(f"Anne{nth}x"))["token"])
        issued = []

        async def adopt_guest(named=named, guest=guest, issued=issued):
            with suppress(Refusal):
                issued.append(players.tokens.issue(await players.users.adopt(named, guest)))

        erase = {
            "guest": partial(players.eraser.erase, guest.id),
            "user": partial(players.users.erase, named),
        }[erased]
        first, second = (adopt_guest, erase) if interrupted == "adoption" else (erase, adopt_guest)
        if not await interruption.run(first, nth, second):
            break

        works = issued and (await App(server, issued[0]).request("GET", "/me")).is_success
        if works:  # A user may start anew after their erasure, and adopt then.
            assert erased == "user"
            assert (await players.profiles.read(named.id)).alias == guest.id
        else:
            await eventually(lambda nth=nth: f"nne{nth}x" not in everything_in(redis), 10)
    assert nth > 3
