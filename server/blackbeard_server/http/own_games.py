"""An ended game, as one of its own seats may see it."""

from typing import Annotated

from fastapi import APIRouter, Depends

from blackbeard_protocol.record import Record
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.reading import TableInPath, router
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.table.kinds import seat_of_reader
from blackbeard_server.table.record import record_of


def own_game_routes(bearers: Bearers, tables: LiveTables) -> APIRouter:
    routes, with_token = router("players"), Depends(bearers.player)

    @routes.get("/me/tables/{table}/record")
    async def get_my_record(table: TableInPath, me: Annotated[Bearer, with_token]) -> Record:
        """The record of an ended game at which the player sat, even if others may not read it."""
        found = await tables.find(table)
        seat_of_reader(found, me.player.id)
        return record_of(found)

    return routes
