"""A player's friends, recent companions and invitations."""

from typing import Annotated, Literal

from pydantic import Field

from blackbeard_protocol.base import OpenEnum, Outbound
from blackbeard_protocol.view import Player

InvitationKind = Literal["table", "rematch"]


class RecentPlayers(Outbound):
    """The people at a player's newest ended tables."""

    players: list[Player]
    """Up to 50, the latest first."""


class FriendList(Outbound):
    """A player's friends, and the requests that are open. Each list is newest first."""

    friends: list[Player]
    """Each of these and the player have put each other."""
    asked: list[Player]
    """The player waits for their answer."""
    asking: list[Player]
    """They wait for the player's answer."""


class Invitation(Outbound, serialize_by_alias=True):
    """A seat that someone has asked the player to take."""

    table: str
    """The table to join."""
    from_: Player = Field(alias="from")
    """Who asked."""
    kind: Annotated[str, OpenEnum(InvitationKind)]
    """`rematch` if it follows a game that the player was in."""
    at: int
    """When, in server milliseconds."""


class InvitationList(Outbound):
    """The invitations that can still be taken."""

    invitations: list[Invitation]
    """Up to 50, newest first."""
