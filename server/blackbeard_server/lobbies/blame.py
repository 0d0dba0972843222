"""Says which part of a lobby's request a player's own refusal is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackbeard_protocol.errors import ErrorCode, Refusal


@contextmanager
def blaming(field: str, *codes: ErrorCode) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in codes:
            raise
        cause = refusal.message.partition(". ")[0].rstrip(".")  # The advice is for a player.
        raise Refusal(refusal.code, f"`{field}`: {cause}.", field) from None
