"""What an ended table owes its people."""

from msgspec.structs import replace

from blackbeard_server.live_tables.outbox import Handler
from blackbeard_server.players.results import Results
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.table.state import Table


def results_handler(results: Results) -> Handler:
    return Handler(
        "results",
        is_owed=lambda table: table.status == "ended" and not table.counted,
        do=results.count,
        cross_off=lambda table, _: replace(table, counted=table.status == "ended"),
    )


def lists_handler(lists: PlayerTables) -> Handler:
    """A table leaves its people's lists only once it is in their histories."""

    async def unlist(table: Table) -> None:
        for player_id in table.listed_for:
            await lists.drop(player_id, [table.id])

    return Handler(
        "lists",
        is_owed=lambda table: table.counted and bool(table.listed_for),
        do=unlist,
        cross_off=lambda table, _: _unlisted(table) if table.counted else table,
    )


def _unlisted(table: Table) -> Table:
    came = () if table.game else table.came or table.listed_for
    return replace(table, listed_for=(), came=came)
