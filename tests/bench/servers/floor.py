"""python floor.py PORT: sends each frame to the four sockets that came to the same path."""

import sys
from collections import defaultdict
from contextlib import suppress

import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

tables = defaultdict(list)


async def relay(socket):
    table = tables[socket.request.path]
    table.append(socket)
    if len(table) == 4:
        broadcast(table, "full")
    with suppress(ConnectionClosed):
        while True:
            broadcast(table, await socket.recv(decode=False), text=True)


async def main(port):
    async with serve(relay, "127.0.0.1", port, compression=None, backlog=4096) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
