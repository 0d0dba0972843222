"""A Redis user's rights: those that the docs give are enough, and a missing one is named."""

import re
from pathlib import Path

import pytest

from blackbeard_server import store
from blackbeard_server.store.redis.rights import TO_BACK_UP, TO_SERVE
from blackbeard_server.support.failure import Failure
from tests.faults.moves import finish, three_people
from tests.harness.redis import RedisServer, as_documented_user, documented_user
from tests.harness.server import node_in_process

# Without these a call cannot be made at all, or they are needed only where the docs say.
NOT_CHECKED = {"eval", "evalsha", "asking", "wait"}


def commands_in_the_source(redis):
    files = [
        path for path in Path(store.__file__).parent.rglob("*") if path.suffix in (".py", ".lua")
    ]
    words = {w.lower() for p in files for w in re.findall(r"""["']([A-Z]+)["']""", p.read_text())}
    return words & set(redis.call("COMMAND LIST")) - NOT_CHECKED - {"readonly"}  # An error too.


def test_the_start_checks_just_the_commands_that_the_code_sends(redis):
    assert set(TO_BACK_UP) == commands_in_the_source(redis)


def test_the_docs_grant_just_what_the_start_checks():
    def commands(*needs):
        return {word[1:] for word in documented_user(*needs) if word[0] == "+"} - NOT_CHECKED

    assert commands() == set(TO_SERVE)
    assert commands("backup") == set(TO_BACK_UP)


@pytest.mark.parametrize("engine", ["redis", "valkey"])
async def test_two_nodes_play_a_game_as_the_documented_user(tmp_path, connect, engine):
    with RedisServer(tmp_path, engine) as redis:
        redis.call("ACL", "SETUSER", *documented_user("database"))
        url = as_documented_user(redis.url) + "/3"
        async with (
            node_in_process(url, drain_seconds=0.1) as east,
            node_in_process(url, drain_seconds=0.1) as west,
        ):
            await finish(*await three_people(connect, east, west))

        # redis-py also offers its name, and does without.
        denied = {entry[entry.index("object") + 1] for entry in redis.call("ACL", "LOG")}
        assert {name for name in denied if not name.startswith("client|")} == set()


@pytest.mark.parametrize(
    ("rights", "said", "cure"),
    [
        ("~blackbeard:* +@all", "`ACL SETUSER NAME &blackbeard:\\*`", "&blackbeard:*"),
        ("~* &* +@all -xadd -spublish", r"`ACL SETUSER NAME \+spublish \+xadd`", "+spublish +xadd"),
        ("~* &* +@all -@dangerous", "the 'info' command. Give the Redis user that right", "+info"),
        ("~* &* +@all -@scripting", "the 'evalsha' command. Give the", "+eval +evalsha"),
        ("~other:* &* +@all", "access a key. Give the Redis user that right", "~blackbeard:*"),
    ],
)
async def test_a_missing_right_is_named_before_anything_is_stored(redis, rights, said, cure):
    redis.call("ACL", "SETUSER", "blackbeard", "on", ">PASSWORD", *rights.split())
    url = as_documented_user(redis.url)

    with pytest.raises(Failure, match=said):
        async with node_in_process(url):
            pass

    assert redis.call("DBSIZE") == 0
    redis.call("ACL", "SETUSER", "blackbeard", *cure.split())
    async with node_in_process(url) as node:
        assert (await node.get("/readyz")).status_code == 200
