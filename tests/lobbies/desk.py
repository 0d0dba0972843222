"""A lobby that speaks raw HTTP, and a webhook for it."""

import asyncio
import json
from contextlib import suppress

import httpx

from blackbeard_server.lobbies.registry import Registry
from tests.harness.server import eventually
from tests.harness.wire import FAST

BOT = {"bot": "easy"}


def user(name):
    return {"player": {"id": f"user-{name.lower()}", "name": name}}


SOLO = [user("Anne"), BOT, BOT]
PAIR = [user("Anne"), user("Mary"), BOT]


class Desk:
    def __init__(self, node, key, secret=None):
        self.node, self.key, self.secret = node, key, secret

    @classmethod
    async def add(cls, node, name="tavern", webhook=None):
        lobby, key = await Registry(node.parts.context.database).add(name, webhook)
        return cls(node, key, lobby.webhook_secret)

    def at(self, node):
        return Desk(node, self.key, self.secret)

    async def request(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
        async with httpx.AsyncClient(base_url=self.node.http, verify=False, timeout=30) as http:
            return await http.request(method, path, headers=headers, **options)

    async def ok(self, method, path, **options):
        response = await self.request(method, path, **options)
        assert response.status_code == 200, response.text
        return response.json()

    async def token(self, name, **fields):
        return await self.ok("POST", "/v1/tokens", json=user(name) | fields)

    async def ask_for_table(self, seats=SOLO, key=None, **fields):
        headers = {} if key is None else {"Idempotency-Key": key}
        body = {"seats": seats, "options": FAST} | fields
        return await self.request("POST", "/v1/tables", json=body, headers=headers)

    async def open(self, seats=SOLO, key=None, **fields):
        response = await self.ask_for_table(seats, key, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    async def cancel(self, table):
        return await self.ok("DELETE", f"/v1/tables/{table}")

    async def cancelled_table(self, **fields):
        """Gives the table's id, once its one notice is in the feed."""
        table = (await self.open(**fields))["table"]
        await self.cancel(table)
        await self.notices_to_the_end(table)
        return table

    async def feed(self, **query):
        return await self.ok("GET", "/v1/feed", params=query)

    async def notices(self, table):
        return [n for n in (await self.feed(limit=1000))["items"] if n["table"] == table]

    async def notices_to_the_end(self, table):
        """All of a table's notices, once it has ended and has none left to hand over."""

        async def settled():
            stored = await self.node.parts.live.tables.read(table)
            return stored.status == "ended" and not stored.notices

        await eventually(settled)
        return await self.notices(table)


async def sit(connect, node, reservation, seat):
    wire = await connect(node, token=reservation["seats"][seat]["token"])
    await wire.ok("join_table", table=reservation["table"])
    return wire


def refusal(response):
    """The status, code and field of an error, whose shape it checks."""
    body = response.json()
    assert set(body) == {"code", "message", "field", "retry_after_ms", "reason", "until"}
    assert body["message"]
    return response.status_code, body["code"], body["field"]


class Receiver:
    """A webhook on loopback. `answer` gives each notice's status, or None to hang."""

    def __init__(self):
        self.answer = lambda notice: 204
        self.location = "/elsewhere"
        self.retry_after = None
        self.attempts = []
        """Each one's `(headers, body)`."""
        self.taken = []
        self.waiting = 0
        """How many attempts are hanging now."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/hook"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _serve(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            _, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {k.lower(): v for k, _, v in (line.partition(": ") for line in lines)}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            self.attempts.append((headers, body))
            status = self.answer(notice := json.loads(body))
            if status is None:
                self.waiting += 1
                await reader.read()
                self.waiting -= 1
            else:
                if status < 300:
                    self.taken.append(notice)
                head = f"HTTP/1.1 {status} X\r\nLocation: {self.location}\r\nConnection: close"
                if self.retry_after is not None:
                    head += f"\r\nRetry-After: {self.retry_after}"
                writer.write(f"{head}\r\n\r\n".encode())
        writer.close()
