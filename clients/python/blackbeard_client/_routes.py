"""Made from clients/generator/routes.py by .ci/generate. Do not edit."""

from typing import Any

from blackbeard_client._caller import Caller
from blackbeard_client._http import new_key, segment
from blackbeard_client.paged import Paged
from blackbeard_protocol.archive import Season, SeasonStanding
from blackbeard_protocol.base import Outbound
from blackbeard_protocol.friends import FriendList, Invitation, InvitationList, RecentPlayers
from blackbeard_protocol.players import (
    BlockList,
    Export,
    Leaderboard,
    OwnProfile,
    OwnTable,
    OwnTablePage,
    Profile,
    RecoveryCode,
    Standing,
)
from blackbeard_protocol.reaching import BrowserSignIn, Device, DeviceList, ServerInfo
from blackbeard_protocol.record import Record
from blackbeard_protocol.review import Review
from blackbeard_protocol.tournaments import (
    DealResult,
    Tournament,
    TournamentDeal,
    TournamentPage,
    TournamentStanding,
    TournamentStandings,
)
from blackbeard_protocol.view import Player, TablePage, TableSnapshot


class ServerRoutes:
    _caller: Caller

    async def server_info(self) -> ServerInfo:
        """The server's release, features, push services and sign-in providers."""
        return await self._caller.ask("GET", "/v1/server", ServerInfo)

    def public_tables(
        self,
        status: str = "waiting",
        *,
        order: str | None = None,
        after: str | None = None,
        limit: int | None = None,
    ) -> Paged[TablePage, TableSnapshot]:
        """The public tables. `order` is `oldest`, the default, or `newest`."""
        return self._caller.page(
            "tables",
            "GET",
            "/v1/tables",
            TablePage,
            query={"status": status, "order": order, "after": after, "limit": limit},
        )

    async def snapshot(self, table_id: str) -> TableSnapshot:
        """A look at a table. Unlike `watch`, it does not show the player as present."""
        return await self._caller.ask("GET", f"/v1/tables/{segment(table_id)}", TableSnapshot)

    async def record(self, table_id: str) -> Record:
        """All that happened at an ended table, with every hand and the seed of its deals."""
        return await self._caller.ask("GET", f"/v1/tables/{segment(table_id)}/record", Record)

    async def profile(self, player_id: str) -> Profile:
        """Any player's statistics, rating and rank."""
        return await self._caller.ask("GET", f"/v1/players/{segment(player_id)}", Profile)

    def leaderboard(
        self, *, around: str | None = None, after: str | None = None, limit: int | None = None
    ) -> Paged[Leaderboard, Standing]:
        """The guests, or the users of this player's lobby, best first. `around` takes `me`."""
        return self._caller.page(
            "players",
            "GET",
            "/v1/leaderboard",
            Leaderboard,
            query={"around": around, "after": after, "limit": limit},
            token="if_any",
        )

    def season(
        self,
        month: str,
        *,
        around: str | None = None,
        after: str | None = None,
        limit: int | None = None,
    ) -> Paged[Season, SeasonStanding]:
        """The standings of a month, such as `2027-01` or `current`. `around` takes `me`."""
        return self._caller.page(
            "players",
            "GET",
            f"/v1/seasons/{segment(month)}",
            Season,
            query={"around": around, "after": after, "limit": limit},
            token="if_any",
        )

    async def browser_sign_in(self, provider: str) -> BrowserSignIn:
        """How a browser gets an ID token from that provider."""
        return await self._caller.ask("GET", f"/v1/sign-in/{segment(provider)}", BrowserSignIn)

    def tournaments(
        self, status: str | None = None, *, after: str | None = None, limit: int | None = None
    ) -> Paged[TournamentPage, Tournament]:
        """The public tournaments, newest first."""
        return self._caller.page(
            "tournaments",
            "GET",
            "/v1/tournaments",
            TournamentPage,
            query={"status": status, "after": after, "limit": limit},
            token="if_any",
        )

    async def tournament(self, tournament_id: str) -> Tournament:
        """A tournament as it stands. `daily` is the id of today's deal."""
        return await self._caller.ask(
            "GET", f"/v1/tournaments/{segment(tournament_id)}", Tournament, token="if_any"
        )

    async def enter_tournament(self, tournament_id: str) -> Tournament:
        """Enters it. Join the table in its `you`, once there is one."""
        return await self._caller.ask(
            "PUT", f"/v1/tournaments/{segment(tournament_id)}/entry", Tournament, token="needed"
        )

    async def withdraw_from_tournament(self, tournament_id: str) -> Tournament:
        """Takes the player out of it."""
        return await self._caller.ask(
            "DELETE", f"/v1/tournaments/{segment(tournament_id)}/entry", Tournament, token="needed"
        )

    def standings(
        self,
        tournament_id: str,
        *,
        around: str | None = None,
        after: str | None = None,
        limit: int | None = None,
    ) -> Paged[TournamentStandings, TournamentStanding]:
        """A tournament's entrants, best first. `around` takes `me`."""
        return self._caller.page(
            "players",
            "GET",
            f"/v1/tournaments/{segment(tournament_id)}/standings",
            TournamentStandings,
            query={"around": around, "after": after, "limit": limit},
            token="if_any",
        )

    def deal(
        self, tournament_id: str, number: int, *, after: str | None = None, limit: int | None = None
    ) -> Paged[TournamentDeal, DealResult]:
        """One deal of an ended tournament, counted from 1, and how each table played it."""
        return self._caller.page(
            "results",
            "GET",
            f"/v1/tournaments/{segment(tournament_id)}/deals/{segment(number)}",
            TournamentDeal,
            query={"after": after, "limit": limit},
            token="if_any",
        )

    async def create_tournament(
        self,
        format: str,
        *,
        name: str | None = None,
        seats: int | None = None,
        options: dict[str, Any] | None = None,
        games: int | None = None,
        starts_at: int | None = None,
        ends_at: int | None = None,
        key: str | None = None,
    ) -> Tournament:
        """Makes a tournament that this player directs. A repeat with the same `key` makes no
        other."""
        return await self._caller.ask(
            "POST",
            "/v1/tournaments",
            Tournament,
            body={
                "format": format,
                "name": name,
                "seats": seats,
                "options": options,
                "games": games,
                "starts_at": starts_at,
                "ends_at": ends_at,
            },
            token="needed",
            key=key or new_key(),
        )

    async def start_tournament(self, tournament_id: str) -> Tournament:
        """Starts it now. Director only."""
        return await self._caller.ask(
            "POST", f"/v1/tournaments/{segment(tournament_id)}/start", Tournament, token="needed"
        )

    async def end_tournament(self, tournament_id: str) -> Tournament:
        """Ends it with the deals that someone has finished. Director only."""
        return await self._caller.ask(
            "POST", f"/v1/tournaments/{segment(tournament_id)}/end", Tournament, token="needed"
        )

    async def disqualify(self, tournament_id: str, player: str) -> Tournament:
        """Takes an entrant out of the standings and the field. Director only."""
        return await self._caller.ask(
            "POST",
            f"/v1/tournaments/{segment(tournament_id)}/disqualify",
            Tournament,
            body={"player": player},
            token="needed",
        )

    async def cancel_tournament(self, tournament_id: str) -> Tournament:
        """Calls it off. Director only."""
        return await self._caller.ask(
            "DELETE", f"/v1/tournaments/{segment(tournament_id)}", Tournament, token="needed"
        )


class OwnRoutes:
    _caller: Caller

    async def profile(self) -> OwnProfile:
        """The player, with their statistics, rating and rank."""
        return await self._caller.ask("GET", "/v1/me", OwnProfile, token="needed")

    def tables(
        self, status: str | None = None, *, after: str | None = None, limit: int | None = None
    ) -> Paged[OwnTablePage, OwnTable]:
        """The player's tables, newest first. `status` also takes `unended`."""
        return self._caller.page(
            "tables",
            "GET",
            "/v1/me/tables",
            OwnTablePage,
            query={"status": status, "after": after, "limit": limit},
            token="needed",
        )

    async def record(self, table_id: str) -> Record:
        """The record of a game that the player sat at, even if others may not read it."""
        return await self._caller.ask(
            "GET", f"/v1/me/tables/{segment(table_id)}/record", Record, token="needed"
        )

    async def review(self, table_id: str, round: int) -> Review:
        """The coach's verdicts on the player's cards in one round. It waits until they are
        ready."""
        return await self._caller.ask(
            "GET",
            f"/v1/me/tables/{segment(table_id)}/review",
            Review,
            query={"round": round},
            token="needed",
        )

    def tournaments(
        self, status: str | None = None, *, after: str | None = None, limit: int | None = None
    ) -> Paged[TournamentPage, Tournament]:
        """Those that the player has entered or directs, newest first."""
        return self._caller.page(
            "tournaments",
            "GET",
            "/v1/me/tournaments",
            TournamentPage,
            query={"status": status, "after": after, "limit": limit},
            token="needed",
        )

    async def recent(self) -> list[Player]:
        """The people at the player's newest ended tables."""
        answer = await self._caller.ask("GET", "/v1/me/recent", RecentPlayers, token="needed")
        return answer.players

    async def friends(self) -> FriendList:
        """The player's `friends`, those whom they have `asked`, and those who are `asking`."""
        return await self._caller.ask("GET", "/v1/me/friends", FriendList, token="needed")

    async def add_friend(self, player_id: str) -> None:
        """Asks that player to be friends, or says yes to them."""
        await self._caller.ask(
            "PUT", f"/v1/me/friends/{segment(player_id)}", Outbound, token="needed"
        )

    async def remove_friend(self, player_id: str) -> None:
        """Ends a friendship, or declines or withdraws the request."""
        await self._caller.ask(
            "DELETE", f"/v1/me/friends/{segment(player_id)}", Outbound, token="needed"
        )

    async def invitations(self) -> list[Invitation]:
        """Those that can still be taken, by joining their `table`."""
        answer = await self._caller.ask("GET", "/v1/me/invitations", InvitationList, token="needed")
        return answer.invitations

    async def dismiss_invitation(self, table_id: str) -> None:
        """Takes one off the list."""
        await self._caller.ask(
            "DELETE", f"/v1/me/invitations/{segment(table_id)}", Outbound, token="needed"
        )

    async def recovery_code(self) -> str:
        """A code that brings this guest back on any device. It replaces the last one."""
        answer = await self._caller.ask(
            "POST", "/v1/me/recovery", RecoveryCode, token="needed", attempts=1
        )
        return answer.code

    async def unlink(self, provider: str) -> None:
        """Ends the sign-in with that provider."""
        await self._caller.ask(
            "DELETE", f"/v1/me/sign-ins/{segment(provider)}", Outbound, token="needed"
        )

    async def devices(self) -> list[Device]:
        """Where the player's pushes go."""
        answer = await self._caller.ask("GET", "/v1/me/devices", DeviceList, token="needed")
        return answer.devices

    async def add_device(
        self,
        device_id: str,
        service: str,
        *,
        subscription: dict[str, Any] | None = None,
        token: str | None = None,
        fid: str | None = None,
        locale: str | None = None,
    ) -> None:
        """Has pushes sent to a device, under an id of the app's choice."""
        await self._caller.ask(
            "PUT",
            f"/v1/me/devices/{segment(device_id)}",
            Outbound,
            body={
                "service": service,
                "subscription": subscription,
                "token": token,
                "fid": fid,
                "locale": locale,
            },
            token="needed",
        )

    async def remove_device(self, device_id: str) -> None:
        """Stops a device's pushes."""
        await self._caller.ask(
            "DELETE", f"/v1/me/devices/{segment(device_id)}", Outbound, token="needed"
        )

    async def blocks(self) -> list[Player]:
        """Those whom the player has blocked."""
        answer = await self._caller.ask("GET", "/v1/me/blocks", BlockList, token="needed")
        return answer.players

    async def block(self, player_id: str) -> None:
        """Keeps that player from this one's quick matches and hosted tables."""
        await self._caller.ask(
            "PUT", f"/v1/me/blocks/{segment(player_id)}", Outbound, token="needed"
        )

    async def unblock(self, player_id: str) -> None:
        """Ends a block."""
        await self._caller.ask(
            "DELETE", f"/v1/me/blocks/{segment(player_id)}", Outbound, token="needed"
        )

    async def export(self) -> Export:
        """All that the server stores about the player."""
        return await self._caller.ask("GET", "/v1/me/export", Export, token="needed")
