"""What differs between SQLite and PostgreSQL."""

from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
import asyncpg
from sqlalchemy import Table, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from blackbeard_server.support.setting_values import SQLITE

_POOL: dict[str, Any] = {"pool_size": 4, "max_overflow": 0, "hide_parameters": True}
_BUSY_SECONDS = 4
_GOODBYE_SECONDS = 0.3
"""Well within what a node that is stopping gives its last requests."""
# A writer shuts readers out once its changed pages spill from memory, by default at 2 MB.
_PRAGMAS = "PRAGMA page_size = 16384; PRAGMA secure_delete = ON; PRAGMA cache_spill = 2000"
# A node that freezes while it holds the lock is cut off, so that the others can go on.
_LOCK = text(
    "SELECT set_config('idle_in_transaction_session_timeout', '30s', true),"
    " pg_advisory_xact_lock(7093293871932662113)"
)


class _PostgresConnection(asyncpg.Connection):  # type: ignore[misc]
    async def close(self, *, timeout: float | None = None) -> None:
        """A frozen server never answers. The pool gives a timeout only if a query was cut off."""
        if timeout is None:
            self.terminate()
        else:
            await super().close(timeout=min(timeout, _GOODBYE_SECONDS))


def sqlite_file(url: str | None) -> Path | None:
    return Path(url.removeprefix(SQLITE)) if url and url.startswith(SQLITE) else None


def make_engine(url: str) -> AsyncEngine:
    if file := sqlite_file(url):
        connect = partial(_connect_sqlite, file)
        return create_async_engine(
            f"sqlite+aiosqlite:///{file.name}", async_creator=connect, **_POOL
        )
    # asyncpg reads the URL itself: it knows `sslmode`, which SQLAlchemy's dialect refuses.
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(asyncpg.connect, url, connection_class=_PostgresConnection),
        pool_pre_ping=True,
        **_POOL,
    )


async def _connect_sqlite(file: Path) -> aiosqlite.Connection:
    """It keeps the rollback journal: a WAL holds erased text, and is unsafe for several writers
    before SQLite 3.51.3."""
    if not file.exists():  # Closing a descriptor of it would drop this process's locks.
        file.touch(0o600)
    connection = await aiosqlite.connect(file, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        await connection.executescript(_PRAGMAS)
    except BaseException:
        await connection.close()
        raise
    return connection


async def lock_for_writing(connection: AsyncConnection) -> None:
    """Until the transaction ends. With one writer at a time, games commit in number order."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        await connection.execute(_LOCK)


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_update`."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]
