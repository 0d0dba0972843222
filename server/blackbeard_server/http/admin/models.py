"""The admin routes' bodies. A table is shown only through its public view."""

from typing import Annotated, Literal

from blackbeard_protocol.archive import Companion
from blackbeard_protocol.base import Inbound, OpenEnum, Outbound
from blackbeard_protocol.lobby import Time
from blackbeard_protocol.players import OwnTable, Rating, Stats
from blackbeard_protocol.record import RecordedRound, RecordedSeat
from blackbeard_protocol.view import Player, TableSnapshot

Presence = Literal["came", "left", "removed", "absent"]


class AdminNode(Outbound):
    """A process that serves the store. One long dead gives only its heartbeat."""

    id: str
    seen_at: int
    """Its newest heartbeat."""
    alive: bool
    """False after ten seconds without a heartbeat."""
    version: str | None = None
    host: str | None = None
    started_at: int | None = None
    tables: int | None = None
    """How many tables are watched through it."""
    draining: bool | None = None
    overloaded: bool | None = None


class AdminLobby(Outbound):
    """A lobby, and how its webhook is doing."""

    name: str
    webhook: str | None
    """The host alone, as the rest of the address may be a secret."""
    unsent: int
    error: str | None
    """Why the newest failed attempt failed."""
    error_at: int | None
    paused_until: int | None


class TableCounts(Outbound):
    """How many tables are stored."""

    waiting: int
    playing: int
    ended: int


class AdminOverview(Outbound):
    """The whole deployment at a glance."""

    nodes: list[AdminNode]
    tables: TableCounts
    lobbies: list[AdminLobby]


class AdminTable(TableSnapshot):
    """Any table, public or not."""

    lobby: str | None
    """The name of the lobby that opened it."""


class AdminAttendance(Outbound):
    """Someone who had a seat at a table, or for whom it kept one."""

    player: Player
    seat: int | None
    """Null if it is theirs no more."""
    presence: Annotated[str, OpenEnum(Presence)]
    """`absent` if they have not come."""


class AdminTableDetail(AdminTable):
    """A table, with everyone who came to it."""

    people: list[AdminAttendance]


class AdminReplay(Outbound):
    """An ended game's cards, without the seed, which may give a tournament's later deals."""

    seats: list[RecordedSeat]
    rounds: list[RecordedRound]


class AdminTablePage(Outbound):
    """One page of all tables, newest first."""

    tables: list[AdminTable]
    next: str | None


class AdminReport(Outbound):
    """What one player said of another."""

    reporter: Player
    player: Player
    table: str
    reason: str
    at: int
    reported_name: str | None = None
    """The player's name as it was then; null once they are erased."""
    stranger: bool = False
    """The reporter never sat at that table."""
    closed: bool = False


class AdminReportPage(Outbound):
    """One page of reports, newest first."""

    reports: list[AdminReport]
    next: str | None


class PlayerSummary(Outbound):
    """A person, with enough to tell them from others of their name."""

    id: str
    name: str | None
    """Null if they were erased, or only a ban is stored."""
    avatar: int | None
    lobby: str | None
    """The name of the lobby whose user they are."""
    external_id: str | None
    created_at: int | None
    erased_at: int | None
    games: int
    rating: Rating | None
    banned: bool
    until: int | None
    """When the ban ends; null if it has no end, or there is none."""


class AdminBanPage(Outbound):
    """One page of the players who are banned now, in the order of their ids."""

    players: list[PlayerSummary]
    next: str | None


class AdminReported(PlayerSummary):
    """A player, with their open reports counted."""

    reports: int
    reporters: int
    """How many different players made them."""
    reasons: dict[str, int]
    """How many give each reason."""
    reported_names: list[str]
    """What they were called when reported, newest first, until they are erased."""
    reported_at: int
    """The newest report's time."""


class AdminReportedPage(Outbound):
    """One page of the players who have open reports, those with most reporters first."""

    players: list[AdminReported]
    next: str | None
    total_players: int
    total_reports: int
    """These two count all pages."""


class AdminPlayer(Outbound):
    """Any person."""

    id: str
    name: str | None
    """Null if they have never had a seat, or were erased."""
    avatar: int | None
    lobby: str | None
    """The name of the lobby whose user they are."""
    external_id: str | None
    erased_at: int | None
    banned: bool
    until: int | None
    """When the ban ends; null if it has no end, or there is none."""
    stats: Stats
    rating: Rating | None
    tables: list[OwnTable]
    """The newest 50."""
    companions: list[Companion] | None
    """Whom they sat with most in the last 90 days; null with no archive, or while it is away."""
    reports: list[AdminReport]
    """The newest 50 about them."""
    open_reports: int
    created_at: int | None
    stored: bool
    """False if nothing is kept under this id. It is mistyped, or they have never had a seat."""
    now: int
    """The server's time, from which to reckon a ban's `until`."""


class AdminBan(Inbound):
    """Asks for a ban."""

    until: Time | None = None
    """When it ends, in milliseconds since the epoch. Omit it for no end."""
