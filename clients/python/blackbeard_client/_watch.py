"""The client's copy of each table that it watches."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import partial

from blackbeard_client._link import Link, logger
from blackbeard_client._outbox import Message
from blackbeard_client.errors import BlackbeardError, Closed, Refused
from blackbeard_protocol.replies import Error, Inbox, Update, Welcome
from blackbeard_protocol.view import You


class Watch:
    """One table: its newest update, with deltas merged, and those who wait for the next."""

    def __init__(self, resync: Message) -> None:
        self.resyncing: asyncio.Future[Message] | None = None
        self.trouble: Refused | None = None
        self._end: Exception | None = None
        self._fields: Message = {}
        self._followers: set[asyncio.Queue[Update | Exception]] = set()
        self.apply(resync)

    def apply(self, update: Message) -> None:
        self._fields = update["view"] if update["resync"] else self._fields | update["view"]
        self.latest = Update.model_validate(update | {"view": self._fields})
        if not update["resync"]:
            self.trouble = None
        for follower in self._followers:
            follower.put_nowait(self.latest)

    def end(self, error: Exception) -> None:
        self._end = error
        for follower in self._followers:
            follower.put_nowait(error)

    async def follow(self) -> AsyncGenerator[Update, None]:
        """Gives the table as it stands, then each update, and raises whatever ends the watch."""
        follower: asyncio.Queue[Update | Exception] = asyncio.Queue()
        follower.put_nowait(self.latest.model_copy(update={"resync": True, "events": []}))
        if self._end is not None:
            follower.put_nowait(self._end)
        self._followers.add(follower)
        try:
            while isinstance(item := await follower.get(), Update):
                yield item
            raise item
        finally:
            self._followers.remove(follower)


class Watches:
    """Listens to the link, and keeps every watch in step with the server."""

    def __init__(
        self,
        link: Link,
        on_token: Callable[[str], object] | None,
        on_connection: Callable[[bool], object] | None,
        on_inbox: Callable[[Inbox], object] | None,
        on_seat_lost: Callable[[str], object] | None,
    ) -> None:
        self.by_table: dict[str, Watch] = {}
        self.unfinished: set[str] = set()
        self.leaving: set[str] = set()
        """Tables whose seat this client is giving up, and so does not lose."""
        self._link = link
        self._on_token = on_token
        self._on_connection = on_connection
        self._on_inbox = on_inbox
        self._on_seat_lost = on_seat_lost
        self._holds: dict[str, set[object]] = {}
        self._releases: dict[str, asyncio.Future[Message]] = {}

    def welcomed(self, welcome: Welcome) -> None:
        self.unfinished = set(welcome.tables)
        for table, watch in reversed(self.by_table.items()):
            if watch.resyncing is not None:
                watch.resyncing.cancel()
            self.resync(table)
        if self._on_token is not None:
            self._on_token(welcome.token)
        if self._on_connection is not None:
            self._on_connection(True)

    def dropped(self) -> None:
        if self._on_connection is not None:
            self._on_connection(False)

    def ended(self, error: Exception) -> None:
        for watch in self.by_table.values():
            watch.end(error)

    def heard(self, message: Message) -> None:
        if message.get("type") == "update":
            self._update(message)
        elif message.get("type") == "error":
            self._trouble(Error.model_validate(message))
        elif message.get("type") == "inbox":
            self._news(Inbox.model_validate(message))

    def resync(self, table: str) -> None:
        watch = self.by_table.get(table)
        if watch is not None and (watch.resyncing is None or watch.resyncing.done()):
            watch.resyncing = self._link.request({"type": "watch", "table": table}, first=True)
            watch.resyncing.add_done_callback(partial(self._check_resync, table))

    def retain(self, watch: Watch) -> tuple[Watch, Callable[[], None]]:
        """Gives that table's live watch, and what releases the hold."""
        table, hold = watch.latest.table, object()
        if table in self._releases:
            self._releases[table].cancel()
        if table not in self.by_table:
            self.by_table[table] = Watch(watch.latest.model_dump() | {"resync": True})
            self.resync(table)
        holds = self._holds.setdefault(table, set())
        holds.add(hold)

        def release() -> None:
            holds.discard(hold)
            # One screen may release and the next retain in one go.
            asyncio.get_running_loop().call_soon(self._unwatch_if_free, table)

        return self.by_table[table], release

    def forget(self, table: str, error: Exception | None = None) -> None:
        if (watch := self.by_table.pop(table, None)) is not None:
            if watch.resyncing is not None:
                watch.resyncing.cancel()
            watch.end(error or Closed(f"Table {table} is no longer watched."))

    def _update(self, update: Message) -> None:
        table = update["table"]
        if update["you"] is None or update["view"].get("result"):
            self.unfinished.discard(table)
        watch = self.by_table.get(table)
        if watch is None:
            if update["resync"]:
                self.by_table[table] = Watch(update)
        elif update["resync"] or update["seq"] == watch.latest.seq + 1:
            before = watch.latest.you
            watch.apply(update)
            if update["you"] is None:
                self._tell_of_lost_seat(table, before)
        elif update["seq"] > watch.latest.seq:
            self.resync(table)  # A delta that follows a gap would merge into the wrong view.

    def _news(self, news: Inbox) -> None:
        if self._on_inbox is not None:
            self._on_inbox(news)

    def _trouble(self, error: Error) -> None:
        logger.warning("The server reports trouble (%s): %s", error.code, error.message)
        if error.table is not None and error.table in self.by_table:
            self.by_table[error.table].trouble = Refused.from_problem(error)
            self.resync(error.table)  # If the table is lost for good, this is refused.

    def _check_resync(self, table: str, reply: asyncio.Future[Message]) -> None:
        if not reply.cancelled() and isinstance(refusal := reply.exception(), Refused):
            watch = self.by_table.get(table)
            self.forget(table, refusal)
            # A waiting table that everyone has left is soon deleted.
            if watch and refusal.code == "table_not_found" and not watch.latest.view.result:
                self._tell_of_lost_seat(table, watch.latest.you)

    def _tell_of_lost_seat(self, table: str, before: You | None) -> None:
        if before is not None and self._on_seat_lost is not None and table not in self.leaving:
            self._on_seat_lost(table)

    def _unwatch_if_free(self, table: str) -> None:
        if self._holds.get(table) != set():
            return
        del self._holds[table]
        if table in self.by_table:
            self.forget(table)
            with suppress(BlackbeardError):  # The client has closed.
                self._releases[table] = self._link.request({"type": "unwatch", "table": table})
                self._releases[table].add_done_callback(partial(self._released, table))

    def _released(self, table: str, reply: asyncio.Future[Message]) -> None:
        if self._releases.get(table) is reply:
            del self._releases[table]
        if reply.cancelled() or reply.exception() is None:
            with suppress(BlackbeardError):
                self.resync(table)  # Another screen's request may have been ahead of the `unwatch`.
