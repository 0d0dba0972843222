"""What a lobby is shown of its own table: the public part, and the ids and metadata it gave."""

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
from blackbeard_server.table import history
from blackbeard_server.table.projection import snapshot_fields, view_fields, view_of
from blackbeard_server.table.record import record_of
from blackbeard_server.table.state import Notice, Player, Table

_LAST_RANK = 1_000_000


def lobby_player_of(player: Player | None) -> LobbyPlayer:
    assert player is not None, "a lobby's table has no empty seat"
    return LobbyPlayer(id=player.id, name=player.name, external_id=player.external_id)


def lobby_table_of(table: Table) -> LobbyTable:
    fields = view_fields(table)
    seats = [
        LobbySeat(**dict(Seat.model_validate(seat)) | dict(sitter))
        for sitter, seat in zip(_sitters(table), fields["seats"], strict=True)
    ]
    view = LobbyView(**fields | {"seats": seats})
    return LobbyTable(**snapshot_fields(table), view=view, metadata=_metadata(table))


def lobby_record_of(table: Table) -> LobbyRecord:
    return LobbyRecord(**dict(record_of(table)) | {"seats": _sitters(table)})


def source_of_notices(table: Table) -> str:
    """Not the id alone, which a key gives to a new table once the old one has expired."""
    return f"{table.id}:{table.created_at}"


def rank_of(notice: Notice) -> int:
    """Rises with each notice that a table gives."""
    if notice.turn is not None:
        return 1 + notice.turn
    return 0 if notice.type == "table_started" else _LAST_RANK


def notice_of(table: Table, notice: Notice) -> wire.Notice:
    digest = sha256(f"{source_of_notices(table)}:{rank_of(notice)}".encode()).hexdigest()
    common = {
        "id": f"n_{digest[:24]}",
        "table": table.id,
        "metadata": _metadata(table),
        "at": notice.at,
    }
    if notice.type == "table_started":
        return wire.TableStarted(**common, seats=_sitters(table))
    if notice.type == "turn_waiting":
        assert notice.seat is not None
        player = lobby_player_of(table.seats[notice.seat].player)
        return wire.TurnWaiting(
            **common, seat=notice.seat, player=player, turn=notice.turn, deadline=notice.deadline
        )
    view = view_of(table)
    return wire.TableEnded(
        **common,
        result=view.result,
        totals=view.totals,
        scores=view.scores,
        seats=_attendance(table),
    )


def _sitters(table: Table) -> list[Sitter]:
    return [Sitter(player=lobby_player_of(seat.player), bot=seat.bot) for seat in table.seats]


def _attendance(table: Table) -> list[wire.Attendance]:
    by_bots = [play.seat for play in history.plays(table.history) if play.by != "player"]
    return [
        wire.Attendance(
            **dict(sitter), no_show=seat.awaited, bot_cards=by_bots.count(n), left=seat.walked_out
        )
        for n, (sitter, seat) in enumerate(zip(_sitters(table), table.seats, strict=True))
    ]


def _metadata(table: Table) -> Any:
    assert table.terms is not None, "only a lobby's table has metadata"
    return json.loads(table.terms.metadata)
