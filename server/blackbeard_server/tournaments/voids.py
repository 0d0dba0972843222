"""Takes a voided game out of its tournament's field, wherever that is kept by now."""

from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Table
from blackbeard_server.tournaments import sheets
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.ranking import rank
from blackbeard_server.tournaments.runner import Runner
from blackbeard_server.tournaments.shelf import Shelf


async def void(shelf: Shelf, runner: Runner, clock: Clock, table: Table) -> None:
    """It is safe to repeat."""
    if table.tournament is None:
        return
    id, sheet = table.tournament.id, sheets.encode(sheets.sheet_of(table))
    awaits = table.tournament.live
    if (
        await shelf.store.report(id, clock.now(), table.id, sheet, awaits=awaits, late=True)
        is not None
    ):
        await runner.advance(id)
    elif archive := shelf.archive:
        [number] = await archive.fields(id, [f"table:{table.id}"])
        if number:
            await archive.put_many(id, {f"sheets:{int(number)}": sheet.encode()}, change=True)
        if book := await Book.read(archive, id):
            await rank(book)
