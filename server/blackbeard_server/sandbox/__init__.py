"""Tables whose cards are chosen, for client authors' tests."""

from msgspec.structs import replace

from blackbeard_protocol.requests import CreateTable
from blackbeard_server.table.state import Rig, Table


def is_rigged(request: CreateTable) -> bool:
    return any(v is not None for v in (request.seed, request.deals, request.leader, request.preset))


def rig_table(table: Table, request: CreateTable) -> Table:
    deals = tuple(tuple(tuple(hand) for hand in deal) for deal in request.deals or ())
    return replace(table, seed=request.seed or table.seed, rig=Rig(deals, request.leader))
