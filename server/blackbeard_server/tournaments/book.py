"""One tournament as it was read, and the way to the rest of what is stored of it."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Protocol, TypeVar

from msgspec import json

from blackbeard_server.live_tables.ids import derived_table_id
from blackbeard_server.store.tournaments.tournaments import SMALL, Head
from blackbeard_server.tournaments import sheets
from blackbeard_server.tournaments.sheets import Sheet
from blackbeard_server.tournaments.state import Entry, Tournament

T = TypeVar("T")

AT_ONCE = 500
"""So many entries or sheets hold up neither Redis nor the event loop."""

_decode_state = json.Decoder(Tournament).decode
_decode_entry = json.Decoder(Entry).decode


class Source(Protocol):
    """Redis, or the archive."""

    async def head(self, id: str) -> Head | None: ...

    async def fields(self, id: str, names: Sequence[str]) -> list[bytes | None]: ...

    async def lines(
        self, id: str, start: str, most: int, backwards: bool = False
    ) -> list[bytes]: ...

    async def line_of(self, id: str, player_id: str) -> bytes | None: ...

    async def put(self, id: str, field: str, value: str | int) -> None: ...

    async def draft(self, id: str, draft: str, lines: Sequence[str], /) -> None: ...

    async def publish(self, id: str, draft: str, changes: int, size: int) -> None: ...


class Book:
    def __init__(self, source: Source, head: Head) -> None:
        self.source = source
        self.head = head
        self.tournament = _decode_state(head.state)
        self.id = self.tournament.id

    @classmethod
    async def read(cls, source: Source, id: str) -> "Book | None":
        head = await source.head(id)
        return cls(source, head) if head else None

    @property
    def is_small(self) -> bool:
        return self.head.entries <= SMALL

    async def entry(self, player_id: str) -> Entry | None:
        stored = await self.stored_entry(player_id)
        return _decode_entry(stored) if stored else None

    async def stored_entry(self, player_id: str) -> bytes | None:
        return await self._numbered("entries", f"player:{player_id}")

    async def disqualified(self, players: Sequence[str]) -> set[str]:
        """Those of the players who are."""
        numbers = await self.source.fields(self.id, [f"player:{player}" for player in players])
        found = await self.source.fields(self.id, [f"entries:{int(n)}" for n in numbers if n])
        entries = (_decode_entry(stored) for stored in found if stored)
        return {entry.player for entry in entries if entry.status == "disqualified"}

    async def sheet(self, table_id: str) -> Sheet | None:
        stored = await self._numbered("sheets", f"table:{table_id}")
        return sheets.decode(stored) if stored else None

    async def table_of(self, player_id: str) -> str | None:
        """The id of their newest table. It may not be open yet."""
        if not self.tournament.live:
            return table_id_of(self.tournament, player_id)
        [table] = await self.source.fields(self.id, [f"seat:{player_id}"])
        return table.decode() if table else None

    def entries(self) -> AsyncIterator[list[Entry]]:
        return self._each("entries", range(1, self.head.entries + 1), _decode_entry)

    def sheets(self, numbers: range | None = None) -> AsyncIterator[list[Sheet]]:
        every = range(1, self.head.sheets + 1)
        return self._each("sheets", every if numbers is None else numbers, sheets.decode)

    def sheets_of_game(self, game: int) -> range:
        starts = (*self.tournament.first_sheets, self.head.sheets + 1)
        return range(*starts[game - 1 : game + 1]) if 0 < game < len(starts) else range(0)

    async def _numbered(self, kind: str, name: str) -> bytes | None:
        [number] = await self.source.fields(self.id, [name])
        if number is None:
            return None
        return (await self.source.fields(self.id, [f"{kind}:{int(number)}"]))[0]

    async def _each(
        self, kind: str, numbers: range, decode: Callable[[bytes], T]
    ) -> AsyncIterator[list[T]]:
        for start in range(0, len(numbers), AT_ONCE):
            names = [f"{kind}:{number}" for number in numbers[start : start + AT_ONCE]]
            yield [decode(found) for found in await self.source.fields(self.id, names) if found]


def table_id_of(tournament: Tournament, *place: str) -> str:
    """Whoever opens it, and however often, it is the same table. The id gives nothing away."""
    return derived_table_id(tournament.seed.encode(), "table", *place)
