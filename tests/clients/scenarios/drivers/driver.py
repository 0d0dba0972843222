"""The Python library, as an app that remote.py controls. It runs in the test's own process."""

import asyncio
from contextlib import AsyncExitStack, suppress
from inspect import isawaitable

from pydantic_core import to_jsonable_python

from blackbeard_client import Client, Refused, Table, errors

_OWN_CODES = {errors.Closed: "closed", errors.ConnectionFailed: "unreachable"}


class Driver:
    def __init__(self, answer):
        self._answer = answer
        self._tasks = {}
        self._opened = AsyncExitStack()
        self._tables = {}
        self._stored = {}
        self._news = []
        self._releases = []
        self._seats_lost = []

    def take(self, order):
        if "cancel" in order:
            self._tasks[order["cancel"]].cancel()
        else:
            task = self._tasks[order["id"]] = asyncio.create_task(self._obey(order))
            task.add_done_callback(lambda _: self._answer({"id": order["id"]} | _outcome(task)))

    async def stop(self):
        await self._opened.aclose()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _obey(self, order):
        value = self._start(order["command"], **order["arguments"])
        if hasattr(value, "__aiter__") and order["arguments"].get("every", True):
            value = [item async for item in value]
        elif isawaitable(value):
            value = await value
        return to_jsonable_python(self._follow(value) if isinstance(value, Table) else value)

    def _start(self, command, table=None, player=None, **given):
        match command:
            case "open":
                return self._open(table=table, **given)
            case "recover":
                return self._recover(**given)
            case "sign_in_anew":
                return self._sign_in(**given)
            case "call":
                return self._call(**given)
            case "retain":
                self._releases.append(self._tables[table][0].retain())
                return len(self._releases) - 1
            case "release":
                return self._releases[given["hold"]]()
            case "close":
                return self._opened.aclose()
            case "state":
                return self._state()
            case "table":
                return self._table(table)
            case "create_table":
                return self._client.create_table(**given.pop("options", {}), **given)
            case "resume" | "quick_match" | "public_tables" | "leaderboard":
                return getattr(self._client, command)(**given)
            case "join_table" | "watch" | "snapshot" | "record" | "profile":
                return getattr(self._client, command)(table or player, **given)
            case "me":
                return self._client.me.profile()
            case "my_tables":
                return self._client.me.tables(**given)
            case "recovery_code" | "sign_out" | "blocks" | "export" | "delete":
                return getattr(self._client.me, command)()
            case "block" | "unblock":
                return getattr(self._client.me, command)(player)
            case "report":
                return self._client.me.report(player, table, **given)
            case "remove_player":
                return self._tables[table][0].remove_player(player)
            case _:
                return getattr(self._tables[table][0], command.removesuffix("_table"))(**given)

    def _call(self, owner, method, ordered, named, every):
        target = {"": self._client, "me": self._client.me}.get(owner) or self._tables[owner][0]
        return getattr(target, method)(*ordered, **named)

    async def _open(self, url, token=None, inbox=False, fresh_tokens=None, **options):
        async def refresh():
            if (fresh := fresh_tokens.pop(0)) is None:
                raise OSError("The lobby is down.")
            return fresh

        await self._opened.aclose()
        self._client = Client(
            url,
            token=token or self._stored.get("token"),
            on_token=lambda newest: self._stored.update(token=newest),
            on_inbox=(lambda news: self._news.append([news.table, news.kind])) if inbox else None,
            on_seat_lost=self._seats_lost.append,
            refresh_token=refresh if fresh_tokens else None,
            **options,
        )
        await self._opened.enter_async_context(self._client)
        self._closing = asyncio.create_task(self._why_it_closed())
        return self._client.player

    async def _why_it_closed(self):
        try:
            await self._client.wait_closed()
        except Refused as refusal:
            return refusal.code
        return None

    async def _recover(self, url, code):
        recovered = await Client.recover(url, code)
        self._stored["token"] = recovered.token
        return recovered

    async def _sign_in(self, url, **proof):
        signed_in = await Client.sign_in(url, **proof)
        self._stored["token"] = signed_in.token
        return signed_in

    def _state(self):
        closed = self._closing.done()
        return {
            "online": self._client.connected,
            "closed": closed,
            "player": self._client.player,
            "stored": self._stored,
            "failure": self._closing.result() if closed else None,
            "news": self._news,
            "now": self._client.now(),
            "seats_lost": self._seats_lost,
        }

    def _follow(self, table):
        views, troubles = {}, []

        async def follow():
            with suppress(errors.TokenExpired, errors.InvalidToken, errors.Banned):
                try:
                    async for update in table.updates():
                        views[update.seq] = update.view
                except errors.TableNotFound as refusal:
                    troubles.append(refusal.code)

        self._tables[table.id] = table, views, troubles
        self._tasks[object()] = asyncio.create_task(follow())
        return table.id

    def _table(self, table_id):
        table, views, troubles = self._tables[table_id]
        return {
            "view": table.view,
            "you": table.you,
            "link": table.link,
            "views": views,
            "troubles": [table.trouble.code, *troubles] if table.trouble else troubles,
            "seconds_left": table.seconds_left,
        }


def _outcome(task):
    if task.cancelled():
        return {"code": "cancelled", "field": None}
    match task.exception():
        case None:
            return {"value": task.result()}
        case Refused() as refusal:
            return {name: getattr(refusal, name) for name in ("code", "field", "reason", "until")}
        case error:
            return {"code": _OWN_CODES.get(type(error), repr(error)), "field": None}
