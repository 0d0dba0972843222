import json
from email.utils import formatdate

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from blackbeard_server.lobbies import posting, webhooks
from blackbeard_server.lobbies.registry import Registry
from tests.harness.server import eventually, node_in_process
from tests.lobbies.desk import Desk, Receiver, sit


async def nothing_is_unsent(node):
    return not any(
        backlog.unsent for _, backlog in await Registry(node.parts.context.database).all()
    )


async def test_a_webhook_gets_the_feeds_notices_signed_and_once(
    start_node, server, connect, receiver
):
    await start_node()
    desk = await Desk.add(server, webhook=receiver.url)
    made = await desk.open(metadata={"prize": "£5"})
    await (await sit(connect, server, made, 0)).play_out(made["table"])
    notices = await desk.notices_to_the_end(made["table"])
    await eventually(lambda: nothing_is_unsent(server))

    verified = [Webhook(desk.secret).verify(body, head) for head, body in receiver.attempts]
    assert sorted(verified, key=notices.index) == notices
    headers, body = receiver.attempts[0]
    assert headers["webhook-id"] == json.loads(body)["id"]
    assert headers["content-type"] == "application/json"
    with pytest.raises(WebhookVerificationError):
        Webhook((await Desk.add(server, "other")).secret).verify(body, headers)


@pytest.mark.parametrize("seconds_down", [600, 36 * 3600])
async def test_a_receiver_that_was_down_gets_every_notice(server, clock, receiver, seconds_down):
    receiver.answer = lambda _: 503
    desk = await Desk.add(server, webhook=receiver.url)
    tables = {await desk.cancelled_table() for _ in range(3)}
    await eventually(lambda: len(receiver.attempts) >= 3)
    clock.advance(seconds=seconds_down)
    tried = len(receiver.attempts)
    await eventually(lambda: len(receiver.attempts) >= tried + 3)

    receiver.answer = lambda _: 200
    clock.advance(seconds=600)

    def all_taken():
        clock.advance(seconds=2)  # In case a failure was put off from after that jump.
        return {notice["table"] for notice in receiver.taken} == tables

    await eventually(all_taken)


async def test_attempts_are_counted_by_their_outcome(server, receiver):
    async def counts():
        name = 'blackbeard_webhook_attempts_total{{outcome="{}"}}'
        return [await server.metric(name.format(outcome)) for outcome in ("failed", "taken")]

    failed, taken = await counts()
    statuses = iter([503, 500, 204])
    receiver.answer = lambda _: next(statuses)

    await (await Desk.add(server, webhook=receiver.url)).cancelled_table()

    await eventually(lambda: nothing_is_unsent(server))
    assert await counts() == [failed + 2, taken + 1]


async def test_a_receiver_that_hangs_holds_up_no_other_lobby(server, receiver):
    async with Receiver() as hanging:
        hanging.answer = lambda _: None
        slow = await Desk.add(server, "slow", hanging.url)
        await slow.cancelled_table()
        await eventually(lambda: hanging.attempts)

        table = await (await Desk.add(server, "prompt", receiver.url)).cancelled_table()

        await eventually(lambda: receiver.taken)
        assert [notice["table"] for notice in receiver.taken] == [table]
        assert hanging.waiting == 1


async def test_a_receiver_that_never_answers_is_tried_again(server, receiver, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.2)
    receiver.answer = lambda _: 204 if len(receiver.attempts) > 1 else None

    await (await Desk.add(server, webhook=receiver.url)).cancelled_table()

    await eventually(lambda: receiver.taken)


async def test_a_notice_that_is_always_refused_holds_up_no_later_one(server, connect, receiver):
    receiver.answer = lambda notice: 400 if notice["type"] == "table_started" else 204
    desk = await Desk.add(server, webhook=receiver.url)
    made = await desk.open()
    await sit(connect, server, made, 0)
    await desk.cancel(made["table"])

    await eventually(lambda: receiver.taken)

    assert [notice["type"] for notice in receiver.taken] == ["table_ended"]


async def test_a_redirect_is_a_failure_and_is_not_followed(server, receiver):
    async with Receiver() as elsewhere:
        receiver.answer, receiver.location = lambda _: 307, elsewhere.url

        await (await Desk.add(server, webhook=receiver.url)).cancelled_table()

        await eventually(lambda: len(receiver.attempts) >= 2)
        assert elsewhere.attempts == []


async def test_another_node_sends_what_a_stopped_node_was_sending(
    redis, start_node, clock, receiver
):
    receiver.answer = lambda _: None
    async with node_in_process(redis.url, clock) as first:
        await (await Desk.add(first, webhook=receiver.url)).cancelled_table()
        await eventually(lambda: receiver.attempts)
    receiver.answer = lambda _: 204
    clock.advance(seconds=16)

    await start_node()

    await eventually(lambda: receiver.taken)
    assert len({headers["webhook-id"] for headers, _ in receiver.attempts}) == 1


async def test_unsent_notices_go_to_a_new_address_under_a_new_secret(server, receiver):
    registry = Registry(server.parts.context.database)
    async with Receiver() as old:
        old.answer = lambda _: 410
        table = await (await Desk.add(server, webhook=old.url)).cancelled_table()
        await eventually(lambda: old.attempts)
        lobby, _ = await registry.rotate("tavern")
        await registry.set_webhook("tavern", receiver.url)

        headers, body = (await eventually(lambda: receiver.attempts))[0]

    assert Webhook(lobby.webhook_secret).verify(body, headers)["table"] == table


async def test_a_notice_is_given_up_when_it_leaves_the_feed(server, clock, receiver):
    receiver.answer = lambda _: 500
    await (await Desk.add(server, webhook=receiver.url)).cancelled_table()
    assert not await nothing_is_unsent(server)

    clock.advance(seconds=7 * 24 * 3600 + 1)

    await eventually(lambda: nothing_is_unsent(server))


async def backlog_of(node):
    [(_, backlog)] = await Registry(node.parts.context.database, node.clock).all()
    return backlog


async def test_a_backlog_that_hangs_holds_up_no_new_notice(server, clock, receiver):
    receiver.answer = lambda notice: None if notice["table"].startswith("OLD") else 204
    desk = await Desk.add(server, webhook=receiver.url)
    feed = server.parts.lobby.lobbies.feed_of(await server.parts.lobby.lobbies.with_key(desk.key))
    old = [(n, json.dumps({"id": f"n_{n}", "table": f"OLD{n}"})) for n in range(2000)]
    await feed.append(clock.now() - 60_000, "old", old, to_webhook=True)
    await eventually(lambda: receiver.waiting)

    table = (await desk.open())["table"]
    await desk.cancel(table)

    assert [notice["table"] for notice in await eventually(lambda: receiver.taken)] == [table]
    assert (await backlog_of(server)).unsent >= 2000


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [(429, "120", 120), (503, "date", 120), (410, None, 3600), (429, "9" * 5000, 3600)],
    ids=["seconds", "date", "gone", "too long"],
)
async def test_a_receiver_that_asks_for_a_pause_gets_one_from_every_node(
    start_node, server, clock, receiver, status, retry_after, seconds
):
    other = await start_node()
    date = formatdate(clock.now() / 1000 + seconds, usegmt=True)
    receiver.answer = lambda _: status
    receiver.retry_after = date if retry_after == "date" else retry_after
    desk = await Desk.add(server, webhook=receiver.url)
    tables = {await desk.cancelled_table()}

    async def paused_until():
        return (await backlog_of(server)).paused_until

    assert seconds - 30 < (await eventually(paused_until) - clock.now()) / 1000 <= seconds
    receiver.answer = lambda _: 204
    tables.add(await desk.at(other).cancelled_table())
    clock.advance(seconds=seconds - 60)
    lobby = await other.parts.lobby.lobbies.with_key(desk.key)
    for new in (True, False):
        await webhooks.send_due(lobby, other.parts.lobby.lobbies.feed_of(lobby), clock, new)
    assert len(receiver.attempts) == 1

    clock.advance(seconds=60)
    await eventually(lambda: {notice["table"] for notice in receiver.taken} == tables)
    backlog = await backlog_of(server)
    assert (backlog.error, backlog.paused_until) == (f"status {status}", None)


async def test_setting_the_webhook_again_ends_a_pause(server, receiver):
    receiver.answer = lambda _: 410
    await (await Desk.add(server, webhook=receiver.url)).cancelled_table()

    async def paused():
        return (await backlog_of(server)).paused_until

    await eventually(paused)
    receiver.answer = lambda _: 204
    await Registry(server.parts.context.database).set_webhook("tavern", receiver.url)

    await eventually(lambda: receiver.taken)


@pytest.mark.parametrize(
    ("status", "retry_after", "pause_ms"),
    [(429, "", 5000), (429, "soon", 5000), (500, "", 0), (503, "-1", 0), (503, " 2 ", 2000)],
)
def test_a_pause_needs_a_readable_time_or_a_status_that_asks(status, retry_after, pause_ms):
    assert posting.pause_asked(status, retry_after, now=0) == pause_ms


@pytest.mark.parametrize(
    "variables",
    [
        {"ALL_PROXY": "socks5://127.0.0.1:{port}"},
        {"HTTPS_PROXY": "socks5h://127.0.0.1:{port}"},
        {"HTTP_PROXY": "http://127.0.0.1:{port}", "NO_PROXY": "[::1],fd00::/8"},
    ],
)
async def test_proxy_variables_do_not_break_delivery(server, receiver, monkeypatch, variables):
    receiver.answer = lambda _: 503
    await (await Desk.add(server, webhook=receiver.url)).cancelled_table()
    async with Receiver() as proxy:
        for name, value in variables.items():
            monkeypatch.setenv(name, value.format(port=proxy.port))
        tried = len(receiver.attempts)
        receiver.answer = lambda _: 204 if len(receiver.attempts) > tried + 1 else 503

        await eventually(lambda: receiver.taken)
        assert proxy.attempts == []


def test_only_a_far_host_goes_through_the_proxy(monkeypatch):
    for name in ("https_proxy", "http_proxy", "all_proxy", "no_proxy"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("https_proxy", "proxy.test:3128")
    monkeypatch.setenv("no_proxy", "[::1], .inside.test")

    assert posting.proxy_for("https://lobby.test/hook") == "http://proxy.test:3128"
    for direct in ("http://lobby.test", "https://a.inside.test", "https://127.0.0.2"):
        assert posting.proxy_for(direct) is None


def test_waits_grow_from_a_second_to_ten_minutes():
    waits = [webhooks.wait_after_failure(0)]
    while sum(waits) < 24 * 3600 * 1000:
        waits.append(webhooks.wait_after_failure(sum(waits)))

    assert 800 <= waits[0] <= 1000
    assert all(480_000 <= wait <= 600_000 for wait in waits[30:])
    assert len(waits) < 220
