"""`blackbeard lobby`."""

import asyncio
import json

import pytest
from standardwebhooks import Webhook, WebhookVerificationError
from typer.testing import CliRunner

from blackbeard_server.support.failure import Failure
from blackbeard_tools.cli import lobby as command
from tests.harness.server import eventually
from tests.lobbies.desk import Desk


@pytest.fixture
def run(redis, monkeypatch):
    monkeypatch.setattr(command, "configure_logging", lambda _: None)
    redis.call("CONFIG", "SET", "appendonly", "yes")

    async def run(*words):
        arguments = [*words, "--redis-url", redis.url]
        result = await asyncio.to_thread(
            CliRunner().invoke, command.app, arguments, catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


async def test_secrets_are_printed_once_and_the_key_is_not_stored(run, redis, server, receiver):
    added = json.loads(await run("add", "Ye Olde Tavern", "--webhook", receiver.url, "--json"))
    plain = dict(line.split(": ") for line in (await run("add", "inn")).splitlines())

    assert set(added) == {"name", "key", "webhook_secret", "webhook"}
    assert set(plain) == {"name", "key", "webhook_secret"}
    for key in (added["key"], plain["key"]):
        await Desk(server, key).feed()
        assert key[-48:] not in str(redis.call("HGETALL", "blackbeard:{0}:lobbies"))
    idle = {"unsent": 0, "all_tables": False, "error": None, "error_at": None, "paused_until": None}
    idle |= {"self_erase": True, "user_notices": False}
    assert json.loads(await run("list", "--json")) == [
        {"name": "Ye Olde Tavern", "webhook": receiver.url} | idle,
        {"name": "inn", "webhook": None} | idle,
    ]
    assert (await run("list")).splitlines() == [
        f"Ye Olde Tavern  {receiver.url}  (0 unsent)",
        "inn             no webhook",
    ]


async def test_a_lobby_is_rotated_given_a_webhook_and_removed(run):
    added = json.loads(await run("add", "inn", "--json"))
    await run("webhook", "inn", "http://127.0.0.1:9/hook")
    rotated = json.loads(await run("rotate", "inn", "--json"))

    assert rotated["webhook"] == "http://127.0.0.1:9/hook"
    assert rotated["key"] != added["key"]
    assert rotated["webhook_secret"] != added["webhook_secret"]
    await run("webhook", "inn", "none")
    assert await run("list") == "inn  no webhook\n"
    await run("remove", "inn")
    assert await run("list", "--json") == "[]\n"


async def test_old_secrets_stay_good_for_the_stated_time(run, server, clock, receiver):
    old = json.loads(await run("add", "inn", "--webhook", receiver.url, "--json"))
    new = json.loads(await run("rotate", "inn", "--keep-seconds", "600", "--json"))

    for secrets in (old, new):
        await Desk(server, secrets["key"]).cancelled_table()
        headers, body = (await eventually(lambda: receiver.attempts))[0]
        Webhook(secrets["webhook_secret"]).verify(body, headers)

    clock.advance(seconds=601)
    assert (await Desk(server, old["key"]).request("GET", "/v1/feed")).status_code == 401
    table = (await Desk(server, new["key"]).cancelled_table()).encode()
    [(headers, body)] = await eventually(lambda: [a for a in receiver.attempts if table in a[1]])
    Webhook(new["webhook_secret"]).verify(body, headers)
    with pytest.raises(WebhookVerificationError):
        Webhook(old["webhook_secret"]).verify(body, headers)


async def test_a_plain_rotation_ends_every_older_key_at_once(run, server):
    first = json.loads(await run("add", "inn", "--json"))
    second = json.loads(await run("rotate", "inn", "--keep-seconds", "600", "--json"))
    await run("rotate", "inn")

    for secrets in (first, second):
        assert (await Desk(server, secrets["key"]).request("GET", "/v1/feed")).status_code == 401


async def test_the_list_shows_all_tables_and_a_webhooks_trouble(run, server, receiver):
    receiver.answer = lambda _: 410
    await (await Desk.add(server, "inn", receiver.url)).cancelled_table()
    await run("set", "inn", "--all-tables")

    async def paused():
        return "paused until" in (line := await run("list")) and line

    line = await eventually(paused)
    assert "(1 unsent; last error status 410 at " in line
    assert line.endswith("  all tables\n")
    await run("set", "inn", "--no-all-tables")
    assert "all tables" not in await run("list")


async def test_set_changes_only_what_it_is_given(run):
    await run("add", "inn")
    assert "may not erase" in await run("set", "inn", "--no-self-erase", "--user-notices")
    await run("set", "inn", "--all-tables")
    assert await run("list") == "inn  no webhook  all tables  no self-erase  user notices\n"
    await run("set", "inn", "--self-erase", "--no-user-notices")
    assert await run("list") == "inn  no webhook  all tables\n"


async def test_a_mistake_is_named_and_changes_nothing(run):
    await run("add", "inn")
    bad_urls = ["example.org/hook", "ftp://h/", "http://", "http://h:99999", "http://a b/", ""]

    for words, cause in [
        (["add", "inn"], "already a lobby"),
        (["add", " "], "1 to 32 characters"),
        (["add", "a\x1b[2Jb"], "control character"),
        (["rotate", "inns"], "no lobby"),
        (["remove", "inns"], "no lobby"),
        *[(["add", "new", "--webhook", url], "not a URL") for url in bad_urls],
    ]:
        with pytest.raises(Failure, match=cause):
            await run(*words)
    assert await run("list") == "inn  no webhook\n"
