"""Works the standings out afresh from the sheets, a slice at a time.

Every result moves everyone's percent, so nothing is gained by keeping sums. This way a finished
deal is one write, and a disqualification or a void is one flag.
"""

import asyncio
import secrets

from msgspec import json

from blackbeard_server.game.rules import Rules
from blackbeard_server.tournaments.book import AT_ONCE, Book
from blackbeard_server.tournaments.deals import house_points
from blackbeard_server.tournaments.lines import Line
from blackbeard_server.tournaments.scoring import Field, Result, ranks_of


async def rank(book: Book) -> None:
    if book.head.ranked == book.head.changes:
        return
    entrants, field = await field_of(book)
    counted = book.tournament.deals
    for deal in sorted(field.deals.union(counted or ())):
        for points in await house_of(book, deal):
            field.add(Result(deal, points))
    score = field.scorer(None if counted is None else len(counted))
    players, percents = list(entrants), []
    slices = [players[start : start + AT_ONCE] for start in range(0, len(players), AT_ONCE)]
    for some in slices:
        percents += [score(player).percent for player in some]
        await asyncio.sleep(0)
    ranks, draft = ranks_of(percents), secrets.token_hex(4)
    for some in slices:
        lines = [
            Line(percent, player, ranks[percent], played, points, entrants[player]).encode()
            for player, (percent, played, points) in zip(some, map(score, some), strict=True)
        ]
        await book.source.draft(book.id, draft, lines)
    await book.source.publish(book.id, draft, book.head.changes, len(players))


async def house_of(book: Book, deal: int) -> list[list[int]]:
    """What each table of bots took. They play a deal only once it is needed, and it is kept."""
    [stored] = await book.source.fields(book.id, [f"house:{deal}"])
    if stored:
        return json.decode(stored, type=list[list[int]])
    tournament, played = book.tournament, []
    rounds, rules = tournament.options.rounds, Rules.of(tournament.options)
    for points in house_points(tournament.seed, tournament.seats, rounds, rules, deal):
        played.append(points)
        await asyncio.sleep(0)
    await book.source.put(book.id, f"house:{deal}", json.encode(played).decode())
    return played


async def field_of(book: Book) -> tuple[dict[str, int], Field]:
    """Each entrant's generation, and the results of the entrants' tables."""
    entrants: dict[str, int] = {}
    disqualified: set[str] = set()
    async for entries in book.entries():
        entrants |= {entry.player: entry.generation for entry in entries if entry.is_ranked}
        disqualified |= {entry.player for entry in entries if entry.status == "disqualified"}
    field, rounds = Field(), book.tournament.options.rounds
    async for sheets in book.sheets():
        for sheet in sheets:
            for result in sheet.results(rounds, disqualified):
                field.add(result)
    return entrants, field
