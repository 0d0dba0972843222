"""A TCP relay on loopback whose connections can be cut, stalled and held at a chosen request."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tests.harness.server import Addresses


class Strand:
    """One connection. A stalled one loses nothing: its bytes, and its close, arrive late."""

    def __init__(self, *writers):
        self.outward, self.homeward = asyncio.Event(), asyncio.Event()
        self.subscribed = False
        """Whether it carries a Redis subscription."""
        self.deaf = False
        """If so, all that the server sends is thrown away."""
        self._writers = writers
        self.resume()

    def stall(self):
        self.outward.clear()
        self.homeward.clear()

    def resume(self):
        self.outward.set()
        self.homeward.set()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self.resume()


class Cable(Addresses):
    """New connections go to the port `target`."""

    def __init__(self, target):
        self.target = target
        self.strands = []
        self._trap = None
        self._relays = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)

    @property
    def subscriptions(self):
        return [strand for strand in self.strands if strand.subscribed]

    def cut(self):
        for strand in self.strands:
            strand.cut()

    def resume(self):
        for strand in self.strands:
            strand.resume()

    @asynccontextmanager
    async def holding(self, marker, reply=False):
        """Holds the first request that contains `marker`, or its reply, until the block ends.

        Gives a future that is done once it has been caught.
        """
        caught = asyncio.get_running_loop().create_future()
        self._trap = marker.encode(), reply, caught
        try:
            yield caught
        finally:
            self._trap = None
            self.resume()

    def _accept(self, reader, writer):
        relay = asyncio.create_task(self._relay(reader, writer))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)

    async def _relay(self, client, to_client):
        try:
            server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        except OSError:
            to_client.transport.abort()
            return
        self.strands.append(strand := Strand(to_client, to_server))
        try:
            await asyncio.gather(
                self._carry(strand, client, to_server, strand.outward),
                self._carry(strand, server, to_client, strand.homeward),
            )
        finally:
            strand.cut()
            self.strands.remove(strand)

    async def _carry(self, strand, source, sink, flowing):
        with suppress(OSError):
            while data := await source.read(1 << 16):
                if flowing is strand.outward:
                    self._inspect(strand, data)
                elif strand.deaf:
                    continue
                await flowing.wait()
                if sink.is_closing():
                    break
                sink.write(data)
                await sink.drain()
        await flowing.wait()
        sink.close()

    def _inspect(self, strand, data):
        strand.subscribed |= b"SSUBSCRIBE" in data
        if self._trap and self._trap[0] in data:
            _, reply, caught = self._trap
            (strand.homeward if reply else strand.outward).clear()
            self._trap = None
            caught.set_result(strand)
