"""A node in a thread of its own, so that its CPU can be told from its client's."""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread

import httpx
import psutil
import uvloop

from blackbeard_server.support import work
from tests.harness.redis import RedisServer
from tests.harness.server import node_in_process
from tests.harness.wire import Wire

_BYTES = """
local bytes = 0
for _, key in ipairs(redis.call('KEYS', '*')) do
  bytes = bytes + (redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) or 0)
end
return bytes
"""


class Stage:
    def __init__(self, node, redis, loop, http, stack):
        self.node, self.redis, self.parts = node, redis, node.parts
        self.meters = []
        self._loop, self.http, self._stack = loop, http, stack
        self._addresses = (str(IPv4Address("198.18.0.1") + n) for n in itertools.count())

    async def on_node(self, coroutine):
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(coroutine, self._loop))

    async def connect(self):
        headers = {"X-Forwarded-For": next(self._addresses)}
        wire = await Wire.open(self.node.url, additional_headers=headers, max_size=None)
        self._stack.callback(wire.socket.transport.abort)
        return wire

    async def guest(self, **hello):
        return await (await self.connect()).hello(name="海" * 32, **hello)

    async def ask(self, method, path, who=None, headers=None, **options):
        headers = {"X-Forwarded-For": next(self._addresses)} | (headers or {})
        if who:
            headers["Authorization"] = f"Bearer {who.token}"
        response = await self.http.request(method, path, headers=headers, **options)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response

    def cpu_clock(self):
        """Gives milliseconds so far, of the node's threads, its search processes and Redis."""
        children = [child.pid for child in psutil.Process().children(recursive=True)]

        def read():
            total = time.process_time() - time.thread_time()
            for pid in children:
                with suppress(OSError):
                    total += time.clock_gettime(~pid << 3 | 2)  # As Linux's clock_getcpuclockid.
            return total * 1000

        return read

    def bytes_kept(self):
        return self.redis.call("EVAL", _BYTES, 0)


@asynccontextmanager
async def open_stage(folder: Path, **settings):
    loop = uvloop.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()

    def on_node(coroutine):
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(coroutine, loop))

    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder))
        running = node_in_process(
            redis.url, trusted_proxies="127.0.0.1", drain_seconds=1, **settings
        )
        node = await on_node(running.__aenter__())
        stack.push_async_callback(lambda: on_node(running.__aexit__(None, None, None)))
        http = httpx.AsyncClient(base_url=node.http, trust_env=False, timeout=60)
        stage = Stage(node, redis, loop, await stack.enter_async_context(http), stack)
        meter = work.Meter
        work.Meter = lambda: stage.meters.append(made := meter()) or made
        stack.callback(setattr, work, "Meter", meter)
        yield stage
