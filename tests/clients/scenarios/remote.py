"""One way to work all three libraries. Each has a small app in drivers/ that obeys orders.

An order is `{id, command, arguments}` or `{cancel: id}`, and its answer `{id, value}` or
`{id, code, field, reason, until}`. Orders begin in the order given, and run side by side.
"""

import asyncio
import itertools
import json
import os
from contextlib import asynccontextmanager, contextmanager
from subprocess import PIPE, Popen

import pytest

from tests.clients.scenarios.drivers.driver import Driver
from tests.harness.server import eventually

AGAINST_BOTS = {"seats": 6, "bots": ["easy"] * 5}
QUICK = {"rounds": 1, "bot_delay_ms": 0, "turn_seconds": 0}
ORDER_SECONDS = 60
"""The apps wait ten minutes for a reply, so a stall would otherwise not name its order."""


class Failed(Exception):
    def __init__(self, code, field=None, reason=None, until=None, **_):
        super().__init__(code)
        self.code, self.field, self.reason, self.until = code, field, reason, until


@contextmanager
def fails(code, field=None, **details):
    with pytest.raises(Failed) as raised:
        yield
    assert raised.value.code == code
    assert field in (None, raised.value.field)
    assert {name: getattr(raised.value, name) for name in details} == details


class Remote:
    """`app.play(table=..., card=...)` gives an order at once, and a future for its value."""

    _ids = itertools.count(1)

    def __init__(self, url):
        self.url = url
        self.take = None
        self._answers = {}

    def __getattr__(self, command):
        return lambda **arguments: self._order(command, arguments)

    def open(self, **options):
        """Launches the app, or launches it again on the same device. It gives the player."""
        return self._order("open", {"url": self.url, "timeout": 600} | options)

    def call(self, path, /, *ordered, **named):
        """Any method by its name in snake case: `me.friends`, `season`, or `TABLE_ID.invite`."""
        return self._call(path, ordered, named, every=False)

    def every(self, path, /, *ordered, **named):
        """All the items of a paged list."""
        return self._call(path, ordered, named, every=True)

    def _call(self, path, ordered, named, every):
        owner, _, method = path.rpartition(".")
        call = {"owner": owner, "method": method, "ordered": ordered, "named": named}
        return self._order("call", call | {"every": every})

    def cancel(self, answer):
        self.take({"cancel": next(id for id, known in self._answers.items() if known is answer)})

    def answer(self, reply):
        future = self._answers.get(reply["id"])
        if future is None or future.done():
            return
        if "code" in reply:
            future.set_exception(Failed(**reply))
        else:
            future.set_result(reply.get("value"))

    def crash(self):
        for id in self._answers:
            self.answer({"id": id, "code": "the app has ended", "field": None})

    async def until(self, condition, table=None):
        """Waits for the client's state, or a table's, to meet the condition, and gives it."""

        async def met():
            state = await (self.table(table=table) if table else self.state())
            return condition(state) and state

        return await eventually(met)

    async def my_turn(self, **options):
        """Opens a game of ten tricks against bots, and gives its id and a legal card."""
        table = await self.create_table(**AGAINST_BOTS, options=QUICK | options)
        return table, (await self.until(lambda t: t["you"]["legal"], table))["you"]["legal"][0]

    async def play_out(self, table):
        while True:
            state = await self.until(lambda t: t["you"]["legal"] or t["view"]["result"], table)
            if state["view"]["result"]:
                return state
            await self.play(table=table, card=state["you"]["legal"][0])

    async def stored_token(self):
        (token,) = (await self.until(lambda state: state["stored"]))["stored"].values()
        return token

    def _order(self, command, arguments):
        number = next(self._ids)
        loop = asyncio.get_running_loop()
        self._answers[number] = loop.create_future()
        stalled = {"id": number, "code": f"no answer to {command} {arguments}"}
        loop.call_later(ORDER_SECONDS, self.answer, stalled)
        self.take({"id": number, "command": command, "arguments": arguments})
        return self._answers[number]


@asynccontextmanager
async def in_this_process(url):
    remote = Remote(url)
    driver = Driver(remote.answer)
    remote.take = driver.take
    yield remote
    await driver.stop()


class Program:
    """A driver in another language. Scenarios take turns with it, since it is slow to start."""

    def __init__(self, *command):
        self._command = command
        self._process = None

    @asynccontextmanager
    async def remote(self, url):
        if self._process is None or self._process.poll() is not None:
            self._process = Popen(self._command, stdin=PIPE, stdout=PIPE, bufsize=0)
        remote, answers = Remote(url), asyncio.StreamReader(limit=2**22)
        remote.take = lambda order: self._process.stdin.write(json.dumps(order).encode() + b"\n")
        pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(answers),
            os.fdopen(os.dup(self._process.stdout.fileno())),
        )

        async def listen():
            async for line in answers:
                remote.answer(json.loads(line))
            remote.crash()

        listening = asyncio.create_task(listen())
        try:
            yield remote
            await remote.wipe()  # This fails if an uncaught error has ended the app.
        finally:
            listening.cancel()
            pipe.close()

    def stop(self):
        """With every client closed, no timer or socket of theirs may keep the app alive."""
        if self._process is not None:
            try:
                self._process.stdin.close()
                assert self._process.wait(30) == 0
            finally:
                self._process.kill()
