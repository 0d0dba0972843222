"""What a failed call to Redis means for a request, and for the operator."""

import time
from collections.abc import Sequence

import structlog
from hiredis import ReplyError
from redis.exceptions import RedisClusterException, RedisError

from blackbeard_protocol.errors import Refusal

log = structlog.get_logger(__name__)

REDIS_ERRORS = (RedisError, RedisClusterException, OSError)

_PASSING = ("LOADING", "BUSY", "READONLY", "MASTERDOWN", "UNBLOCKED", "TRYAGAIN", "MOVED", "ASK")
_UNTIL_MENDED = ("OOM", "MISCONF", "NOREPLICAS")
ADVICE = {
    "OOM": "Redis is full. Raise maxmemory, or lower BLACKBEARD_RETENTION_SECONDS.",
    "MISCONF": "Redis cannot write to its disk, which may be full. Make room there.",
    "NOREPLICAS": "Too few replicas are in step with the primary. Bring one back.",
    "WRONGTYPE": "Something else wrote to one of Blackbeard's keys. Delete that key.",
    "NOPERM": "Give the Redis user that right, as docs/operators/redis.md shows.",
}


class Unavailable(Refusal):
    """Redis is away or cannot write for now. The call may or may not have taken effect."""

    def __init__(self) -> None:
        message = "The server cannot reach its store. Send the request again."
        super().__init__("unavailable", message, retry_after_ms=1000)


class Rejected(Refusal):
    """Redis answered with an error that sending the call again would not cure."""

    def __init__(self) -> None:
        super().__init__("internal", "The server's store refused this. Its log says why.")


class WrongType(Rejected):
    """Something other than this server wrote to one of its keys."""


def code_of(error: BaseException | None) -> str:
    """The first word of an error that Redis sent, such as `OOM`."""
    return str(error).partition(" ")[0] if isinstance(error, ReplyError) else ""


def cause_of(error: BaseException | None) -> str:
    """An error's text, without the arguments that Redis may quote: they can hold a hand."""
    text = str(error or "").partition("\n")[0].partition(", with args")[0]
    return text.rstrip(".") or "no answer in time"


class Explainer:
    """Turns a failure into a refusal, and logs each kind of lasting one once a minute."""

    def __init__(self) -> None:
        self.logging = False
        """Off until the store has been checked, as a failed start gets just one line."""
        self._quiet_until: dict[str, float] = {}

    def __call__(self, error: Exception, names: Sequence[str] = ()) -> Refusal:
        code = code_of(error)
        refusal: Refusal = Unavailable()
        # A script's own errors about the cluster's state have no code.
        if code and code not in _PASSING and "cluster" not in str(error).lower():
            if code not in _UNTIL_MENDED:
                refusal = WrongType() if code == "WRONGTYPE" else Rejected()
            self._log(code, error, names)
        refusal.__cause__ = error
        return refusal

    def _log(self, code: str, error: Exception, names: Sequence[str]) -> None:
        if self.logging and time.monotonic() >= self._quiet_until.get(code, 0):
            self._quiet_until[code] = time.monotonic() + 60
            advice = ADVICE.get(code)
            log.error("redis_refused", cause=cause_of(error), keys=list(names), advice=advice)
