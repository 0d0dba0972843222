"""A player's app, as raw HTTP beside a `Wire`."""

from tests.harness.server import eventually
from tests.harness.wire import FAST


class App:
    def __init__(self, node, token):
        self.node, self.token = node, token

    async def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return await self.node.request(method, f"/v1{path}", headers=headers, **options)

    async def ok(self, method, path, **options):
        response = await self.request(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def get(self, path, **query):
        return await self.ok("GET", path, params=query)

    async def tables(self, **query):
        return (await self.get("/me/tables", **query))["tables"]

    async def refused(self, method, path, **options):
        """Gives the status and the code."""
        response = await self.request(method, path, **options)
        return response.status_code, response.json()["code"]


async def open_solo(wire):
    return await wire.ok("create_table", seats=3, bots=["easy", "easy"], options=FAST)


async def play_solo(wire):
    await wire.play_out(table := await open_solo(wire))
    return table


async def hello_refused(connect, node, token):
    return await (await connect(node, hello=False)).refused("hello", protocol=1, token=token)


def everything_in(redis):
    """Every key and value, whatever its type, as one text."""
    reads = {
        b"string": ("GET",),
        b"hash": ("HGETALL",),
        b"set": ("SMEMBERS",),
        b"list": ("LRANGE", 0, -1),
        b"zset": ("ZRANGE", 0, -1),
        b"stream": ("XRANGE", "-", "+"),
        b"none": ("EXISTS",),
    }
    with redis.client() as client:
        found = {}
        for key in client.execute_command("KEYS", "*"):
            command, *rest = reads[client.type(key)]
            found[key] = client.execute_command(command, key, *rest)
    return repr(found)


async def erasures_done(redis, clock):
    def none_left():
        clock.advance(seconds=1)
        return not redis.call("KEYS", "*:erasures")

    await eventually(none_left)
