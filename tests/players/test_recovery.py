import re

from tests.players.app import App, everything_in, hello_refused, play_solo


async def recover(node, code, address="203.0.113.1"):
    headers = {"X-Forwarded-For": address}
    return await node.request("POST", "/v1/recover", json={"code": code}, headers=headers)


async def new_code(wire):
    return (await wire.app.ok("POST", "/me/recovery"))["code"]


async def test_a_code_however_typed_brings_a_player_back_after_their_token_expired(
    server, redis, arrive, connect, clock
):
    anne = await arrive("Anne")
    table = await play_solo(anne)
    code = await new_code(anne)
    clock.advance(seconds=91 * 86_400)
    assert await hello_refused(connect, server, anne.token) == "token_expired"
    wide = "".join(chr(ord(character) + 0xFEE0) for character in code)
    lookalikes = code.replace("0", "o").replace("1", "l").replace("-", "\u2013")
    for typed in code, f" {code.lower().replace('-', ' ')}\n", wide, f"\u200b{lookalikes}":
        back = (await recover(server, typed)).json()
        assert back["player"] == anne.welcome["player"]

    assert re.fullmatch(r"(\w{4}-){5}\w{4}", code)
    assert [each["table"] for each in await App(server, back["token"]).tables()] == [table]
    kept = everything_in(redis)
    assert not any(secret in kept for secret in (code, code.replace("-", ""), back["token"]))


async def test_only_the_newest_code_works_and_it_outlasts_a_sign_out(server, arrive, connect):
    anne = await arrive("Anne")
    first, second = await new_code(anne), await new_code(anne)
    await anne.app.ok("POST", "/me/sign-out")

    for wrong in first, second[:-1], "?":
        response = await recover(server, wrong)
        assert (response.status_code, response.json()["code"]) == (401, "invalid_token")
    token = (await recover(server, second)).json()["token"]
    assert (await connect(server, token=token)).id == anne.id


async def test_guesses_are_limited_by_address(start_node, arrive, clock):
    node = await start_node(trusted_proxies="127.0.0.1")
    code = await new_code(await arrive("Anne"))

    statuses = [(await recover(node, "A" * 24)).status_code for _ in range(20)]

    assert (statuses[:10], 429 in statuses) == ([401] * 10, True)
    assert (await recover(node, code, "203.0.113.2")).status_code == 200
    clock.advance(seconds=60)
    assert (await recover(node, code)).status_code == 200


async def test_a_lobbys_user_has_no_code(server, desk):
    app = App(server, (await desk.token("Anne"))["token"])
    assert await app.refused("POST", "/me/recovery") == (403, "forbidden")
