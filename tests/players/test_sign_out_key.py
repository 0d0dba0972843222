import asyncio

import pytest

from tests.players.app import App


async def sign_out(node, token, key):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    return await node.request("POST", "/v1/me/sign-out", headers=headers)


@pytest.mark.parametrize("guest", [True, False])
async def test_a_repeat_gets_the_same_answer_from_any_node_for_five_minutes(
    server, start_node, arrive, desk, clock, guest
):
    token = (await arrive("Anne")).token if guest else (await desk.token("Anne"))["token"]
    nodes = [server, await start_node()]

    answers = await asyncio.gather(*(sign_out(node, token, "k") for node in nodes * 2))
    clock.advance(seconds=280)
    answers.append(await sign_out(server, token, "k"))

    assert {(each.status_code, each.text) for each in answers} == {(200, answers[0].text)}
    await App(server, answers[0].json()["token"]).get("/me")
    for key in "other", "":
        assert (await sign_out(server, token, key)).json()["reason"] == "token_void"
    clock.advance(seconds=21)
    assert (await sign_out(server, token, "k")).status_code == 401


async def test_a_repeat_gets_nothing_once_its_answer_is_void(server, arrive):
    anne = await arrive("Anne")
    token = (await sign_out(server, anne.token, "k")).json()["token"]

    await App(server, token).ok("POST", "/me/sign-out")

    assert (await sign_out(server, anne.token, "k")).status_code == 401


async def test_a_repeat_that_is_overtaken_by_the_first_gets_the_same_answer(
    server, start_node, arrive, monkeypatch
):
    anne, other, first = await arrive("Anne"), await start_node(), []
    profiles = server.parts.players.profiles
    use = profiles.use

    async def overtaken(*arguments, **options):
        first.append(await sign_out(other, anne.token, "k"))
        return await use(*arguments, **options)

    monkeypatch.setattr(profiles, "use", overtaken)
    repeat = await sign_out(server, anne.token, "k")

    assert (repeat.status_code, repeat.text) == (200, first[0].text)
