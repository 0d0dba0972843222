"""Play a whole game against three bots: python play_bots.py URL"""

import asyncio
import sys

from blackbeard_client import Card, Client, View, You
from blackbeard_protocol.cards import RANK


def lowest_card(view: View, you: You) -> Card:
    return min(you.legal, key=lambda card: RANK[card])


async def main(url: str) -> None:
    async with Client(url, name="Lowball") as client:
        table = await client.create_table(seats=4, bots=["easy", "easy", "normal"], bot_delay_ms=0)
        result = await table.play_with(lowest_card)
        print("Points by seat:", table.view.totals)
        print("Your place:", result.final_places[0])


asyncio.run(main(sys.argv[1]))
