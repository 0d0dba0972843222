"""Puts together what a node does for players."""

from functools import partial

from blackbeard_server.context import Context
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.players import exports, handlers
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.complaints import Blocks, Reports
from blackbeard_server.players.erasure import Eraser
from blackbeard_server.players.friends.friendships import Friendships
from blackbeard_server.players.friends.invitations import Invitations
from blackbeard_server.players.leaderboard import Leaderboards
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.past_tables import PastTables
from blackbeard_server.players.personal_data import Holding, PersonalData
from blackbeard_server.players.recovery import Recovery
from blackbeard_server.players.results import Results
from blackbeard_server.players.sign_in.wiring import wire_sign_in
from blackbeard_server.players.tokens import Tokens
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.players.users import Users
from blackbeard_server.store.friends.friends import FriendStore
from blackbeard_server.store.friends.invitations import InvitationStore
from blackbeard_server.store.players.bans import Bans
from blackbeard_server.store.players.erasures import ErasureQueue
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.indexes import PlayerIndexes
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.players.voids import VoidedGames
from blackbeard_server.store.reports.reports import ReportStore
from blackbeard_server.store.tables.seat_index import SeatIndex


class PlayerParts:
    def __init__(self, context: Context, live: LiveParts) -> None:
        database, clock, tables = context.database, context.clock, live.tables
        self.profiles = profiles = Profiles(database)
        self.histories = histories = Histories(database)
        self.lists = lists = PlayerTables(database)
        self.report_store = report_store = ReportStore(database)
        indexes = PlayerIndexes(database)

        self.tokens = Tokens(context.secrets, clock)
        self.accounts = accounts = Accounts(profiles, clock)
        self.recovery = Recovery(accounts, profiles, indexes, clock)
        self.results = Results(histories, profiles, clock)
        self.voided = VoidedGames(database)
        self.leaderboards = Leaderboards(indexes, profiles, histories, self.voided, clock)
        self.unended = UnendedTables(tables, lists, clock, context.settings.tables_per_player)
        past = PastTables(histories, self.voided, profiles, live.archive, clock)
        self.own_tables = OwnTables(tables, lists, past, profiles, self.results)
        self.blocks = Blocks(accounts, profiles, clock)
        self.reports = Reports(
            accounts, report_store, profiles, histories, tables, context.secrets, clock
        )
        self.bans = Bans(database, profiles)
        friends, invited = FriendStore(database), InvitationStore(database)
        self.friends = Friendships(accounts, profiles, histories, self.own_tables, friends, clock)
        self.invitations = Invitations(self.friends, accounts, profiles, invited, tables, clock)

        self.personal_data = data = PersonalData()
        queue, seats = ErasureQueue(database), SeatIndex(database, clock)
        self.eraser = Eraser(
            profiles, queue, lists, histories, seats, tables, clock, live.outbox, data
        )
        self.users = Users(accounts, profiles, self.eraser, tables, self.unended, clock)
        self.sign_ins = wire_sign_in(context, accounts, profiles, data)

        # The eraser itself clears the first three, since the other holdings are copied from them.
        data.add(Holding("profile", partial(exports.export_profile, self.blocks)))
        data.add(Holding("rank", self.leaderboards.export))
        data.add(Holding("tables", partial(exports.export_tables, self.own_tables)))
        data.add(
            Holding(
                "reports",
                partial(exports.export_reports, self.reports),
                lambda erasure: report_store.erase(erasure.player_id),
            )
        )
        data.add(Holding("friends", self.friends.export))  # The profile holds them.
        data.add(
            Holding("invitations", self.invitations.export, lambda e: invited.erase(e.player_id))
        )
        live.outbox.add(handlers.results_handler(self.results))
        live.outbox.add(handlers.lists_handler(lists))
        tables.sitter_checks.append(self.eraser.check_sitter)
        context.on_start(partial(seats.start, context.tasks))
        context.every(2, self.eraser.complete_due)
        context.every(1, self.eraser.shadow_older_nodes)
        context.every(5, seats.keep_whole)
        context.every(10, seats.tidy)
        context.every(10, indexes.tidy)
        context.every(10, self.leaderboards.tidy)
        context.every(60, self.reports.tidy)
