"""Copies a tournament that is over to the archive."""

from msgspec import json

from blackbeard_server.archive.tournaments import ArchivedTournaments
from blackbeard_server.tournaments.book import AT_ONCE, Book
from blackbeard_server.tournaments.ranking import rank
from blackbeard_server.tournaments.sheets import decode
from blackbeard_server.tournaments.state import Entry


async def keep(archive: ArchivedTournaments, book: Book) -> None:
    """It is safe to repeat. Its standings are worked out again there, from what was copied."""
    id, head = book.id, book.head
    await archive.begin(id, head)
    for kind, count in ("entries", head.entries), ("sheets", head.sheets):
        for start in range(1, count + 1, AT_ONCE):
            numbers = range(start, min(start + AT_ONCE, count + 1))
            found = await book.source.fields(id, [f"{kind}:{number}" for number in numbers])
            values: dict[str, bytes] = {}
            for number, value in zip(numbers, found, strict=True):
                if value:
                    values |= {f"{kind}:{number}": value, _name_of(kind, value): b"%d" % number}
            await archive.put_many(id, values)
    names = [f"house:{deal}" for deal in book.tournament.deals or ()]
    house = zip(names, await book.source.fields(id, names), strict=True)
    await archive.put_many(id, {name: value for name, value in house if value})
    await rank(Book(archive, head._replace(changes=await archive.changes(id), ranked=None)))


def _name_of(kind: str, value: bytes) -> str:
    """Of the field that holds its number."""
    if kind == "sheets":
        return f"table:{decode(value).table}"
    return f"player:{json.decode(value, type=Entry).player}"
