import asyncio
import json

import pytest
from typer.testing import CliRunner

from blackbeard_server.push.fcm import read_account
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.push_hosts import BROWSERS, host_for
from blackbeard_tools.cli import test_push as command
from tests.apps.stand_ins import Browser
from tests.lobbies.desk import Desk
from tests.players.app import App, erasures_done, everything_in


@pytest.fixture
async def server(start_node, pushing):
    return await start_node(**pushing)


@pytest.fixture
async def app(server, connect):
    return App(server, (await connect(server)).token)


async def put(app, device, token=None, **fields):
    body = {"service": "fcm", "token": token or f"secret-{device}"} | fields
    await app.ok("PUT", f"/me/devices/{device}", json=body)


async def ids(app):
    return [device["id"] for device in (await app.get("/me/devices"))["devices"]]


async def test_a_player_has_ten_devices_and_each_address_once(app):
    for device in "abcdefghija":
        await put(app, device)
    await put(app, "k", locale="de_AT")
    assert await ids(app) == list("cdefghijak")
    await put(app, "Änne's phone", token="secret-j")
    for _ in range(2):
        await app.ok("DELETE", "/me/devices/c")

    assert await ids(app) == [*"defghiak", "Änne's phone"]
    listed = (await app.get("/me/devices"))["devices"][-2]
    assert listed == {"id": "k", "service": "fcm", "locale": "de_AT"}
    assert (await app.get("/me/export"))["devices"][-2]["address"] == "secret-k"


async def test_sign_out_and_erasure_remove_all_and_adoption_none(app, server, redis, clock):
    await put(app, "a")
    app.token = (await app.ok("POST", "/me/sign-out"))["token"]
    assert "secret-a" not in everything_in(redis)
    await put(app, "b")
    app.token = (await (await Desk.add(server)).token("Anne", adopt=app.token))["token"]
    assert await ids(app) == ["b"]
    await app.ok("DELETE", "/me")
    await erasures_done(redis, clock)
    assert "secret-b" not in everything_in(redis)


async def test_a_bad_device_is_refused_with_its_field(app, relay, start_node):
    good = Browser(relay.origin).subscription

    def subscribed(**changes):
        return {"service": "webpush", "subscription": good | changes}

    for body, cause in [
        (subscribed(endpoint="http://127.0.0.1:1/x"), "BLACKBEARD_PUSH_HOSTS"),
        (subscribed(endpoint="nonsense"), "endpoint"),
        (subscribed(keys=good["keys"] | {"p256dh": "B" + "A" * 86}), "p256dh"),
        (subscribed(keys=good["keys"] | {"auth": "short"}), "auth"),
        ({"service": "webpush", "token": "t"}, "subscription"),
        ({"service": "fcm"}, "token"),
        ({"service": "fcm", "token": "t", "fid": "f"}, "either"),
        ({"service": "apns", "token": "t"}, "service"),
    ]:
        response = await app.request("PUT", "/me/devices/a", json=body)
        assert (response.status_code, cause in response.json()["message"]) == (400, True), cause
    for device in ("a%0Ab", "a" * 129):
        assert (await app.refused("PUT", f"/me/devices/{device}", json=subscribed()))[0] == 400
    plain = App(await start_node(), app.token)
    assert "switched off" in (await plain.request("PUT", "/me/devices/a", json=subscribed())).text
    assert await ids(app) == []

    padded = {n: k.replace("-", "+").replace("_", "/") + "=" for n, k in good["keys"].items()}
    await app.ok("PUT", "/me/devices/a", json=subscribed(keys=padded, later_field=1))


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://WEB.push.apple.com:443/a", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.other.test/a", False),
        ("https://fcm.googleapis.com@other.test/a", False),
        ("https://other.test\\@fcm.googleapis.com/a", False),
        ("https://other.test/.push.apple.com", False),
        ("https://other.test#.push.apple.com", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\r\nb: c", False),
    ],
)
def test_by_default_only_the_browsers_services_are_allowed(endpoint, allowed):
    assert bool(host_for(endpoint, BROWSERS)) == allowed


def test_a_file_that_is_no_service_accounts_key_is_named(tmp_path):
    account = {"project_id": "p", "client_email": "e", "private_key": "secret-text"}
    for text, cause in ("{", "JSON"), ("{}", "project_id"), (json.dumps(account), "RSA"):
        (path := tmp_path / "key.json").write_text(text)
        with pytest.raises(Failure, match=f"BLACKBEARD_FCM_CREDENTIALS_FILE.*{cause}") as failure:
            read_account(path)
        assert "secret-text" not in str(failure.value)


async def test_the_command_prints_each_services_answer(
    app, relay, firebase, pushing, redis, monkeypatch
):
    monkeypatch.setattr(command, "configure_logging", lambda _: None)
    env = {f"BLACKBEARD_{name.upper()}": str(value) for name, value in pushing.items()}
    words = [(await app.get("/me"))["player"]["id"], "--redis-url", redis.url]

    async def run():
        return await asyncio.to_thread(CliRunner().invoke, command.app, words, env=env)

    assert "No device" in str((await run()).exception)
    await app.ok("PUT", "/me/devices/laptop", json=Browser(relay.origin).device)
    await put(app, "phone")
    firebase.fail(403, "SENDER_ID_MISMATCH")
    result = await run()
    laptop, phone = result.stdout.splitlines()[-2:]
    assert (result.exit_code, laptop) == (1, "'laptop' (webpush): sent, status 201")
    assert phone.startswith("'phone' (fcm): refused, status 403")
    assert "SENDER_ID_MISMATCH" in phone
    assert (await run()).exit_code == 0
    key = (await app.get("/server"))["push"]["vapid_public_key"]
    assert relay.posts[0].headers["Authorization"].endswith(f"k={key}")
