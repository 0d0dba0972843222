import asyncio

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.players.tokens import new_guest
from tests.players.app import App, everything_in, hello_refused, play_solo


@pytest.fixture
def users(server):
    return server.parts.players.users


@pytest.fixture
def user(server, desk):
    async def user(name):
        return server.parts.players.tokens.read((await desk.token(name))["token"])

    return user


async def code_of(refused):
    with pytest.raises(Refusal) as caught:
        await refused
    return caught.value.code


async def test_a_user_becomes_the_guest_with_their_seats_and_history(
    server, users, user, arrive, connect
):
    guest, anne, tokens = await arrive("Guest"), await user("Anne"), server.parts.players.tokens
    ended, waiting = await play_solo(guest), await guest.ok("create_table", seats=3)
    code = await guest.app.ok("POST", "/me/recovery")

    adopted = await users.adopt(anne, tokens.read(guest.token))

    assert adopted == await users.adopt(anne, tokens.read(guest.token)) == await users.vouch(anne)
    export = await App(server, tokens.issue(adopted)).get("/me/export")
    assert (export["player"], export["guest"]) == (
        {"id": guest.id, "name": "Anne", "avatar": None},
        False,
    )
    assert [each["table"] for each in export["tables"]] == [waiting, ended]
    assert (await server.parts.live.tables.read(waiting)).seats[0].player == adopted
    for token in guest.token, tokens.issue(anne):
        assert await hello_refused(connect, server, token) == "invalid_token"
    assert await guest.app.refused("POST", "/recover", json=code) == (401, "invalid_token")


async def test_a_user_who_has_had_a_seat_adopts_nobody(server, desk, users, user):
    await desk.open()
    guest = new_guest("Guest")
    assert await code_of(users.adopt(await user("Anne"), guest)) == "key_reused"
    assert (await server.parts.players.accounts.identify(guest)).lobby is None


async def test_of_adoptions_that_race_one_wins_and_the_loser_is_unharmed(users, user):
    anne, mary, jack = [await user(name) for name in ("Anne", "Mary", "Jack")]
    first, second, third = [new_guest(None) for _ in range(3)]
    for pairs in [(anne, first), (anne, second)], [(mary, third), (jack, third)]:
        races = (users.adopt(*pair) for pair in pairs)
        won, lost = await asyncio.gather(*races, return_exceptions=True)
        assert (won.id, type(lost)) == (pairs[0][1].id, Refusal)

    assert (await users.adopt(jack, second)).id == second.id


async def test_a_ban_and_an_erasure_reach_the_adopted_guest(server, redis, users, user):
    anne = await user("Anne")
    adopted = await users.adopt(anne, new_guest(None))

    await users.ban(anne, None)
    assert await code_of(server.parts.players.accounts.identify(adopted)) == "banned"
    await users.erase(anne)

    assert not any(word in everything_in(redis) for word in ("Anne", "user-anne"))
    assert await code_of(users.vouch(anne)) == "banned"
    await users.unban(anne)
    assert (await users.vouch(anne)).id == anne.id
