"""Each player's name, for the operator's search."""

import unicodedata
from collections.abc import Iterable, Mapping

from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive.engines import upsert
from blackbeard_server.archive.schema import erasures, names
from blackbeard_server.archive.sql import BACKGROUND_SECONDS, Sql
from blackbeard_server.store.players.profiles import Profile

# Unicode takes no accent off these.
_STROKED = str.maketrans("øłđħŧ\N{LATIN SMALL LETTER DOTLESS I}", "oldhti")


def fold(name: str) -> str:
    """Without letter case, accents or anything invisible. What it gives is stored."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).casefold().translate(_STROKED)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cc", "Cf", "Cs"))


async def note_names(connection: AsyncConnection, named: Mapping[str, tuple[str, int]]) -> None:
    """By id, a name and when it was seen. The caller holds the write lock, and omits the erased."""
    if named:
        rows = [{"player": p, "folded": fold(n), "seen_at": at} for p, (n, at) in named.items()]
        add = upsert(connection, names)
        old, new = names.c.seen_at, add.excluded.seen_at
        fresh = {"folded": add.excluded.folded, "seen_at": case((new > old, new), else_=old)}
        await connection.execute(
            add.on_conflict_do_update(index_elements=["player"], set_=fresh), rows
        )


class Names:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def starting(self, start: str, most: int) -> list[str]:
        """The players whose name begins so, in the names' order."""
        start, folded = fold(start), names.c.folded
        query = select(names.c.player).where(folded >= start, folded < start + "\U0010ffff")
        async with self._sql.reading() as connection:
            query = query.order_by(folded, names.c.player).limit(most if start else 0)
            return list(await connection.scalars(query))

    async def lacking(self, named: Mapping[str, str]) -> list[str]:
        """Those of these players whom that name would not find."""
        query = select(names.c.player, names.c.folded).where(names.c.player.in_(list(named)))
        async with self._sql.reading(BACKGROUND_SECONDS) as connection:
            known = {row.player: row.folded for row in await connection.execute(query)}
        return [player for player, name in named.items() if known.get(player) != fold(name)]

    async def note(self, profiles: Iterable[Profile], now: int) -> None:
        """Leaves out any that has been erased since it was read."""
        by_id = {profile.id: profile for profile in profiles}
        marked = select(erasures).where(erasures.c.player.in_(list(by_id)))
        async with self._sql.writing(BACKGROUND_SECONDS) as connection:
            for mark in await connection.execute(marked):
                if by_id[mark.player].generation < mark.generation:
                    del by_id[mark.player]
            await note_names(connection, {p.id: (p.name, now) for p in by_id.values() if p.name})
