"""A player's friends, recent players and invitations."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from blackbeard_protocol.friends import FriendList, InvitationList, RecentPlayers
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.reading import TableInPath, router
from blackbeard_server.players.projection import named
from blackbeard_server.players.wiring import PlayerParts


def friend_routes(bearers: Bearers, players: PlayerParts) -> APIRouter:
    friendships, invitations = players.friends, players.invitations
    routes, with_token = router("players"), Depends(bearers.player)

    @routes.get("/me/recent")
    async def get_recent_players(me: Annotated[Bearer, with_token]) -> RecentPlayers:
        """The people at the player's newest ended tables."""
        return RecentPlayers(players=list(map(named, await friendships.recent(me.profile))))

    @routes.get("/me/friends")
    async def get_friends(me: Annotated[Bearer, with_token]) -> FriendList:
        """The player's friends, and the requests that wait for an answer."""
        return await friendships.of(me.profile)

    @routes.put("/me/friends/{player}", status_code=204)
    async def put_friend(request: Request, player: str, me: Annotated[Bearer, with_token]) -> None:
        """Asks that person to be friends, or accepts their request."""
        await bearers.admit_other(request, await players.profiles.read(player.strip()))
        await friendships.put(me.player, player.strip())

    @routes.delete("/me/friends/{player}", status_code=204)
    async def remove_friend(player: str, me: Annotated[Bearer, with_token]) -> None:
        """Ends a friendship, or declines or withdraws a request."""
        await friendships.remove(me.player, player.strip())

    @routes.get("/me/invitations")
    async def get_invitations(me: Annotated[Bearer, with_token]) -> InvitationList:
        """The invitations that the player can still take."""
        return InvitationList(invitations=await invitations.of(me.profile))

    @routes.delete("/me/invitations/{table}", status_code=204)
    async def dismiss_invitation(table: TableInPath, me: Annotated[Bearer, with_token]) -> None:
        """Dismisses one. That table cannot invite the player again, though they may still join."""
        await invitations.dismiss(me.player.id, table)

    return routes
