"""A player's own routes."""

from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request

from blackbeard_protocol.players import (
    BlockList,
    Export,
    NewToken,
    OwnProfile,
    OwnTablePage,
    RecoveryCode,
    ReportRequest,
)
from blackbeard_server.http.bearers import Bearer, Bearers, sign_out_digest
from blackbeard_server.http.listing import OwnQuery
from blackbeard_server.http.reading import router
from blackbeard_server.players.projection import named, own_profile_of
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.players.profiles import Profile

_KEY = "Random. For five minutes, the old token with the same key gets the same answer."


def me_routes(bearers: Bearers, players: PlayerParts) -> APIRouter:
    accounts, own_tables, blocks = players.accounts, players.own_tables, players.blocks
    routes, with_token = router("players"), Depends(bearers.player)

    async def settled(me: Bearer) -> Profile:
        await own_tables.settle(me.player.id)
        profile = await accounts.identify_despite_ban(me.player)
        return me.profile if profile.name is None else profile

    @routes.get("/me")
    async def get_me(me: Annotated[Bearer, with_token]) -> OwnProfile:
        """The player's statistics and rating."""
        profile = await settled(me)
        return own_profile_of(profile, await players.leaderboards.rank_of(profile))

    @routes.get("/me/tables")
    async def get_my_tables(
        query: Annotated[OwnQuery, Query()], me: Annotated[Bearer, with_token]
    ) -> OwnTablePage:
        """The player's unended tables, the newest 200 ended ones of a year, and the archive's."""
        return await own_tables.page(me.player.id, query.status, query.after, query.limit)

    @routes.post("/me/recovery")
    async def create_recovery_code(me: Annotated[Bearer, with_token]) -> RecoveryCode:
        """A new code for `POST /v1/recover`, in place of the last. For guests only."""
        return RecoveryCode(code=await players.recovery.new_code(me.player))

    @routes.post("/me/sign-out")
    async def sign_out(
        request: Request,
        me: Annotated[Bearer, Depends(bearers.signing_out)],
        _: Annotated[str | None, Header(alias="Idempotency-Key", description=_KEY)] = None,
    ) -> NewToken:
        """Voids all the player's tokens and closes their sockets. Only the new token works."""
        player = await accounts.sign_out(me.player, digest := sign_out_digest(request))
        since = (await players.profiles.read(player.id)).signed_out_at if digest else None
        return NewToken(
            token=players.tokens.succeed(me.token, player, since), player=named(me.profile)
        )

    @routes.get("/me/blocks")
    async def get_blocks(me: Annotated[Bearer, with_token]) -> BlockList:
        """Those whom the player has blocked."""
        return BlockList(players=await blocks.of(me.profile))

    @routes.put("/me/blocks/{player}", status_code=204)
    async def block_player(player: str, me: Annotated[Bearer, with_token]) -> None:
        """Keeps that person from the player's quick matches, and from the tables they sit at."""
        await blocks.add(me.player, player.strip())
        await players.friends.remove(me.player, player.strip())

    @routes.delete("/me/blocks/{player}", status_code=204)
    async def unblock_player(player: str, me: Annotated[Bearer, with_token]) -> None:
        """Ends a block."""
        await blocks.remove(me.player, player.strip())

    @routes.post("/me/reports", status_code=204)
    async def report_player(asked: ReportRequest, me: Annotated[Bearer, with_token]) -> None:
        """Tells the operator of another player."""
        await players.reports.add(me.player, asked, me.source)

    @routes.get("/me/export")
    async def export_me(me: Annotated[Bearer, Depends(bearers.even_banned)]) -> Export:
        """All that is stored about the player."""
        return await players.personal_data.export(await settled(me))

    @routes.delete("/me", status_code=204)
    async def erase_me(me: Annotated[Bearer, Depends(bearers.erasing)]) -> None:
        """Erases the player, for good. A ban stays."""
        await players.eraser.erase(me.player.id, me.player.lobby)

    return routes
