"""Why a request is refused, and why a socket is closed."""

import json
from enum import IntEnum
from typing import Literal

ErrorCode = Literal[
    "invalid_json",
    "unknown_type",
    "invalid_request",
    "hello_required",
    "unsupported_protocol",
    "invalid_token",
    "token_expired",
    "forbidden",
    "table_not_found",
    "table_full",
    "seat_taken",
    "not_seated",
    "not_host",
    "wrong_status",
    "key_reused",
    "too_many_tables",
    "too_many_watches",
    "stale_turn",
    "not_your_turn",
    "card_not_in_hand",
    "must_follow",
    "rate_limited",
    "unavailable",
    "internal",
    "not_found",
    "cursor_expired",
    "banned",
    "upgrade_required",
]

Reason = Literal[
    "name_too_long",
    "name_invisible",
    "name_blocked",
    "token_void",
    "lobby_gone",
    "removed",
    "reserved",
    "stranger",
    "no_archive",
    "no_guests",
    "no_spectators",
    "sealed",
    "disqualified",
    "not_director",
    "tournament_full",
    "too_many_tournaments",
    "no_hints",
    "no_rematch",
    "no_offer",
    "not_away",
    "not_guest",
    "no_self_erase",
    "too_many_blocks",
    "too_many_friends",
    "too_many_invitations",
    "you_blocked",
    "left",
    "no_archive",
    "too_many_guests",
    "too_many_reports",
    "overloaded",
    "upgrading",
]
"""Tells apart the causes under one code. Each needs its line in `REASONS`."""

REASONS: dict[Reason, tuple[ErrorCode, str]] = {
    "stranger": ("forbidden", "Only a friend or a recent player may be invited."),
    "name_too_long": ("invalid_request", "A player's name has 32 characters, a tournament's 80."),
    "name_invisible": ("invalid_request", "The name shows nothing, or has a control character."),
    "name_blocked": ("invalid_request", "The name holds a word that the operator has blocked."),
    "token_void": ("invalid_token", "Its player was signed out, adopted or erased."),
    "lobby_gone": ("invalid_token", "The lobby that issued the token has been removed."),
    "removed": ("forbidden", "The host removed this player from the table."),
    "reserved": ("forbidden", "The seats, or the tournament, are kept for others."),
    "no_guests": ("forbidden", "This server takes only its lobbies' users."),
    "no_spectators": ("forbidden", "Only its own seats may see this table while it plays."),
    "sealed": ("forbidden", "The table is hidden until its tournament ends."),
    "disqualified": ("forbidden", "The director took this player out of the tournament."),
    "not_director": ("forbidden", "Only the tournament's director may do that."),
    "tournament_full": ("forbidden", "The tournament has as many entrants as it takes."),
    "too_many_tournaments": ("too_many_tables", "The player is in as many as they may be."),
    "no_hints": ("forbidden", "This table gives no hints."),
    "no_rematch": ("forbidden", "This kind of table has no rematch."),
    "no_offer": ("forbidden", "This table's seats cannot be offered to quick match."),
    "not_away": ("forbidden", "That seat's player has not been away long enough to hand it over."),
    "not_guest": ("forbidden", "It is for guests, and this player is a lobby's user."),
    "no_self_erase": ("forbidden", "This player's lobby erases its users itself."),
    "too_many_blocks": ("forbidden", "The player has blocked as many as they may."),
    "too_many_friends": ("forbidden", "The player has asked as many to be friends as they may."),
    "too_many_invitations": ("forbidden", "This table has sent as many invitations as it may."),
    "you_blocked": ("forbidden", "This player has blocked the other, and must unblock them first."),
    "left": ("not_seated", "The player left this game, and `join_table` brings them back."),
    "no_archive": ("not_found", "It needs an archive, and this server keeps none."),
    "too_many_guests": ("rate_limited", "This address has made too many new guests."),
    "too_many_reports": ("rate_limited", "This player, or this address, has reported too often."),
    "overloaded": ("unavailable", "The node is too busy to take on more."),
    "upgrading": ("unavailable", "Some node is too old to run such a table."),
}
"""Each one's code and meaning, for the reference."""


class CloseCode(IntEnum):
    """The websocket close codes that the server sends."""

    POLICY = 1008
    FRAME_TOO_BIG = 1009
    RESTARTING = 1012
    TRY_LATER = 1013


class Refusal(Exception):
    """Raised in the server to answer a request with an error."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        field: str | None = None,
        retry_after_ms: int | None = None,
        reason: Reason | None = None,
        until: int | None = None,
    ) -> None:
        super().__init__(code, message, field, retry_after_ms, reason, until)
        self.code = code
        self.message = message
        self.field = field
        self.retry_after_ms = retry_after_ms
        self.reason = reason
        self.until = until

    def __str__(self) -> str:
        return self.message


def quoted(value: object) -> str:
    """A user's value, made short and inert enough to repeat in a message."""
    text = json.dumps(value, default=str)
    return text if len(text) <= 48 else f"{text[:45]}..."
