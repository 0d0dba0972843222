"""Transactions on the archive. Each ends soon, or raises `ArchiveAway`."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import asyncpg
import structlog
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_protocol.errors import Refusal
from blackbeard_server.archive import migrations
from blackbeard_server.archive.engines import lock_for_writing, make_engine, sqlite_file
from blackbeard_server.archive.schema import REVISION
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.work import count_call

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 5
COPYING_SECONDS = 7 * 24 * 3600
BACKGROUND_SECONDS = 25
"""For work that no request waits for. A transaction takes dozens of turns of a busy event loop."""
_REDIS_CALLS = 50
"""What a transaction counts as, on the bill of a request."""
_TROUBLE = (
    OSError,  # With TimeoutError.
    exc.DBAPIError,
    exc.TimeoutError,
    sqlite3.Error,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_MISTAKES = ("28", "3D", "3F", "42")
"""PostgreSQL's classes of error for a wrong user, database, schema or right."""


class ArchiveAway(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable", "The archive is not answering.", retry_after_ms=2000)


class NoArchive(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "This server keeps no archive.", reason="no_archive")


class Sql:
    """With no URL, a transaction raises `NoArchive`. It may take `seconds`, or else five."""

    def __init__(self, url: str | None) -> None:
        self.exists = url is not None
        self.is_away = False
        """The newest transaction failed."""
        self._url = url
        self._engine = make_engine(url) if url else None
        self._migrated = False
        self._writer = asyncio.Lock()
        """Writers wait here, and leave the other connections to readers."""

    async def start(self) -> None:
        """Refuses a database that will never do. One that is down is migrated when it is back."""
        if (file := sqlite_file(self._url)) and (file.is_dir() or not file.parent.is_dir()):
            raise Failure(f"BLACKBEARD_ARCHIVE_URL: {file} is not a file in a folder that exists.")
        try:
            await self._migrate()
        except ArchiveAway as away:
            cause = _drivers_own(away.__cause__)
            mistaken = (getattr(cause, "sqlstate", None) or "").startswith(_MISTAKES)
            if mistaken or isinstance(cause, asyncpg.ClientConfigurationError):
                raise Failure(f"BLACKBEARD_ARCHIVE_URL will not do: {_line(cause)}.") from None
        except ValueError:  # Its text may quote a part of the password.
            advice = "check its port, and percent-encode any @ : / ? or # in its password"
            raise Failure(f"BLACKBEARD_ARCHIVE_URL cannot be read: {advice}.") from None

    async def close(self) -> None:
        if self._engine:
            with suppress(*_TROUBLE):
                async with asyncio.timeout(1):
                    await self._engine.dispose()

    async def check_back(self) -> None:
        """Raises `ArchiveAway` until an outage is over. Else it costs nothing."""
        if self.is_away:
            async with self.reading() as connection:
                await connection.run_sync(migrations.revision_of)

    @asynccontextmanager
    async def reading(self, seconds: float | None = None) -> AsyncIterator[AsyncConnection]:
        """Each statement may see a later state than the one before."""
        await self._ready()
        async with self._patience(seconds), self._connect() as connection:
            yield connection

    @asynccontextmanager
    async def writing(self, seconds: float | None = None) -> AsyncIterator[AsyncConnection]:
        """No other writer runs meanwhile, on any node. It commits as the block is left."""
        await self._ready()
        try:  # To wait for this node's other writers is no outage.
            async with asyncio.timeout(seconds or PATIENCE_SECONDS):
                await self._writer.acquire()
        except TimeoutError:
            raise ArchiveAway from None
        try:
            async with self._patience(seconds), self._connect() as connection:
                await lock_for_writing(connection)
                yield connection
                await connection.commit()
        finally:
            self._writer.release()

    def _connect(self) -> AsyncConnection:
        if self._engine is None:
            raise NoArchive
        count_call(_REDIS_CALLS)
        return self._engine.connect()

    async def _ready(self) -> None:
        if not self._migrated:
            try:
                await self._migrate()
            except Failure as failure:
                self._note_away(failure)
                raise ArchiveAway from None

    async def _migrate(self) -> None:
        async with self._patience() as limit, self._connect() as connection:
            revision = await connection.run_sync(migrations.revision_of)
            migrations.check_known(revision)
            if revision != REVISION:
                limit.reschedule(None)  # It has answered, and a migration takes what it takes.
                await lock_for_writing(connection)
                await connection.run_sync(migrations.migrate)
                await connection.commit()
        self._migrated = True

    @asynccontextmanager
    async def _patience(self, seconds: float | None = None) -> AsyncIterator[asyncio.Timeout]:
        try:
            async with asyncio.timeout(seconds or PATIENCE_SECONDS) as limit:
                yield limit
        except _TROUBLE as error:
            self._note_away(error)
            raise ArchiveAway from error
        if self.is_away:
            self.is_away = False
            log.info("archive_back")

    def _note_away(self, error: Exception) -> None:
        if not self.is_away:
            self.is_away = True
            log.error("archive_away", cause=_line(_drivers_own(error)))


def _drivers_own(error: BaseException | None) -> BaseException | None:
    """SQLAlchemy wraps it once or twice, and its own text has the statement."""
    if isinstance(error, exc.DBAPIError) and error.orig:
        return error.orig.__cause__ or error.orig
    return error


def _line(error: object) -> str:
    """Later lines may quote a row."""
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
