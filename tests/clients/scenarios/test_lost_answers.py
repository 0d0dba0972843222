"""The two calls that void the token, when the server did them and the client never heard."""

import pytest

from tests.clients.scenarios.remote import fails


@pytest.fixture
async def token(app):
    await app.create_table(seats=4)
    return {"Authorization": f"Bearer {await app.stored_token()}"}


async def test_deletion_succeeds_though_its_answer_is_lost(app, proxy, server, token):
    proxy.answers_to_lose = 1
    await app.delete()

    assert (await app.until(lambda state: state["closed"]))["failure"] is None
    assert (await server.request("GET", "/v1/me", headers=token)).status_code == 401


async def test_deletion_may_be_asked_for_again_and_makes_no_guest(app, proxy, token):
    proxy.answers_to_lose = 3
    with fails("unreachable"):
        await app.delete()

    assert (await app.until(lambda state: state["closed"]))["failure"] is None
    await app.delete()
    assert all(hello.get("token") for hello in proxy.sent("hello")[1:])


async def test_a_token_that_was_void_already_is_not_taken_for_a_deletion(app, server, token):
    await server.request("POST", "/v1/me/sign-out", headers=token)
    with fails("invalid_token"):
        await app.delete()


async def test_a_sign_out_whose_answer_is_lost_loses_no_account(app, proxy, server, token):
    proxy.answers_to_lose = 1
    await app.sign_out()

    assert (await server.request("GET", "/v1/me", headers=token)).status_code == 401
    assert await app.open() == app.player


async def test_a_sign_out_is_finished_when_the_network_is_back(app, proxy, token):
    old = await app.stored_token()
    proxy.answers_to_lose = 3
    with fails("unreachable"):
        await app.sign_out()

    await app.until(lambda state: state["online"] and old not in state["stored"].values())
    assert await app.open() == app.player
