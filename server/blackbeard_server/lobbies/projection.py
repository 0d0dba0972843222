"""What a lobby is shown of a table: the public part, and the ids and metadata that it gave."""

import json
from hashlib import sha256
from typing import Any

from blackbeard_protocol import notices as wire
from blackbeard_protocol.lobby import (
    LobbyPlayer,
    LobbyRecord,
    LobbySeat,
    LobbyTable,
    LobbyView,
    Sitter,
)
from blackbeard_protocol.view import Seat
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.table import history
from blackbeard_server.table.play import lobbies_at
from blackbeard_server.table.projection import snapshot_fields, view_fields, view_of
from blackbeard_server.table.record import record_of
from blackbeard_server.table.state import Notice, Player, Table

_END_RANK = 1_000_000


def lobby_player_of(player: Player | None, lobby_id: str) -> LobbyPlayer:
    assert player is not None, "a lobby is shown no table with an empty seat"
    external_id = player.external_id if player.lobby == lobby_id else None
    return LobbyPlayer(
        id=player.id, name=player.name, avatar=player.avatar, external_id=external_id
    )


def lobby_table_of(table: Table, lobby_id: str) -> LobbyTable:
    fields = view_fields(table)
    seats = [
        LobbySeat(**dict(Seat.model_validate(seat)) | dict(sitter))
        for sitter, seat in zip(_sitters(table, lobby_id), fields["seats"], strict=True)
    ]
    view = LobbyView(**fields | {"seats": seats})
    return LobbyTable(**snapshot_fields(table), view=view, metadata=metadata_of(table, lobby_id))


def lobby_record_of(table: Table, lobby_id: str) -> LobbyRecord:
    return LobbyRecord(**dict(record_of(table)) | {"seats": _sitters(table, lobby_id)})


def source_of_notices(table: Table) -> str:
    """Not the id alone, which a key gives to a new table once the old one has expired."""
    return f"{table.id}:{table.created_at}"


def rank_of(notice: Notice) -> int:
    """Rises with each notice that a table gives."""
    if notice.turn is not None:
        return 1 + notice.turn
    return {"table_started": 0, "table_voided": _END_RANK + 1}.get(notice.type, _END_RANK)


def notice_of(table: Table, notice: Notice, lobby_id: str) -> wire.Notice:
    digest = sha256(f"{source_of_notices(table)}:{rank_of(notice)}".encode()).hexdigest()
    common = {
        "id": f"n_{digest[:24]}",
        "table": table.id,
        "metadata": metadata_of(table, lobby_id),
        "at": notice.at,
        "tournament": table.tournament_id,
    }
    if notice.type == "table_started":
        return wire.TableStarted(**common, seats=_sitters(table, lobby_id))
    if notice.type == "table_voided":
        return wire.TableVoided(**common)
    if notice.type == "turn_waiting":
        assert notice.seat is not None
        player = lobby_player_of(table.seats[notice.seat].player, lobby_id)
        return wire.TurnWaiting(
            **common, seat=notice.seat, player=player, turn=notice.turn, deadline=notice.deadline
        )
    view = view_of(table)
    return wire.TableEnded(
        **common,
        result=view.result,
        totals=view.totals,
        scores=view.scores,
        seats=attendance_of(table, lobby_id),
    )


def is_own(lobby: Lobby, table: Table) -> bool:
    return table.terms is not None and table.terms.lobby == lobby.id


def hears_of(lobby: Lobby, table: Table) -> bool:
    """Whether it gets the table's notices, and so is shown its own users' ids there."""
    if table.terms or table.tournament:
        return is_own(lobby, table)
    return bool(lobby.all_tables) and table.game is not None and lobby.id in lobbies_at(table)


def is_for(lobby_id: str, table: Table, notice: Notice) -> bool:
    """Only a player's own lobby can call them back."""
    player = None if notice.seat is None else table.seats[notice.seat].player
    return player is None or player.lobby == lobby_id


def _sitters(table: Table, lobby_id: str) -> list[Sitter]:
    return [Sitter(player=lobby_player_of(s.player, lobby_id), bot=s.bot) for s in table.seats]


def attendance_of(table: Table, lobby_id: str) -> list[wire.Attendance]:
    by_bots = [play.seat for play in history.plays(table.history) if play.by != "player"]
    sitters = _sitters(table, lobby_id)
    return [
        wire.Attendance(
            **dict(sitter), no_show=seat.awaited, bot_cards=by_bots.count(n), left=seat.walked_out
        )
        for n, (sitter, seat) in enumerate(zip(sitters, table.seats, strict=True))
    ]


def metadata_of(table: Table, lobby_id: str) -> Any:
    terms = table.terms
    return json.loads(terms.metadata) if terms and terms.lobby == lobby_id else None
