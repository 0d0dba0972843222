"""What the archive holds of each player: finding them, whom they sat with, and erasing them."""

import json
import unicodedata

from sqlalchemy import delete, func, or_, select, update

from blackbeard_server.archive.engines import upsert
from blackbeard_server.archive.schema import erasures, names, seats, tournaments
from blackbeard_server.archive.seasons import Tally, add_tallies, season_at, tallies_of
from blackbeard_server.archive.sql import Sql
from blackbeard_server.store.players.erasures import Erasure

# Unicode takes no accent off these.
_STROKED = str.maketrans("øłđħŧ\N{LATIN SMALL LETTER DOTLESS I}", "oldhti")


def fold(name: str) -> str:
    """Without letter case, accents or anything invisible. What it gives is stored."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).casefold().translate(_STROKED)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cc", "Cf", "Cs"))


class People:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def named(self, start: str, most: int) -> list[str]:
        """Those whose name began so when their newest game was archived, in the names' order."""
        start, folded = fold(start), names.c.folded
        query = select(names.c.player).where(folded >= start, folded < start + "\U0010ffff")
        async with self._sql.reading() as connection:
            query = query.order_by(folded, names.c.player).limit(most if start else 0)
            return list(await connection.scalars(query))

    async def names_of(self, player_id: str) -> list[str]:
        query = select(seats.c.person).distinct().where(seats.c.player == player_id)
        async with self._sql.reading() as connection:
            people = await connection.scalars(query)
        return sorted({json.loads(person)["name"] for person in people if person})

    async def companions(self, player_id: str, since: int, most: int) -> list[tuple[str, int]]:
        """Each one's id, and the games that they shared since then."""
        other, games = seats.alias(), func.count()
        query = (
            select(other.c.player, games)
            .select_from(seats.join(other, other.c.game == seats.c.game))
            .where(seats.c.player == player_id, seats.c.ended_at >= since)
            .where(other.c.seat != seats.c.seat)
            .where(seats.c.person.is_not(None), other.c.person.is_not(None))
            .group_by(other.c.player)
            .order_by(games.desc(), other.c.player)
            .limit(most)
        )
        async with self._sql.reading() as connection:
            return [(player, count) for player, count in await connection.execute(query)]

    async def erase(self, erasure: Erasure, at: int) -> None:
        """It spares the games of a lobby's user who has come back since `at`."""
        player_id, theirs = erasure.player_id, seats.c.player == erasure.player_id
        # By time as well, since a profile that lapsed counts its generations from 0 again.
        before = or_(seats.c.generation < erasure.generation, seats.c.ended_at < at)
        async with self._sql.writing() as connection:
            mark = {"generation": erasure.generation, "at": at}
            await connection.execute(
                upsert(connection, erasures)
                .values(player=player_id, **mark)
                .on_conflict_do_update(
                    index_elements=["player"], set_=mark, where=erasures.c.at <= at
                )
            )
            made = tournaments.c.director == player_id, tournaments.c.created_at < at
            await connection.execute(update(tournaments).where(*made).values(name=None))
            named = theirs, seats.c.person.is_not(None)
            await connection.execute(
                update(seats).where(*named, before).values(person=None, season_score=None)
            )
            query = select(seats.c.ended_at, seats.c.season_score).where(*named)
            spared = (await connection.execute(query)).all()
            if not spared:
                await connection.execute(delete(names).where(names.c.player == player_id))
            tallies = [
                line._replace(score=-line.score, games=-line.games)
                for line in await tallies_of(connection, player_id)
            ]
            tallies += [
                Tally(player_id, season_at(ended_at), erasure.lobby or "", score, 1)
                for ended_at, score in spared
                if score is not None
            ]
            await add_tallies(connection, tallies)
