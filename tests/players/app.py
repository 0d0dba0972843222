"""A player's app, as raw HTTP beside a `Wire`."""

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

    async def refused(self, method, path, **options):
        """Gives the status and the code."""
        response = await self.request(method, path, **options)
        return response.status_code, response.json()["code"]


async def open_solo(wire):
    return await wire.ok("create_table", seats=3, bots=["easy", "easy"], options=FAST)


async def play_solo(wire):
    await wire.play_out(table := await open_solo(wire))
    return table
