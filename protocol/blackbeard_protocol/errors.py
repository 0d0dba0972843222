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
    "removed",
    "reserved",
    "no_spectators",
    "no_guests",
    "upgrading",
]
"""Tells apart the causes under one code."""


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
