"""The Python lobby client, at the archive's routes."""

from blackbeard_client.lobby import LobbyClient, TableVoided
from tests.archive.club import settle


async def test_games_seasons_users_and_voids(club):
    tables = [await club.game("Anne", "Mary", settled=False) for _ in range(10)]
    await settle(club.node, *tables)
    tables.append(await club.game("Jack", "Mary"))

    async with LobbyClient(club.node.url, club.key) as lobby:
        page = await lobby.games(since=tables[0].since, user="user-jack")
        assert [game.table for game in page.games] == [tables[-1].id]
        assert (await lobby.games(page.next)).games == []
        assert (await lobby.void(tables[-1].id)).voided

        standings = [(s.rank, s.player.external_id, s.score) async for s in lobby.season()]
        assert standings == [(1, "user-anne", 10), (2, "user-mary", -10)]
        mary = await lobby.user("user-mary")
        assert (mary.rank, mary.rating.games, mary.companions[0].games) == (2, 10, 10)
        assert isinstance((await lobby.feed()).items[-1], TableVoided)

        await lobby.void(tables[0].id)
        assert (await lobby.user("user-mary")).rank is None
