"""Answers `hello`."""

from msgspec.structs import replace

from blackbeard_protocol.base import PROTOCOL_VERSION
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.replies import Welcome
from blackbeard_protocol.requests import Hello
from blackbeard_server.context import Context
from blackbeard_server.lobbies.lobbies import Lobbies, lobby_gone
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.blocked_names import BlockedNames
from blackbeard_server.players.tokens import Tokens, default_name, new_guest
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.support.client_versions import unmet_minimum
from blackbeard_server.table import structs
from blackbeard_server.table.state import Player
from blackbeard_server.websocket.socket import FRAME_BYTES


class Greeter:
    def __init__(
        self,
        context: Context,
        tokens: Tokens,
        accounts: Accounts,
        lobbies: Lobbies,
        unended: UnendedTables,
    ) -> None:
        self._accounts = accounts
        self._context = context
        self._settings = settings = context.settings
        self._tokens = tokens
        self._lobbies = lobbies
        self._unended = unended
        self._blocked_names = BlockedNames(settings.blocked_names_file)

    async def identify(self, request: Hello, known: Player | None) -> Player:
        """Who is saying hello. `known` is the player that this connection has already been."""
        if least := unmet_minimum(request.client or "", self._settings.min_clients):
            message = f"This server needs {least} or newer. Ask the player to update the app."
            raise Refusal("upgrade_required", message, "client")
        if request.token is not None:
            player = self._tokens.read(request.token)
        elif known is not None and known.lobby is not None:
            raise Refusal("invalid_token", "A lobby's player must send their token.", "token")
        elif known is not None:
            player = known
        else:
            return self._as_guest(new_guest(None), request)
        if known is not None and known.id != player.id:
            message = "This connection is another player's. Open a new one for that token."
            raise Refusal("forbidden", message, "token")
        if player.lobby is not None and not await self._lobbies.exists(player.lobby):
            raise lobby_gone()
        stored = (await self._accounts.identify(player)).player
        if player.lobby is not None:
            return player
        # They may have changed it on another device, since this one got its token.
        if stored is not None:
            player = replace(player, name=stored.name, avatar=stored.avatar)
        guest = self._as_guest(player, request)
        if stored is not None and guest != player:
            await self._accounts.identify(guest, rename=True)
        return guest

    def _as_guest(self, player: Player, request: Hello) -> Player:
        name = request.name or player.name
        if request.avatar is not None:
            player = replace(player, avatar=request.avatar)
        if not self._settings.guests:
            message = "This server has no guests. Send a token from your lobby."
            raise Refusal("forbidden", message, "token", reason="no_guests")
        if not self._blocked_names.blocks(name):
            return replace(player, name=name)
        if name != player.name:
            message = "`name`: holds a word that is not allowed."
            raise Refusal("invalid_request", message, "name", reason="name_blocked")
        # They took it before the word was blocked, and their client would send it for ever.
        return replace(player, name=default_name(player.id))

    async def welcome(self, request: Hello, player: Player) -> structs.Fast[Welcome]:
        settings = self._settings
        return structs.Welcome(
            re=request.id,
            protocol=PROTOCOL_VERSION,
            player=structs.Player(id=player.id, name=player.name, avatar=player.avatar),
            token=request.token if request.token and player.lobby else self._tokens.issue(player),
            tables=[table.id for table in await self._unended.of(player.id)],
            features=self._context.features(),
            now=self._context.clock.now(),
            limits=structs.Limits(
                frame_bytes=FRAME_BYTES,
                requests_per_second=settings.requests_per_second,
                tables=settings.tables_per_player,
                watches=settings.watches_per_connection,
            ),
        )
