"""Checks, before anything is written, that this Redis will do."""

import asyncio
import secrets
from typing import Any

import structlog
from redis.exceptions import AuthenticationError

from blackbeard_server.store import keys
from blackbeard_server.store.codec import FORMAT
from blackbeard_server.store.connect import describe
from blackbeard_server.store.database import REDIS_ERRORS, TIMEOUT_SECONDS, Database, Unavailable
from blackbeard_server.support.failure import Failure

log = structlog.get_logger(__name__)

FACTS = keys.key(keys.SHARED, "store")
"""A hash of the store's format, its number of partitions and the secret that signs tokens."""

_LOADING_SECONDS = 120


async def check_store(database: Database, url: str) -> dict[str, str]:
    """Gives the store's facts, after setting them if it is new. Raises `Failure` if unfit."""
    where = describe(url)
    try:
        info = await _info_once_loaded(database)
        _check_server(info, where)
        facts = await _facts(database)
    except (*REDIS_ERRORS, Unavailable) as error:
        cause = error.__cause__ if isinstance(error, Unavailable) else error
        advice = "Check that it is running and that the URL is right."
        if isinstance(cause, AuthenticationError):
            advice = "Check the user and password in the URL."
        reason = str(cause or "").partition("\n")[0].rstrip(".") or "no answer in time"
        raise Failure(f"Cannot use Redis at {where}: {reason}. {advice}") from None
    if int(facts["format"]) > FORMAT:
        raise Failure(
            f"The store at {where} has data format {facts['format']}, and this release reads up "
            f"to {FORMAT}. Upgrade Blackbeard."
        )
    _warn_of_loss(info)
    return facts


async def _info_once_loaded(database: Database) -> dict[str, Any]:
    async with asyncio.timeout(_LOADING_SECONDS):
        while (info := await asyncio.wait_for(database.info(), TIMEOUT_SECONDS)).get("loading"):
            await asyncio.sleep(0.1)
    return info


def _check_server(info: dict[str, Any], where: str) -> None:
    version = str(info.get("redis_version", "0"))
    if int(version.partition(".")[0]) < 7:
        raise Failure(f"Redis at {where} is version {version}. Use Redis 7 or later, or Valkey.")
    mode = info.get("redis_mode") or info.get("server_mode")
    if mode in ("cluster", "sentinel") and f"+{mode}:" not in where:
        raise Failure(f"Redis at {where} runs in {mode} mode. Use a redis+{mode}:// URL.")


async def _facts(database: Database) -> dict[str, str]:
    fresh = {"format": FORMAT, "partitions": keys.PARTITIONS, "secret": secrets.token_hex(32)}
    for name, value in fresh.items():
        await database.call(keys.SHARED, "HSETNX", FACTS, name, value)
    values = await database.call(keys.SHARED, "HMGET", FACTS, *fresh)
    return {name: value.decode() for name, value in zip(fresh, values, strict=True)}


def _warn_of_loss(info: dict[str, Any]) -> None:
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        log.warning("redis_may_evict", advice="Set maxmemory-policy noeviction, or lose games.")
    if not info.get("aof_enabled"):
        log.warning("redis_keeps_no_log", advice="Set appendonly yes, or a restart loses games.")
