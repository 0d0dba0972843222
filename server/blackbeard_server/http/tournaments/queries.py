"""The paths and queries of the tournaments' routes."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.fields import table_id
from blackbeard_protocol.tournaments import TournamentStatus


def _tournament_id(text: str) -> str:
    """As people paste it, like a table's."""
    id = table_id(text)
    if daily := re.fullmatch("DAILY(?:([0-9]{4})([0-9]{2})([0-9]{2}))?", id):
        return "-".join(["daily", *filter(None, daily.groups())])
    return id


def _cursor(pattern: str) -> AfterValidator:
    def check(after: str) -> str:
        if after and not re.fullmatch(pattern, after):
            raise ValueError("must be the `next` of an earlier page")
        return after

    return AfterValidator(check)


TournamentInPath = Annotated[str, AfterValidator(_tournament_id)]


class TournamentQuery(Inbound):
    status: TournamentStatus | None = None
    """Only tournaments in this status. Omit it for all."""
    after: Annotated[str, _cursor("[0-9]{13}-[0-9A-Za-z-]{1,64}")] = ""
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most tournaments to give."""


class StandingsQuery(Inbound):
    after: Annotated[str, _cursor("[0-9a-f]{16}:[0-9a-z_]{1,64}")] = ""
    """The `next` of the page before."""
    around: Literal["me"] | None = None
    """With a player's token and no `after`: the page that has them near its middle."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most players to give."""


class DealQuery(Inbound):
    after: Annotated[str, _cursor("[0-9]{1,9}")] = ""
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=500)
    """The most results to give."""
