"""The one place where a node's parts are put together. Each is given only what it needs."""

import asyncio
import secrets

from blackbeard_server.bots.pool import BotPool
from blackbeard_server.http.admin.overview import Overview
from blackbeard_server.http.admin.players import AllPlayers
from blackbeard_server.http.admin.routes import console_routes
from blackbeard_server.http.admin.tables import AllTables
from blackbeard_server.http.app import make_app
from blackbeard_server.http.bearers import Bearers
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.contract import contract_routes
from blackbeard_server.http.health import health_routes
from blackbeard_server.http.lobby import lobby_routes
from blackbeard_server.http.me import me_routes
from blackbeard_server.http.openapi import openapi_routes
from blackbeard_server.http.players import player_routes
from blackbeard_server.http.tables import table_routes
from blackbeard_server.http.users import user_routes
from blackbeard_server.http.web import web_routes
from blackbeard_server.live_tables.derived_ids import DerivedIds
from blackbeard_server.live_tables.heartbeat import Heartbeat
from blackbeard_server.live_tables.outages import Outages
from blackbeard_server.live_tables.outbox import Outbox
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.live_tables.timers import Timers
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.lobbies.reservations import Reservations
from blackbeard_server.lobbies.user_tables import UserTables
from blackbeard_server.matchmaking.matchmaker import Matchmaker
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.complaints import Blocks, Reports
from blackbeard_server.players.erasure import Eraser
from blackbeard_server.players.leaderboard import Leaderboards
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.recovery import Recovery
from blackbeard_server.players.results import Results
from blackbeard_server.players.tokens import Tokens
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.players.users import Users
from blackbeard_server.process.vitals import Vitals
from blackbeard_server.store.nodes.heartbeats import Nodes
from blackbeard_server.store.players.erasures import ErasureQueue
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.indexes import PlayerIndexes
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.players.reports import ReportStore
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables.inbox import InboxPublisher
from blackbeard_server.store.tables.listing import Listing
from blackbeard_server.store.tables.match_pool import MatchPool
from blackbeard_server.store.tables.subscriber import Subscriber
from blackbeard_server.store.tables.tables import TableStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.lockstep import Lockstep
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.status import NodeStatus
from blackbeard_server.support.tasks import Tasks
from blackbeard_server.websocket.gateway import Gateway
from blackbeard_server.websocket.greeting import Greeter
from blackbeard_server.websocket.handoff import Channels, Handoff
from blackbeard_server.websocket.pacer import Pacer
from blackbeard_server.websocket.requests import Requests
from blackbeard_server.websocket.sessions import Sessions
from blackbeard_server.websocket.writer import Writer


class Parts:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        facts: dict[str, str],
        channels: Channels | None,
    ) -> None:
        self.node = secrets.token_hex(6)
        self.settings = settings
        self.database = database
        self.status = status = NodeStatus()
        self.tasks = tasks = Tasks()
        self._nodes = Nodes(database, clock, facts)

        self.tokens = tokens = Tokens(self._secrets, clock)
        self.players = players = PlayerTables(database)
        self.lobbies = lobbies = Lobbies(database, clock, settings, tasks)

        self.profiles = profiles = Profiles(database)
        self.accounts = accounts = Accounts(profiles, clock)
        self.histories = histories = Histories(database)
        self.results = results = Results(histories, clock)
        self._sessions = sessions = Sessions(profiles, clock)

        store = TableStore(database, self.node)
        self._bots = BotPool(settings.bot_workers)
        self.outages = outages = Outages(clock)
        self._timers = timers = Timers(clock, tasks, self._bots, outages)
        outbox = Outbox(players, results.count, lobbies.deliver)
        retention_ms = settings.retention_seconds * 1000
        lockstep, inbox = Lockstep(), InboxPublisher(database)
        self.tables = tables = LiveTables(
            store, clock, tasks, lockstep, timers, outages, outbox, inbox, retention_ms
        )
        self._subscriber = Subscriber(database, self.node, tables.hear, sessions.hear)
        self._heartbeat = Heartbeat(self._nodes, store, tables)

        unended = UnendedTables(tables, players, clock, settings.tables_per_player)
        self.reports = report_store = ReportStore(database)
        self.eraser = eraser = Eraser(
            profiles,
            ErasureQueue(database),
            players,
            histories,
            report_store,
            tables,
            clock,
            lobbies.deliver,
            lobbies.erase_player,
        )
        self.users = users = Users(accounts, profiles, eraser, tables, unended, clock)
        self.own_tables = own_tables = OwnTables(
            tables, players, histories, profiles, results, clock
        )
        self._indexes = indexes = PlayerIndexes(database)
        recovery = Recovery(accounts, profiles, indexes, clock)
        blocks = Blocks(accounts, profiles, clock)
        reports = Reports(accounts, report_store, profiles, histories, tables, clock)
        leaderboards = Leaderboards(indexes, profiles)

        derived = DerivedIds(tables, self._secrets)
        pool = MatchPool(database, clock)
        matchmaker = Matchmaker(tables, unended, accounts, profiles, pool, clock, derived, settings)
        self.reservations = reservations = Reservations(tables, unended, users, clock, derived)
        user_tables = UserTables(users, players, histories, tables, clock)

        all_tables = AllTables(database, tables, lobbies)
        all_players = AllPlayers(profiles, own_tables, report_store, lobbies, clock)
        self._overview = overview = Overview(self.node, status, database, tables, all_tables, clock)

        greeter = Greeter(settings, tokens, accounts, lobbies, unended)
        requests = Requests(tables, matchmaker, clock)
        writer = Writer(
            Pacer(lambda: tables.watched, lambda: lockstep.is_busy or store.is_committing())
        )
        self._handoff = Handoff(channels, tables, tasks) if channels else None
        self.gateway = Gateway(
            settings,
            clock,
            tasks,
            status,
            lobbies,
            greeter,
            requests,
            sessions,
            lockstep,
            writer,
            self._handoff,
        )

        callers = Callers(settings, clock, lobbies)
        bearers = Bearers(callers, tokens, accounts, lobbies)
        console = console_routes(callers, overview, all_tables, all_players, accounts, eraser)
        self.app = make_app(
            table_routes(callers, tables, Listing(database), user_tables, clock),
            lobby_routes(callers, lobbies, reservations, tokens, settings, status, clock),
            user_routes(callers, users, profiles, tokens, clock),
            me_routes(bearers, tokens, accounts, own_tables, recovery, blocks, reports, eraser),
            player_routes(callers, bearers, tokens, profiles, recovery, leaderboards, clock),
            contract_routes(),
            openapi_routes(settings.public_url),
            web_routes(settings.frame_ancestors),
            health_routes(settings, status, database),
            *([console] if settings.admin_token else []),
        )

    def _secrets(self) -> list[bytes]:
        """The one that signs, then the previous one if there is any."""
        configured, previous = self.settings.secret, self.settings.previous_secret
        present = configured.get_secret_value() if configured else self._nodes.secret
        return [present.encode(), *([previous.get_secret_value().encode()] if previous else [])]

    async def start(self) -> None:
        await self._subscriber.subscribe()
        await self._heartbeat.beat()
        self.outages.start()
        await self._overview.describe_this_node()
        self.tasks.repeat(0.25, self._subscriber.subscribe)
        self.tasks.repeat(0.5, self.tables.sweep)
        self.tasks.repeat(0.5, self.tables.audit)
        self.tasks.repeat(1, self._heartbeat.beat)
        self.tasks.repeat(1, self._heartbeat.clear_dead_nodes)
        self.tasks.repeat(1, self._sessions.dismiss_revoked)
        self.tasks.repeat(2, self.eraser.complete_due)
        self.tasks.repeat(5, self._overview.describe_this_node)
        self.tasks.repeat(10, self._indexes.tidy)
        Vitals(self.status, self.settings.overload_lag_seconds).start(self.tasks)
        self.lobbies.start()
        self.gateway.start()

    async def retire(self) -> None:
        """Waits until Redis knows that nobody watches here, then leaves the list of nodes."""
        while self.tables.watched:
            await asyncio.sleep(0.02)
        await self.close()
        await self._nodes.forget(self.node)

    async def close(self) -> None:
        if handoff := self._handoff:
            self._handoff = None
            handoff.close()
        await self.tasks.close()
        await self._subscriber.close()
        self._timers.close()
        self._bots.close()
