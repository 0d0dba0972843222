"""The Python library, as `blackbeard certify` runs a client."""

import asyncio
import os

from blackbeard_client import Client


async def main():
    async with Client(os.environ["BLACKBEARD_URL"]) as client:
        table = await client.join_table(os.environ["BLACKBEARD_TABLE"])
        await table.play_with(lambda view, you: you.legal[0])
        print(table.view.model_dump_json())


asyncio.run(main())
