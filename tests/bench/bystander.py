"""Plays cards at the node whose URL it is given, until a line comes on stdin.

It prints a line once it is playing, and at the end its slowest card in ms. It has a process of its
own, so that it waits for the node and not for a benchmark's other clients.
"""

import asyncio
import sys
from time import perf_counter

from tests.harness.wire import Wire, play_cards, seat_people


async def main(url):
    wires = [await (await Wire.open(url)).hello(deltas=True) for _ in range(3)]
    table, slowest = await seat_people(wires, rounds=12), 0
    stop = asyncio.ensure_future(asyncio.to_thread(sys.stdin.readline))
    print("playing", flush=True)
    while not stop.done():
        if wires[0].view(table)["result"]:
            table = await seat_people(wires, rounds=12)
        sent = perf_counter()
        await play_cards(wires, table, 1)
        slowest = max(slowest, perf_counter() - sent)
        await asyncio.wait([stop], timeout=0.02)
    print(slowest * 1000)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
