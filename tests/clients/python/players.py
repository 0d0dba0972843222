"""What the library's tests play with."""

from blackbeard_client import Client, Table

QUICK = {"rounds": 1, "bot_delay_ms": 0, "turn_seconds": 0}


def first_legal(view, you):
    return you.legal[0]


async def against_bots(client: Client, **options) -> Table:
    """A short game of ten tricks, once it is the client's turn."""
    table = await client.create_table(6, bots=["easy"] * 5, **QUICK | options)
    await my_turn(table)
    return table


async def my_turn(table: Table) -> None:
    await table.until(lambda _: table.you.legal)
