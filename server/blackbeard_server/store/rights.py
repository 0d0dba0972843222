"""The least that a Redis user must be allowed, and what of it the present one lacks."""

from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Script

# By a number of arguments that each takes, since Redis judges only a whole command.
_COMMANDS = {
    0: "info ping time",
    1: "del exists get hgetall hrandfield hvals llen rpop smembers ssubscribe unlink zcard "
    "zrandmember",
    2: "hdel hget hmget lindex pexpire rename rpush sadd set sismember spublish srem zrem zscan "
    "zscore",
    3: "hincrby hset hsetnx lrange ltrim xrange xrevrange xtrim zadd zlexcount zrange "
    "zremrangebyrank zremrangebyscore",
    4: "linsert xadd",
}
COMMANDS = {name: count for count, names in _COMMANDS.items() for name in names.split()}
"""Besides EVAL and EVALSHA, without which nothing can be asked."""

_RIGHTS = Script("rights", flag="allow-oom")


async def missing_rights(database: Database) -> list[str]:
    """As ACL SETUSER takes them."""
    commands = COMMANDS | {"wait": 2} if database.replicas else COMMANDS
    pairs = (part for pair in commands.items() for part in pair)
    names = [keys.key(keys.SHARED, "changes:nobody")]
    return [right.decode() for right in await database.run(keys.SHARED, _RIGHTS, names, *pairs)]
