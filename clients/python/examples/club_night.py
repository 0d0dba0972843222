"""A club night: everyone plays the same deals, in three games of two rounds.

    LOBBY_KEY=... python club_night.py SERVER_URL Anne Mary Jack Grace ...

It prints each player's link. Hand those out, and press Enter when everyone is there.
"""

import asyncio
import os
import sys
from urllib.parse import urlencode

from blackbeard_client.lobby import LobbyClient, TableEnded, TournamentEnded, User


async def follow(lobby: LobbyClient, night: str) -> None:
    """Reports each table as it ends, until the night is over."""
    after = None
    while True:
        page = await lobby.feed(after)
        for notice in page.items:
            if isinstance(notice, TableEnded) and notice.tournament == night:
                names = [seat.player.name for seat in notice.seats]
                print("A table has ended:", dict(zip(names, notice.totals, strict=True)))
            if isinstance(notice, TournamentEnded) and notice.tournament == night:
                return
        after = page.next
        await asyncio.sleep(0 if page.items else 1)


async def main(url: str, names: list[str]) -> None:
    members = [User(id=name.casefold(), name=name) for name in names]
    async with LobbyClient(url, os.environ["LOBBY_KEY"]) as lobby:
        made = await lobby.tournaments.create(
            "live", name="Club night", players=members, games=3, rounds=2
        )
        night = made.tournament
        for member in members:
            token = (await lobby.create_token(member)).token
            print(f"{member.name}: {url}/#{urlencode({'tournament': night, 'token': token})}")
        await asyncio.to_thread(input, "Press Enter to start.\n")

        await lobby.tournaments.start(night)
        await follow(lobby, night)
        async for line in lobby.tournaments.standings(night):
            print(f"{line.rank:3}. {line.player.name:32} {line.percent:5.1f}%")
        print(f"Anyone can check it: blackbeard verify {url}/v1/tournaments/{night}")


if __name__ == "__main__":
    if len(sys.argv) < 3 or "LOBBY_KEY" not in os.environ:
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1].rstrip("/"), sys.argv[2:]))
