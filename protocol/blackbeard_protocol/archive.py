"""What the archive gives: past games, seasons, and what a lobby knows of a user."""

from typing import Any

from blackbeard_protocol.base import Outbound
from blackbeard_protocol.lobby import LobbyPlayer, LobbyRecord
from blackbeard_protocol.notices import Attendance
from blackbeard_protocol.players import Rating, Stats
from blackbeard_protocol.view import Player


class ArchivedGame(Outbound):
    """A game that has ended."""

    table: str
    """Its table's id. A key can give that to a later table, but not with this `created_at`."""
    record: LobbyRecord
    """The whole game."""
    metadata: Any
    """What the lobby gave when it opened the table."""
    seats: list[Attendance]
    """As in `table_ended`."""
    voided: bool
    """Whether it has stopped counting."""


class GamePage(Outbound):
    """The next games, in the order in which they were archived."""

    games: list[ArchivedGame]
    """Empty once the caller has caught up."""
    next: str
    """Store it, and pass it as `after` with the same filters."""


class Companion(Outbound):
    """Someone whom a player has sat with."""

    player: LobbyPlayer
    """Who it is."""
    games: int
    """How many games they shared in the last 90 days."""


class UserProfile(Outbound):
    """One of a lobby's users, as that lobby sees them."""

    player: LobbyPlayer
    """Who it is."""
    stats: Stats
    """How they have played."""
    rating: Rating | None
    """Null before the first rated game."""
    rank: int | None
    """On the lobby's leaderboard; null while off it."""
    banned: bool
    """Whether they are refused tokens and seats."""
    until: int | None
    """When the ban ends, in server milliseconds; null if it has no end, or there is none."""
    companions: list[Companion] | None
    """The 20 whom they sat with most, most first; null with no archive."""


class SeasonStanding(Outbound):
    """One line of a season."""

    rank: int
    """From 1. Equal scores share a rank."""
    player: Player
    """Who it is."""
    score: int
    """The people whom they ended ahead of, less those who ended ahead of them."""
    games: int
    """Their rated games of that month."""


class Season(Outbound):
    """One page of a month's standings, best first."""

    season: str
    """The month in UTC, like `2027-01`."""
    players: list[SeasonStanding]
    """The lines."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""


class LobbySeasonStanding(SeasonStanding):
    """One line of a season, as the player's lobby sees it."""

    player: LobbyPlayer
    """Who it is."""


class LobbySeason(Season):
    """One page of a season, with the lobby's own ids for its users."""

    players: list[LobbySeasonStanding]  # type: ignore[assignment]
    """The lines."""
