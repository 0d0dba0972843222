import json

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from blackbeard_server.lobbies import webhooks
from blackbeard_server.lobbies.registry import Registry
from tests.harness.server import eventually, node_in_process
from tests.lobbies.desk import Desk, Receiver, sit


async def nothing_is_unsent(node):
    return not any(unsent for _, unsent in await Registry(node.parts.database).all())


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
    monkeypatch.setattr(webhooks, "ANSWER_SECONDS", 0.2)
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
    registry = Registry(server.parts.database)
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


def test_waits_grow_from_a_second_to_ten_minutes():
    waits = [webhooks.wait_after_failure(0)]
    while sum(waits) < 24 * 3600 * 1000:
        waits.append(webhooks.wait_after_failure(sum(waits)))

    assert 800 <= waits[0] <= 1000
    assert all(480_000 <= wait <= 600_000 for wait in waits[30:])
    assert len(waits) < 220
