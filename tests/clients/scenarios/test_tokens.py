"""Saying hello: the token, and what follows when it is refused."""

import pytest

from blackbeard_server.players.tokens import new_guest
from tests.clients.scenarios.remote import fails


async def test_a_stored_token_brings_the_player_back_and_the_name_is_said_once(app, proxy):
    await app.stored_token()
    assert await app.open(name="Mary") == app.player | {"name": "Mary"}

    proxy.cut()
    await app.create_table(seats=4)
    assert [hello.get("name") for hello in proxy.sent("hello")] == ["Anne", "Mary", None]


@pytest.mark.parametrize("code", ["token_expired", "invalid_token", "banned"])
async def test_a_refused_token_closes_the_client_and_makes_no_new_guest(app, proxy, code):
    token = await app.stored_token()
    proxy.refuse_next("hello", code)
    proxy.cut()

    with fails(code):
        await app.create_table(seats=4)
    assert (await app.until(lambda state: state["closed"]))["failure"] == code
    assert [hello.get("token") for hello in proxy.sent("hello")] == [None, token]
    assert await app.stored_token() == token


async def test_the_hook_refreshes_an_expired_token_even_if_it_fails_at_first(device, server):
    anne, tokens = new_guest("Anne"), server.parts.players.tokens
    player = await device.open(
        token=tokens.issue(anne, seconds=-1), fresh_tokens=[None, tokens.issue(anne)]
    )
    assert player["id"] == anne.id


async def test_a_server_from_before_the_inbox_still_lets_the_player_in(device, proxy):
    proxy.refuse_next("hello", "invalid_request", field="inbox")
    await device.open(inbox=True)
    assert [hello.get("inbox") for hello in proxy.sent("hello")] == [True, None]


async def test_an_empty_token_or_table_counts_as_none(app, proxy):
    await app.stored_token()
    assert await app.open(token="", table="") == app.player
    assert proxy.paths == ["/ws", "/ws"]


async def test_a_server_from_before_minimum_clients_still_lets_the_player_in(device, proxy):
    unknown = 'There is no field "client".'
    proxy.refuse_next("hello", "invalid_request", field="client", message=unknown)
    await device.open(client="ios/1.4.0")
    assert [hello.get("client") for hello in proxy.sent("hello")] == ["ios/1.4.0", None]


async def test_an_app_that_is_too_old_is_closed_and_does_not_try_again(device, proxy, start_node):
    proxy.server_url = (await start_node(min_clients="ios/1.10")).http
    with fails("upgrade_required"):
        await device.open(client="ios/1.9")
    await device.open(client="ios/1.10")
    assert [hello["client"] for hello in proxy.sent("hello")] == ["ios/1.9", "ios/1.10"]
