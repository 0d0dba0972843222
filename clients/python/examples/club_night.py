"""A club night: everyone plays the same deals, in three games of two rounds.

    LOBBY_KEY=... python club_night.py SERVER_URL Anne Mary Jack Grace ...

For each game it prints each member's own link. A real lobby would send their browser there.
"""

import asyncio
import os
import sys
from collections.abc import AsyncIterator

from blackbeard_client.lobby import LobbyClient, TableStarted, TournamentEnded, User


async def tables_of(lobby: LobbyClient, night: str) -> AsyncIterator[TableStarted]:
    """Each table as it starts, until the night is over."""
    after = None
    while True:
        page = await lobby.feed(after)
        for notice in page.items:
            if isinstance(notice, TableStarted) and notice.tournament == night:
                yield notice
            if isinstance(notice, TournamentEnded) and notice.tournament == night:
                return
        after = page.next
        await asyncio.sleep(0 if page.items else 0.5)


async def main(url: str, names: list[str]) -> None:
    members = [User(id=name.casefold(), name=name) for name in names]
    async with LobbyClient(url, os.environ["LOBBY_KEY"]) as lobby:
        tokens = {member.id: (await lobby.create_token(member)).token for member in members}
        made = await lobby.tournaments.create(
            "live", name="Club night", players=members, games=3, rounds=2, turn_seconds=60
        )
        night = made.tournament
        await asyncio.to_thread(input, "Press Enter when everyone is there.\n")

        await lobby.tournaments.start(night)
        async for started in tables_of(lobby, night):
            for seat in started.seats:
                if member := seat.player.external_id:
                    link = f"{url}/#table={started.table}&token={tokens[member]}"
                    print(f"{seat.player.name}: {link}")

        async for line in lobby.tournaments.standings(night):
            print(f"{line.rank:3}. {line.player.name:32} {line.percent:5.1f}%")
        print(f"Anyone can check it: blackbeard verify {url}/v1/tournaments/{night}")


if __name__ == "__main__":
    if len(sys.argv) < 3 or "LOBBY_KEY" not in os.environ:
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1].rstrip("/"), sys.argv[2:]))
