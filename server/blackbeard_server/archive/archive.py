"""The archive, as the running of tables needs it."""

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.archive.games import Games
from blackbeard_server.archive.sql import Sql
from blackbeard_server.context import Context
from blackbeard_server.store.archiving.backlog import Backlog
from blackbeard_server.table.kinds import Viewer, kind_of
from blackbeard_server.table.state import Table


def is_kept(table: Table) -> bool:
    """Whether it is a game for the archive. One that is sealed has to wait."""
    if table.status != "ended" or table.game is None or table.rig or table.discarded:
        return False
    return not table.is_sealed


def may_read(table: Table, viewer: Viewer) -> bool:
    try:
        kind_of(table).check_reader(table, viewer)
    except Refusal:
        return False
    return True


class Archive:
    def __init__(self, context: Context) -> None:
        url = context.settings.archive_url
        self.sql = Sql(None if url == "none" else url)
        self.exists = self.sql.exists
        self.games = Games(self.sql)
        self.backlog = Backlog(context.database)
        self._clock = context.clock
        if self.exists:
            context.on_start(self.sql.start)
            context.closing.push_async_callback(self.sql.close)
        else:
            context.lacks.add("archive")

    def is_owed(self, table: Table) -> bool:
        return table.status == "ended" and not table.archiving and is_kept(table)

    async def queue(self, table: Table) -> None:
        await self.backlog.add(table.id, self._clock.now())

    def cross_off(self, table: Table, queued: Table) -> Table:
        return replace(table, archiving=True) if table.status == "ended" else table

    async def releases(self, expired: Table) -> bool:
        """Whether Redis may let it go. One that was discarded must first leave the archive."""
        if not (self.exists and expired.archiving):
            return True
        return await self.backlog.release(expired.id, self._clock.now())
