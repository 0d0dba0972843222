"""What a lobby, or the operator, is shown of archived games."""

import asyncio
from collections.abc import Sequence

from blackbeard_protocol.archive import ArchivedGame
from blackbeard_server.archive.games import Archived
from blackbeard_server.lobbies.projection import attendance_of, lobby_record_of, metadata_of
from blackbeard_server.table.state import Table


def archived_game_of(table: Table, lobby_id: str | None) -> ArchivedGame:
    """With no lobby it is for the operator, who sees what the table's own lobby would."""
    lobby_id = lobby_id or (table.terms.lobby if table.terms else "")
    return ArchivedGame(
        table=table.id,
        record=lobby_record_of(table, lobby_id),
        metadata=metadata_of(table, lobby_id),
        seats=attendance_of(table, lobby_id),
        voided=table.voided,
    )


async def render_page(games: Sequence[Archived], following: int, lobby_id: str | None) -> str:
    """A `GamePage`, a game at a time: all at once would hold up every table on the node."""
    parts = []
    for game in games:
        parts.append(archived_game_of(game.table, lobby_id).model_dump_json())
        await asyncio.sleep(0)
    return f'{{"games":[{",".join(parts)}],"next":"{following}"}}'
