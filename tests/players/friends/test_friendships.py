import asyncio

from blackbeard_server.store.friends.friends import MOST_ASKING, MOST_FRIENDS
from blackbeard_server.table.state import Player
from blackbeard_tools.cli.backup import backup
from blackbeard_tools.cli.restore import restore
from tests.harness.redis import RedisServer
from tests.harness.server import node_in_process
from tests.harness.topologies import Cluster
from tests.players.app import App, erasures_done, everything_in, play_solo
from tests.players.friends.circle import befriend, invitations, lists, play_together, recent


async def test_two_who_have_put_each_other_are_friends_until_either_says_no(start_node, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary", await start_node())

    for _ in range(2):
        await anne.app.ok("PUT", f"/me/friends/{mary.id}")
    assert await lists(mary) == {"asking": ["Anne"]}
    await mary.app.ok("PUT", f"/me/friends/%20{anne.id}")
    assert (await lists(anne), await lists(mary)) == ({"friends": ["Mary"]}, {"friends": ["Anne"]})

    await mary.app.ok("DELETE", f"/me/friends/{anne.id}")
    assert await lists(anne) == await lists(mary) == {}
    await mary.app.ok("PUT", f"/me/friends/{anne.id}")
    assert (await lists(anne), await lists(mary)) == ({"asking": ["Mary"]}, {"asked": ["Anne"]})
    await anne.app.ok("DELETE", f"/me/friends/{mary.id}")
    assert await lists(anne) == await lists(mary) == {}


async def test_a_block_ends_a_friendship_and_asking_then_looks_unanswered(arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    await befriend(anne, mary)

    await anne.app.ok("PUT", f"/me/blocks/{mary.id}")
    assert await lists(anne) == await lists(mary) == {}
    await mary.app.ok("PUT", f"/me/friends/{anne.id}")

    assert (await lists(anne), await lists(mary)) == ({}, {"asked": ["Anne"]})
    assert await anne.app.refused("PUT", f"/me/friends/{mary.id}") == (403, "forbidden")
    await anne.app.ok("DELETE", f"/me/blocks/{mary.id}")
    assert await lists(anne) == {}


async def test_only_another_person_can_be_a_friend(arrive):
    anne = await arrive("Anne")
    for other in anne.id, "bot_1", "g_1:2 x":
        for method in "PUT", "DELETE":
            refusal = await anne.app.refused(method, f"/me/friends/{other}")
            assert refusal == (400, "invalid_request")


async def test_both_lists_have_a_limit_and_the_erased_make_room(server, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    players = server.parts.players
    others = [Player(f"g_{number:020x}", f"P{number}") for number in range(MOST_FRIENDS)]
    for other in others:
        await players.friends.put(other, mary.id)
        await players.friends.put(players.tokens.read(anne.token), other.id)

    assert await lists(mary) == {"asking": [other.name for other in others[::-1][:MOST_ASKING]]}
    assert await anne.app.refused("PUT", f"/me/friends/{mary.id}") == (403, "forbidden")
    await anne.app.ok("PUT", f"/me/friends/{others[0].id}")
    await players.eraser.erase(others[5].id)
    await anne.app.ok("PUT", f"/me/friends/{mary.id}")


async def test_recent_players_are_the_latest_first_and_do_not_show_a_block(arrive):
    anne, mary, jack, ned = [await arrive(name) for name in ("Anne", "Mary", "Jack", "Ned")]
    await play_together([anne, mary, jack])
    await play_together([anne, ned, jack])
    await play_solo(anne)
    assert await recent(anne) == ["Ned", "Jack", "Mary"]

    await anne.app.ok("PUT", f"/me/blocks/{mary.id}")
    await ned.app.ok("DELETE", "/me")

    assert (await recent(anne), await recent(mary)) == (["Jack"], ["Anne", "Jack"])


async def test_a_lobbys_user_who_returns_from_an_erasure_has_no_friends(desk, arrive):
    anne, mary = await arrive("Anne"), await arrive(None, token=(await desk.token("Mary"))["token"])
    await befriend(anne, mary)
    await mary.app.ok("DELETE", "/me")

    mary = await arrive(None, token=(await desk.token("Mary"))["token"])
    await mary.app.ok("PUT", f"/me/friends/{anne.id}")

    assert (await lists(anne), await lists(mary)) == ({"asking": ["Mary"]}, {"asked": ["Anne"]})


async def test_friends_and_invitations_are_in_a_backup(tmp_path, redis, arrive):
    anne, mary = await arrive("Anne", avatar=3), await arrive("Mary")
    await befriend(anne, mary)
    table = await anne.ok("create_table", seats=3)
    await anne.ok("invite", table=table, player=mary.id)

    await asyncio.to_thread(backup, tmp_path / "copy", redis.url)
    with RedisServer(tmp_path, "redis") as target:
        await asyncio.to_thread(restore, tmp_path / "copy", target.url)
        async with node_in_process(target.url, drain_seconds=0.1) as node:
            mary.app = App(node, mary.token)
            assert (await mary.app.get("/me/friends"))["friends"] == [anne.welcome["player"]]
            assert await invitations(mary) == [(table, "Anne", "table")]


async def test_they_are_exported_and_erased_across_a_cluster(tmp_path, clock, connect):
    with Cluster(tmp_path, replicas=False) as cluster:
        async with node_in_process(cluster.url, clock, drain_seconds=0.1) as node:
            grace, mary = wires = [await connect(node, name=name) for name in ("Grace", "Mary")]
            for wire in wires:
                wire.app = App(node, wire.token)
            await befriend(grace, mary)
            for one, other in wires, wires[::-1]:
                table = await one.ok("create_table", seats=3)
                await one.ok("invite", table=table, player=other.id)

            export = await grace.app.get("/me/export")
            assert export["friends"]["friends"] == [mary.welcome["player"]]
            assert [each["table"] for each in export["invitations"]] == [table]
            await grace.app.ok("DELETE", "/me")

            assert (await lists(mary), await invitations(mary)) == ({}, [])
            for shard in cluster.primaries:
                await erasures_done(shard, clock)
                assert "grace" not in everything_in(shard).lower()
                assert not shard.call("KEYS", f"*:invit*:{grace.id}")
