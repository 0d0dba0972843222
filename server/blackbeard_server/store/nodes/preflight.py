"""Checks, before anything is written, that this Redis will do."""

import asyncio
import secrets

import structlog
from redis.exceptions import AuthenticationError

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.connect import describe
from blackbeard_server.store.redis.database import Database, Script
from blackbeard_server.store.redis.errors import ADVICE, Rejected, Unavailable, cause_of, code_of
from blackbeard_server.store.redis.replicas import TooFewReplicas
from blackbeard_server.store.redis.rights import TO_SERVE, missing_rights, unknown_commands
from blackbeard_server.store.tables.codec import FORMAT
from blackbeard_server.support.failure import Failure

log = structlog.get_logger(__name__)

FACTS = keys.key(keys.SHARED, "store")
"""A hash of the store's format, its number of partitions and the secret that signs tokens."""

RESTORING = "restoring"
"""A fact only while a backup is being written into the store."""

EMPTIED_AT = "emptied_at"
"""A fact once a running node has found the store empty. Its `life`, a random word, is then new."""

_LOADING_SECONDS = 120
_FACTS = Script("nodes/facts", flag="allow-oom")
_NOTHING = Script(flag="no-writes")


async def check_store(database: Database, url: str) -> dict[str, str]:
    """Gives the store's facts, after setting them if it is new. Raises `Failure` if unfit."""
    info = await check_redis(database, url, TO_SERVE)
    fresh = {"format": FORMAT, "partitions": keys.PARTITIONS, "secret": secrets.token_hex(32)}
    fresh["life"] = secrets.token_hex(8)
    pairs = (part for pair in fresh.items() for part in pair)
    try:
        await check_whole(database, url)
        values = await database.run(keys.SHARED, _FACTS, [FACTS], *pairs)
    except Refusal as refusal:
        raise unusable(url, refusal) from None
    facts = {name: value.decode() for name, value in zip(fresh, values, strict=True)}
    if int(facts["format"]) > FORMAT:
        raise Failure(
            f"The store at {describe(url)} has data format {facts['format']}, and this release "
            f"reads up to {FORMAT}. Upgrade Blackbeard."
        )
    _warn_of_loss(info)
    database.explain.logging = True
    return facts


async def check_redis(database: Database, url: str, commands: dict[str, int]) -> dict[str, str]:
    """Gives its INFO, and stores nothing. Raises `Failure` if it is unfit, or denies a command."""
    where = describe(url)
    try:
        info = await _info_once_loaded(database)
        _check_server(info, where)
        await _find_shards(database)
        if _mode(info) == "cluster":
            commands = commands | {"asking": 0}
        if unknown := await unknown_commands(database, commands):
            raise Failure(
                f"Redis at {where} has no {', '.join(unknown)}. Have the service enable that, or "
                "use one that has all of Redis 7's commands, with its sharded pub/sub."
            )
        missing = await missing_rights(database, commands)
    except Refusal as refusal:
        raise unusable(url, refusal) from None
    if missing:
        raise Failure(
            f"The user of Redis at {where} lacks rights. Add them with "
            f"`ACL SETUSER NAME {' '.join(missing)}`."
        )
    return info


async def check_whole(database: Database, url: str) -> None:
    if await database.call(keys.SHARED, "HGET", FACTS, RESTORING):
        raise Failure(
            f"The store at {describe(url)} holds part of a backup. Let `blackbeard restore` "
            "finish, or run it again."
        )


def unusable(url: str, refusal: Refusal) -> Failure:
    """What a command says of a call that failed."""
    cause = refusal.__cause__
    advice = ADVICE.get(code_of(cause), "Check that it is running and that the URL is right.")
    if "permissions" in cause_of(cause):
        advice = ADVICE["NOPERM"]
    elif "mismatch" in cause_of(cause) and "certificate" in cause_of(cause):
        advice = (
            "Its certificate does not name that address. Use the name that it has; if a cluster "
            "announces IP addresses, have it announce names, or add ?ssl_check_hostname=false."
        )
    elif "unknown command 'wait'" in cause_of(cause).lower():
        advice = "This Redis has no WAIT, which BLACKBEARD_REPLICAS needs. Unset that."
    elif isinstance(cause, TooFewReplicas):
        advice = "Bring a replica back, or lower the setting."
    elif isinstance(cause, AuthenticationError) or code_of(cause) == "NOAUTH":
        advice = "Check the user and password in the URL."
    return Failure(f"Cannot use Redis at {describe(url)}: {cause_of(cause)}. {advice}")


async def read_info(database: Database, partition: int) -> dict[str, str]:
    lines = (await database.call(partition, "INFO")).decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


async def _info_once_loaded(database: Database) -> dict[str, str]:
    for _ in range(10 * _LOADING_SECONDS):
        try:
            info = await read_info(database, keys.SHARED)
            if info.get("loading") != "1":
                return info
        except Unavailable as error:
            if "LOADING" not in str(error.__cause__):
                raise
        await asyncio.sleep(0.1)
    raise Unavailable


def _check_server(info: dict[str, str], where: str) -> None:
    version = info.get("redis_version", "0")
    if int(version.partition(".")[0]) < 7:
        raise Failure(f"Redis at {where} is version {version}. Use Redis 7 or later, or Valkey.")
    if (mode := _mode(info)) in ("cluster", "sentinel") and f"+{mode}:" not in where.lower():
        raise Failure(f"Redis at {where} runs in {mode} mode. Use a redis+{mode}:// URL.")


def _mode(info: dict[str, str]) -> str | None:
    return info.get("redis_mode") or info.get("server_mode")


async def _find_shards(database: Database) -> None:
    """A hosted cluster may pass for one server, until a script spans two of its slots."""
    if not database.sharded:
        try:
            await database.run(keys.SHARED, _NOTHING, [*map(keys.prefix, range(keys.PARTITIONS))])
        except Rejected as error:
            if code_of(error.__cause__) != "CROSSSLOT":
                raise
            database.sharded = True


def _warn_of_loss(info: dict[str, str]) -> None:
    # A hosted Redis may hide its limit, and evict all the same.
    if info.get("maxmemory") != "0" and info.get("maxmemory_policy", "noeviction") != "noeviction":
        log.warning("redis_may_evict", advice="Set maxmemory-policy noeviction, or lose games.")
    if info.get("aof_enabled") != "1":
        log.warning("redis_keeps_no_log", advice="Set appendonly yes, or a restart loses games.")
