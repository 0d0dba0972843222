"""The routes that a player's library calls. A test holds them to the server's OpenAPI document.

Those that change the token are written by hand in each library.
"""

from blackbeard_protocol import friends, players, reaching
from blackbeard_protocol.archive import Season
from blackbeard_protocol.record import Record
from blackbeard_protocol.review import Review
from blackbeard_protocol.tournaments import (
    DisqualifyRequest,
    Tournament,
    TournamentDeal,
    TournamentPage,
    TournamentRequest,
    TournamentStandings,
)
from blackbeard_protocol.view import TablePage, TableSnapshot

from .route import Parameter, Route

_STATUS, _AROUND = Parameter("status"), Parameter("around")
_TOURNAMENT = "/v1/tournaments/{tournament_id}"

SERVER = [
    Route(
        "server_info",
        "GET /v1/server",
        "The server's release, features, push services and sign-in providers.",
        reaching.ServerInfo,
        token=None,
    ),
    Route(
        "public_tables",
        "GET /v1/tables",
        "The public tables. `order` is `oldest`, the default, or `newest`.",
        TablePage,
        "tables",
        query=(Parameter("status", default="waiting"), Parameter("order")),
        token=None,
    ),
    Route(
        "snapshot",
        "GET /v1/tables/{table_id}",
        "A look at a table. Unlike `watch`, it does not show the player as present.",
        TableSnapshot,
        token=None,
    ),
    Route(
        "record",
        "GET /v1/tables/{table_id}/record",
        "All that happened at an ended table, with every hand and the seed of its deals.",
        Record,
        token=None,
    ),
    Route(
        "profile",
        "GET /v1/players/{player_id}",
        "Any player's statistics, rating and rank.",
        players.Profile,
        token=None,
    ),
    Route(
        "leaderboard",
        "GET /v1/leaderboard",
        "The guests, or the users of this player's lobby, best first. `around` takes `me`.",
        players.Leaderboard,
        "players",
        query=(_AROUND,),
        token="if_any",
    ),
    Route(
        "season",
        "GET /v1/seasons/{month}",
        "The standings of a month, such as `2027-01` or `current`. `around` takes `me`.",
        Season,
        "players",
        query=(_AROUND,),
        token="if_any",
    ),
    Route(
        "browser_sign_in",
        "GET /v1/sign-in/{provider}",
        "How a browser gets an ID token from that provider.",
        reaching.BrowserSignIn,
        token=None,
    ),
    Route(
        "tournaments",
        "GET /v1/tournaments",
        "The public tournaments, newest first.",
        TournamentPage,
        "tournaments",
        query=(_STATUS,),
        token="if_any",
    ),
    Route(
        "tournament",
        f"GET {_TOURNAMENT}",
        "A tournament as it stands. `daily` is the id of today's deal.",
        Tournament,
        token="if_any",
    ),
    Route(
        "enter_tournament",
        f"PUT {_TOURNAMENT}/entry",
        "Enters it. Join the table in its `you`, once there is one.",
        Tournament,
    ),
    Route(
        "withdraw_from_tournament",
        f"DELETE {_TOURNAMENT}/entry",
        "Takes the player out of it.",
        Tournament,
    ),
    Route(
        "standings",
        f"GET {_TOURNAMENT}/standings",
        "A tournament's entrants, best first. `around` takes `me`.",
        TournamentStandings,
        "players",
        query=(_AROUND,),
        token="if_any",
    ),
    Route(
        "deal",
        f"GET {_TOURNAMENT}/deals/{{number}}",
        "One deal of an ended tournament, counted from 1, and how each table played it.",
        TournamentDeal,
        "results",
        token="if_any",
    ),
    Route(
        "create_tournament",
        "POST /v1/tournaments",
        "Makes a tournament that this player directs. A repeat with the same `key` makes no other.",
        Tournament,
        body=TournamentRequest,
        repeat="keyed",
    ),
    Route(
        "start_tournament", f"POST {_TOURNAMENT}/start", "Starts it now. Director only.", Tournament
    ),
    Route(
        "end_tournament",
        f"POST {_TOURNAMENT}/end",
        "Ends it with the deals that someone has finished. Director only.",
        Tournament,
    ),
    Route(
        "disqualify",
        f"POST {_TOURNAMENT}/disqualify",
        "Takes an entrant out of the standings and the field. Director only.",
        Tournament,
        body=DisqualifyRequest,
    ),
    Route("cancel_tournament", f"DELETE {_TOURNAMENT}", "Calls it off. Director only.", Tournament),
]

OWN = [
    Route(
        "profile",
        "GET /v1/me",
        "The player, with their statistics, rating and rank.",
        players.OwnProfile,
    ),
    Route(
        "tables",
        "GET /v1/me/tables",
        "The player's tables, newest first. `status` also takes `unended`.",
        players.OwnTablePage,
        "tables",
        query=(_STATUS,),
    ),
    Route(
        "record",
        "GET /v1/me/tables/{table_id}/record",
        "The record of a game that the player sat at, even if others may not read it.",
        Record,
    ),
    Route(
        "review",
        "GET /v1/me/tables/{table_id}/review",
        "The coach's verdicts on the player's cards in one round. It waits until they are ready.",
        Review,
        query=(Parameter("round", "integer", required=True),),
    ),
    Route(
        "tournaments",
        "GET /v1/me/tournaments",
        "Those that the player has entered or directs, newest first.",
        TournamentPage,
        "tournaments",
        query=(_STATUS,),
    ),
    Route(
        "recent",
        "GET /v1/me/recent",
        "The people at the player's newest ended tables.",
        friends.RecentPlayers,
        "players",
    ),
    Route(
        "friends",
        "GET /v1/me/friends",
        "The player's `friends`, those whom they have `asked`, and those who are `asking`.",
        friends.FriendList,
    ),
    Route(
        "add_friend",
        "PUT /v1/me/friends/{player_id}",
        "Asks that player to be friends, or says yes to them.",
    ),
    Route(
        "remove_friend",
        "DELETE /v1/me/friends/{player_id}",
        "Ends a friendship, or declines or withdraws the request.",
    ),
    Route(
        "invitations",
        "GET /v1/me/invitations",
        "Those that can still be taken, by joining their `table`.",
        friends.InvitationList,
        "invitations",
    ),
    Route("dismiss_invitation", "DELETE /v1/me/invitations/{table_id}", "Takes one off the list."),
    Route(
        "recovery_code",
        "POST /v1/me/recovery",
        "A code that brings this guest back on any device. It replaces the last one.",
        players.RecoveryCode,
        "code",
        repeat="never",
    ),
    Route("unlink", "DELETE /v1/me/sign-ins/{provider}", "Ends the sign-in with that provider."),
    Route(
        "devices",
        "GET /v1/me/devices",
        "Where the player's pushes go.",
        reaching.DeviceList,
        "devices",
    ),
    Route(
        "add_device",
        "PUT /v1/me/devices/{device_id}",
        "Has pushes sent to a device, under an id of the app's choice.",
        body=reaching.DeviceRequest,
    ),
    Route("remove_device", "DELETE /v1/me/devices/{device_id}", "Stops a device's pushes."),
    Route(
        "blocks",
        "GET /v1/me/blocks",
        "Those whom the player has blocked.",
        players.BlockList,
        "players",
    ),
    Route(
        "block",
        "PUT /v1/me/blocks/{player_id}",
        "Keeps that player from this one's quick matches and hosted tables.",
    ),
    Route("unblock", "DELETE /v1/me/blocks/{player_id}", "Ends a block."),
    Route(
        "export",
        "GET /v1/me/export",
        "All that the server stores about the player.",
        players.Export,
    ),
]
