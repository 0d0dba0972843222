"""Puts together what runs a node's tables."""

from blackbeard_server.archive.archive import Archive
from blackbeard_server.bots.pool import BotPool
from blackbeard_server.context import Context
from blackbeard_server.live_tables.derived_ids import DerivedIds
from blackbeard_server.live_tables.fleet import Fleet
from blackbeard_server.live_tables.heartbeat import Heartbeat
from blackbeard_server.live_tables.outages import Outages
from blackbeard_server.live_tables.outbox import Outbox
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.live_tables.timers import Timers
from blackbeard_server.store.tables.subscriber import Subscriber
from blackbeard_server.store.tables.tables import TableStore
from blackbeard_server.support import metrics


class LiveParts:
    def __init__(self, context: Context) -> None:
        store = TableStore(context.database, context.node)
        self.bots = BotPool(context.settings.bot_workers)
        self.fleet = Fleet(context)
        self.outages = Outages(context.clock)
        self.outbox = Outbox(context.tasks)
        self.timers = Timers(context, store, self.bots, self.outages)
        self.archive = Archive(context)
        self.tables = LiveTables(
            context, store, self.fleet, self.timers, self.outages, self.outbox, self.archive
        )
        self.derived = DerivedIds(self.tables, context.secrets)
        self.subscriber = Subscriber(context.database, context.node, self.tables.hear)
        self.heartbeat = Heartbeat(context.nodes, store, self.tables)

        context.on_start(self._start)
        context.every(0.25, self.subscriber.subscribe)
        context.every(0.5, self.tables.sweep)
        context.every(0.5, self.tables.audit)
        context.every(1, self.heartbeat.beat)
        context.every(1, self.heartbeat.clear_dead_nodes)
        context.every(1, self._note_readiness)
        context.every(5, self._describe)
        context.closing.callback(self.bots.close)
        context.closing.callback(self.timers.close)
        context.closing.push_async_callback(self.subscriber.close)

    async def _start(self) -> None:
        await self.subscriber.subscribe()
        await self._describe()  # Before the beat, or it would pass for an older release.
        await self.heartbeat.beat()
        self.outages.start()
        await self._note_readiness()

    async def _note_readiness(self) -> None:
        metrics.READY.set(self.heartbeat.is_heard and self.outages.is_all_in_reach())

    async def _describe(self) -> None:
        await self.fleet.describe_this_node(self.tables.watched)
