import asyncio
import json

import pytest
from aiohttp import web
from structlog.testing import capture_logs

from blackbeard_server.push import posting, sender
from blackbeard_server.store.push.queue import MOST_PUSHES, Cause, PushQueue
from blackbeard_server.table.play import end
from blackbeard_tools.cli.backup import backup
from blackbeard_tools.cli.restore import restore
from tests.apps.stand_ins import Browser, PushService, vapid_claims
from tests.apps.test_sign_in import who
from tests.harness.redis import RedisServer
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import Cluster
from tests.harness.wire import level, play_cards, seat_people, to_play
from tests.players.app import App

PHONE = {"service": "fcm", "token": "secret-token"}
NAMES = "{0} <b>", "Mary", "Jack"


@pytest.fixture
async def server(start_node, pushing):
    return await start_node(**pushing)


class Game:
    """Three people at a slow table. `mover` is to play, and has a device."""

    @classmethod
    async def open(cls, node, connect, *devices, turn_seconds=3600):
        game = cls()
        game.node, game.wires = node, [await connect(node, name=name) for name in NAMES]
        game.id = await seat_people(game.wires, turn_seconds=turn_seconds, rounds=1)
        game.mover = to_play(game.wires, game.id)
        game.others = [wire for wire in game.wires if wire is not game.mover]
        game.app = App(node, game.mover.token)
        for number, device in enumerate(devices):
            await game.app.ok("PUT", f"/me/devices/{number}", json=device)
        return game

    async def stored(self):
        return await self.node.parts.live.tables.read(self.id)

    async def mover_goes(self, grace=3):
        await self.mover.ok("unwatch", table=self.id)
        await handed_over(self.node, self.id)
        self.node.clock.advance(seconds=grace)


async def handed_over(node, table_id):
    async def paid():
        return not node.parts.live.outbox.owes(await node.parts.live.tables.read(table_id))

    await eventually(paid)


def queued(redis):
    return redis.call("KEYS", "*:pushes*")


async def drained(redis, clock):
    def empty():
        clock.advance(seconds=0.2)
        return not queued(redis)

    await eventually(empty)


def count(node, service, outcome):
    return node.metric(f'blackbeard_pushes_total{{outcome="{outcome}",service="{service}"}}')


@pytest.mark.needs("node")
async def test_a_browser_gets_its_turn_encrypted_and_in_its_language(
    server, start_node, pushing, connect, relay, clock
):
    browser, sent = Browser(relay.origin), await count(server, "webpush", "sent")
    game = await Game.open(server, connect, browser.device | {"locale": "de-AT"})
    await game.mover_goes()
    post = await relay.post(1)

    first, second = (wire.welcome["player"]["name"] for wire in game.others)
    assert await browser.decrypt(post.body) == {
        "kind": "your_turn",
        "table": game.id,
        "title": "Du bist dran",
        "body": f"Dein Spiel mit {first} und {second} wartet auf deine Karte.",
        "url": f"https://cards.test/t/{game.id}",
    }
    assert browser.subscription["endpoint"] == relay.origin + post.path
    assert (post.headers["Content-Encoding"], len(post.headers["Topic"])) == ("aes128gcm", 32)
    assert 3500 < int(post.headers["TTL"]) < 3600
    info = (await (await start_node(**pushing)).get("/v1/server")).json()
    assert (info["push"]["services"], "push" in info["features"]) == (["webpush", "fcm"], True)
    key = info["push"]["vapid_public_key"]
    claims = vapid_claims(post.headers["Authorization"], key, relay.origin)
    assert claims["sub"] == "mailto:ops@cards.test"
    assert 3600 < claims["exp"] - clock.now() / 1000 < 24 * 3600
    assert await count(server, "webpush", "sent") == sent + 1


async def test_a_phone_gets_each_turn_once_and_the_newer_replaces_the_older(
    server, start_node, pushing, connect, firebase, redis, clock
):
    await start_node(**pushing)
    game = await Game.open(server, connect, {"service": "fcm", "fid": "an-id"})
    for _ in range(2):
        await game.mover.ok("watch", table=game.id)
        await game.mover_goes()
        await drained(redis, clock)
    first = await firebase.message(1)
    assert len(firebase.posts) == 1
    assert (first["fid"], first["data"]["kind"]) == ("an-id", "your_turn")
    assert first["notification"] == {"title": "Your turn", "body": first["data"]["body"]}

    await game.mover.ok("watch", table=game.id)
    await level(game.wires, game.id)
    await play_cards(game.wires, game.id, 1)
    while to_play(game.wires, game.id) is not game.mover:
        await play_cards(game.wires, game.id, 1)
    await game.mover_goes()
    second = await firebase.message(2)
    assert first["android"]["notification"]["tag"] == second["android"]["notification"]["tag"]
    assert first["apns"]["headers"]["apns-collapse-id"] == second["android"]["collapse_key"]


async def test_nobody_who_watches_reconnects_or_is_on_autopilot_gets_one(
    server, connect, firebase, redis, clock
):
    game = await Game.open(server, connect, PHONE)
    await play_cards(game.wires, game.id, 6)
    assert not queued(redis)
    while to_play(game.wires, game.id) is not game.mover:
        await play_cards(game.wires, game.id, 1)
    await game.mover_goes(grace=0)
    await game.mover.ok("watch", table=game.id)
    await drained(redis, clock)

    await game.mover.ok("autopilot", table=game.id, on=True)
    await game.mover.ok("unwatch", table=game.id)
    turn = (await game.stored()).game.turn
    while (await game.stored()).game.turn < turn + 6:
        clock.advance(seconds=0.5)
        for wire in game.others:
            if wire.you(game.id)["legal"]:
                await wire.ok("play", **await wire.my_turn(game.id))
    await drained(redis, clock)
    assert not firebase.posts


async def test_an_invitation_a_start_and_an_end_reach_the_absent(
    server, connect, firebase, redis, clock
):
    anne, mary = await connect(server, name="Anne"), await connect(server, name="Mary")
    for one in anne, mary:
        await App(server, one.token).ok("PUT", "/me/devices/a", json=PHONE | {"token": one.id})
    for one, other in (anne, mary), (mary, anne):
        await App(server, one.token).ok("PUT", f"/me/friends/{other.id}")
    options = {"turn_seconds": 3600, "bot_delay_ms": 0}
    table = await anne.ok("create_table", seats=3, options=options)
    for _ in range(2):
        await anne.ok("invite", table=table, player=mary.id)
    clock.advance(seconds=3)
    invited = (await firebase.message(1))["data"]
    assert (invited["kind"], invited["body"]) == ("invited", "Anne invites you to a game.")

    await mary.ok("join_table", table=table)
    await mary.ok("unwatch", table=table)
    await (await connect(server, name="Jack")).ok("join_table", table=table)
    await handed_over(server, table)
    clock.advance(seconds=3)
    leads = (await server.parts.live.tables.read(table)).game.seat_to_play == 1
    assert (await firebase.message(2))["data"]["kind"] == ("your_turn" if leads else "started")

    await server.parts.live.tables[table].change(abandon)
    assert (await firebase.message(3))["data"]["kind"] == "ended"
    await anne.ok("unwatch", table=table)
    await handed_over(server, table)
    await drained(redis, clock)
    assert [json.loads(post.body)["message"]["token"] for post in firebase.posts] == [mary.id] * 3


async def invite_a_spectator(node, other_node, connect, dead=False):
    anne, mary = await connect(node, name="Anne"), await connect(other_node, name="Mary")
    await App(node, mary.token).ok("PUT", "/me/devices/a", json=PHONE)
    for one, other in (anne, mary), (mary, anne):
        await App(node, one.token).ok("PUT", f"/me/friends/{other.id}")
    table = await anne.ok("create_table", seats=3)
    await mary.ok("watch", table=table)
    if dead:
        mary.socket.transport.pause_reading()
    await anne.ok("invite", table=table, player=mary.id)

    async def seen():
        return (await node.parts.live.tables.read(table)).invitations[0].seen

    await eventually(seen)
    return mary, table


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_someone_who_watches_a_table_gets_no_push_for_an_invitation_to_it(
    elsewhere, server, start_node, pushing, connect, firebase, redis, clock
):
    other_node = await start_node(**pushing) if elsewhere else server
    mary, table = await invite_a_spectator(server, other_node, connect)
    await handed_over(server, table)
    await drained(redis, clock)
    assert not firebase.posts
    assert len((await App(server, mary.token).get("/me/invitations"))["invitations"]) == 1


async def test_a_spectator_whose_socket_was_dead_gets_the_invitation(
    start_node, pushing, connect, firebase
):
    node = await start_node(**pushing, silence_seconds=2)
    await invite_a_spectator(node, node, connect, dead=True)
    assert (await firebase.message(1))["data"]["kind"] == "invited"


def abandon(table, now):
    return end(table, now, "abandoned", "idle")


@pytest.mark.parametrize("kind", ["your_turn", "ended"])
async def test_a_socket_that_died_silently_still_gets_it(
    kind, start_node, pushing, connect, firebase, clock
):
    node = await start_node(**pushing, silence_seconds=2)
    game = await Game.open(node, connect, PHONE)
    game.mover.socket.transport.pause_reading()
    if kind == "ended":
        await node.parts.live.tables[game.id].change(abandon)
    assert (await firebase.message(1))["data"]["kind"] == kind


async def test_a_failed_push_is_tried_again_and_a_dead_device_forgotten(
    server, connect, relay, redis, clock
):
    relay.answers = [
        web.Response(status=503),
        web.Response(status=429, headers={"Retry-After": "90"}),
    ]
    relay.answers.append(web.Response(status=410))
    game = await Game.open(server, connect, Browser(relay.origin).device)
    with capture_logs() as logs:
        await game.mover_goes()
        await eventually(lambda: clock.advance(seconds=0.05) or len(relay.posts) == 2)

        def next_due():
            [queue] = queued(redis)
            return float(redis.call("ZRANGE", queue, 0, 0, "WITHSCORES")[-1]) - clock.now()

        await eventually(lambda: next_due() > 80_000)
        clock.advance(seconds=90)
        await drained(redis, clock)
    assert len(relay.posts) == 3
    assert (await game.app.get("/me/devices"))["devices"] == []
    assert [line["cause"] for line in logs if line["event"] == "push_failed"] == ["status 503"]
    assert "secret" not in str(logs)


async def test_fcm_forgets_only_an_unregistered_device(server, connect, firebase, redis, clock):
    for status, code, tries, kept in [
        (400, "INVALID_ARGUMENT", 1, 1),
        (401, "THIRD_PARTY_AUTH_ERROR", 1, 1),
        (401, "UNAUTHENTICATED", 2, 1),
        (404, "UNREGISTERED", 1, 0),
    ]:
        firebase.posts.clear()
        firebase.fail(status, code)
        game = await Game.open(server, connect, PHONE)
        await game.mover_goes()
        await drained(redis, clock)
        assert len(firebase.posts) == tries, code
        assert len((await game.app.get("/me/devices"))["devices"]) == kept, code
    assert firebase.grants == 2


async def test_one_that_is_out_of_date_is_not_tried_again(server, connect, firebase, redis, clock):
    firebase.fail(429, "QUOTA_EXCEEDED")
    game = await Game.open(server, connect, PHONE, turn_seconds=50)
    late = await count(server, "fcm", "out_of_date")
    await game.mover_goes()
    await eventually(lambda: redis.call("KEYS", "*:pushes:again"))
    clock.advance(seconds=60)
    await drained(redis, clock)
    assert (len(firebase.posts), await count(server, "fcm", "out_of_date")) == (1, late + 1)


async def test_no_redirect_is_followed_and_no_endless_answer_read(
    server, connect, relay, redis, clock
):
    async def endless():
        while True:
            yield b"a" * 65536

    async with PushService() as elsewhere:
        relay.answers = [web.Response(status=307, headers={"Location": elsewhere.origin})]
        relay.answers.append(web.Response(status=201, body=endless()))
        game = await Game.open(server, connect, *(Browser(relay.origin).device for _ in range(2)))
        await game.mover_goes()
        await drained(redis, clock)
    assert (len(relay.posts), elsewhere.posts) == (2, [])


async def test_a_service_that_hangs_holds_up_no_other_and_no_card(
    server, connect, relay, firebase, monkeypatch
):
    monkeypatch.setattr(sender, "MOST_IN_A_LANE", 2)
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 600)
    relay.open.clear()
    stuck = await Game.open(server, connect, *(Browser(relay.origin).device for _ in range(5)))
    await stuck.mover_goes()
    await relay.post(2)
    await (await Game.open(server, connect, PHONE)).mover_goes()
    await firebase.post(1)
    await stuck.mover.ok("watch", table=stuck.id)
    await play_cards(stuck.wires, stuck.id, 3)
    assert len(relay.posts) == 2


async def test_another_node_sends_what_a_dead_one_owed_or_had_begun(
    redis, clock, pushing, connect, relay, start_node
):
    async with node_in_process(redis.url, clock, drain_seconds=0.01, **pushing) as first:
        relay.open.clear()
        begun, owed = [await Game.open(first, connect, Browser(relay.origin).device) for _ in "ab"]
        await begun.mover_goes()
        await relay.post(1)
        first.parts.live.outbox.start = lambda *_: None
        await owed.mover.ok("unwatch", table=owed.id)
    relay.open.set()
    await start_node(**pushing)
    clock.advance(seconds=30)
    await relay.post(3)
    assert relay.posts[0].path in {post.path for post in relay.posts[1:]}
    assert len({post.path for post in relay.posts}) == 2


async def test_a_table_asks_once_for_a_device_and_hears_of_a_new_one(
    server, connect, firebase, clock, monkeypatch
):
    asked, add = [], PushQueue.add
    monkeypatch.setattr(PushQueue, "add", lambda *args: asked.append(args) or add(*args))
    game = await Game.open(server, connect)

    async def next_turn_away():
        await game.mover.ok("watch", table=game.id)
        await level(game.wires, game.id)
        await play_cards(game.wires, game.id, 1)
        while to_play(game.wires, game.id) is not game.mover:
            await play_cards(game.wires, game.id, 1)
        await game.mover_goes()

    for _ in range(4):
        await next_turn_away()
    assert len(asked) == 1
    await game.app.ok("PUT", "/me/devices/a", json=PHONE)
    await next_turn_away()
    assert (await firebase.message(1))["data"]["kind"] == "your_turn"


async def test_a_players_pushes_are_limited_and_none_is_queued_twice(server, connect, redis, clock):
    game, queue = await Game.open(server, connect, PHONE), PushQueue(server.parts.context.database)
    later = clock.now() + 3_600_000
    for turn in [0, 0, *range(MOST_PUSHES + 5)]:
        later += 1
        await queue.add(Cause(game.mover.id, "T", f"your_turn:{turn}", later), clock.now(), later)
        if turn == 0:
            assert redis.call("ZCARD", *queued(redis)) == 1
    assert redis.call("ZCARD", *queued(redis)) == MOST_PUSHES


async def test_push_and_sign_in_work_across_the_shards_of_a_cluster(
    tmp_path, clock, pushing, provider, connect, firebase
):
    settings = pushing | {"sign_in": [provider.setting()], "drain_seconds": 0.1}
    firebase.fail(503, "UNAVAILABLE")
    with Cluster(tmp_path, replicas=False) as cluster:
        async with (
            node_in_process(cluster.url, clock, **settings) as one,
            node_in_process(cluster.url, clock, **settings) as other,
        ):
            game = await Game.open(one, connect, PHONE)
            await who(one, provider.token(), game.mover.token)
            assert await who(other, provider.token()) == game.mover.id
            await game.mover_goes()
            assert (await firebase.message(2))["data"]["table"] == game.id
            await App(other, game.mover.token).ok("DELETE", "/me")
            assert not any(shard.call("KEYS", "*:devices:*") for shard in cluster.primaries)


async def test_a_restored_backup_has_the_devices_the_links_and_both_keys(
    start_node, pushing, provider, connect, redis, clock, tmp_path
):
    settings = pushing | {"sign_in": [provider.setting()], "drain_seconds": 0.1}
    node, file = await start_node(**settings), tmp_path / "games.backup"
    anne = await connect(node)
    await App(node, anne.token).ok("PUT", "/me/devices/a", json=PHONE)
    await who(node, provider.token(), anne.token)
    await asyncio.to_thread(backup, file, redis.url)

    with RedisServer(tmp_path, "redis") as target:
        await asyncio.to_thread(restore, file, target.url)
        async with node_in_process(target.url, clock, **settings) as restored:
            assert await who(restored, provider.token()) == anne.id
            assert len((await App(restored, anne.token).get("/me/devices"))["devices"]) == 1
            assert (await restored.get("/v1/server")).json() == (
                await node.get("/v1/server")
            ).json()
