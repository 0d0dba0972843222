"""What can go wrong, in classes specific enough to catch."""

from blackbeard_protocol.replies import Problem


class BlackbeardError(Exception):
    """The base of every error that this library raises."""


class ConnectionFailed(BlackbeardError):
    """No Blackbeard server could be reached at that address."""


class Closed(BlackbeardError):
    """The client is not open, or it no longer watches that table."""


class Refused(BlackbeardError):
    """The server said no. A code that has no subclass, known or not, raises this class itself."""

    def __init__(
        self,
        code: str,
        message: str,
        field: str | None = None,
        retry_after_ms: int | None = None,
        reason: str | None = None,
        until: int | None = None,
    ) -> None:
        super().__init__(code, message, field, retry_after_ms)
        self.code = code
        self.message = message
        self.field = field
        self.retry_after_ms = retry_after_ms
        self.reason = reason
        """Which of the causes under that code it was, for an app to translate."""
        self.until = until
        """With `banned`: when the ban ends, if it does."""

    def __str__(self) -> str:
        return self.message

    @staticmethod
    def from_problem(problem: Problem) -> "Refused":
        """The most specific error for a websocket `error` or an HTTP error's body."""
        kind = _BY_CODE.get(problem.code, Refused)
        return kind(
            problem.code,
            problem.message,
            problem.field,
            problem.retry_after_ms,
            problem.reason,
            problem.until,
        )


class InvalidRequest(Refused):
    """A value is wrong, and `field` names it."""


class InvalidToken(Refused):
    """The token is void or not this server's, or the recovery code is wrong."""


class TokenExpired(Refused):
    """The token is too old. The player's seats are kept for a new one."""


class Banned(Refused):
    """The player's lobby or the operator has shut them out."""


class UpgradeRequired(Refused):
    """The server wants a newer version of the app that `client` names."""


class Forbidden(Refused):
    """This player may not do that here."""


class TableNotFound(Refused):
    """No table has that id."""


class TableFull(Refused):
    """Every seat is taken. The table can still be watched."""


class SeatTaken(Refused):
    """That seat is taken, but another is free."""


class NotSeated(Refused):
    """The player has no seat at that table."""


class NotHost(Refused):
    """Only the host may do that."""


class WrongStatus(Refused):
    """The game has not started, has started or has ended."""


class KeyReused(Refused):
    """That idempotency key has already made a table, from a different request."""


class TooManyTables(Refused):
    """The player sits at as many unended tables as the server allows."""


class CursorExpired(Refused):
    """A lobby's feed no longer reaches back to that cursor."""


class StaleTurn(Refused):
    """The table moved on before the card arrived."""


class NotYourTurn(Refused):
    """Another seat is to play."""


class IllegalCard(Refused):
    """The card is not in the hand, or does not follow the nation led."""


_BY_CODE: dict[str, type[Refused]] = {
    "invalid_request": InvalidRequest,
    "invalid_token": InvalidToken,
    "token_expired": TokenExpired,
    "banned": Banned,
    "upgrade_required": UpgradeRequired,
    "forbidden": Forbidden,
    "table_not_found": TableNotFound,
    "table_full": TableFull,
    "seat_taken": SeatTaken,
    "not_seated": NotSeated,
    "not_host": NotHost,
    "wrong_status": WrongStatus,
    "key_reused": KeyReused,
    "too_many_tables": TooManyTables,
    "cursor_expired": CursorExpired,
    "stale_turn": StaleTurn,
    "not_your_turn": NotYourTurn,
    "card_not_in_hand": IllegalCard,
    "must_follow": IllegalCard,
}
