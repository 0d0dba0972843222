"""The least that a Redis user must be allowed, and what of it the present one lacks."""

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script
from blackbeard_server.store.redis.errors import Rejected, cause_of

# Each command with a number of arguments that it takes, since Redis judges only a whole one.
_BY_ARGUMENTS = {
    0: "info ping time",
    1: "del exists get hgetall hrandfield hvals llen rpop smembers ssubscribe unlink zcard "
    "zrandmember",
    2: "hdel hget hmget lindex pexpire rename rpush sadd set sismember spublish srem zrem "
    "zscan zscore",
    3: "hincrby hset hsetnx lrange ltrim xrange xrevrange xtrim zadd zlexcount zrange "
    "zremrangebyrank zremrangebyscore",
    4: "linsert xadd",
}
TO_SERVE = {name: count for count, names in _BY_ARGUMENTS.items() for name in names.split()}
"""Besides EVAL and EVALSHA, without which nothing can be asked."""
TO_BACK_UP = TO_SERVE | {"hscan": 2, "pttl": 1, "scan": 1, "sscan": 2, "type": 1}

_RIGHTS = Script("redis/rights", flag="no-writes")
_KNOWN = Script("redis/known", flag="no-writes")
_CHANNELS = "&blackbeard:*"


async def unknown_commands(database: Database, commands: dict[str, int]) -> list[str]:
    pairs = [part for pair in commands.items() for part in pair]
    unknown = await database.run(keys.SHARED, _KNOWN, [keys.prefix(keys.SHARED)], *pairs)
    return [command.decode().upper() for command in unknown]


async def missing_rights(database: Database, commands: dict[str, int]) -> list[str]:
    """As ACL SETUSER takes them. Each shard has users of its own, so each is asked."""
    missing: set[str] = set()
    pairs = [part for pair in commands.items() for part in pair]
    for partition in {address: n for n, address in enumerate(database.primaries)}.values():
        name = keys.key(partition, "changes:nobody")
        denied = await database.run(partition, _RIGHTS, [name], *pairs)
        rights = {f"+{command.decode()}" for command in denied}
        if "+spublish" in rights and await _lacks_channel(database, partition, name):
            rights = rights - {"+spublish", "+ssubscribe"} | {_CHANNELS}
        missing |= rights
    return sorted(missing)


async def _lacks_channel(database: Database, partition: int, name: str) -> bool:
    """Only the refusal itself says whether the command was denied, or the channel."""
    try:
        await database.call(partition, "SPUBLISH", name, "")
    except Rejected as error:
        return "channel" in cause_of(error.__cause__)
    return False
