"""A small lobby: it pairs its users, takes the webhook and shows a leaderboard and a season.

    LOBBY_KEY=... WEBHOOK_SECRET=... python lobby.py SERVER_URL PORT

It needs fastapi, uvicorn and standardwebhooks, which come with the server. Before you put it
online, take the user from your own sign-in, and keep `wins` and `cursor` in your database.
"""

import asyncio
import os
import sys
from collections import Counter
from dataclasses import dataclass, field

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from standardwebhooks import Webhook, WebhookVerificationError

from blackbeard_client import BlackbeardError
from blackbeard_client.lobby import LobbyClient, TableEnded, TableVoided, User

WAIT_SECONDS = 120
NOTICE_BYTES = 1024 * 1024

blackbeard = LobbyClient(sys.argv[1], os.environ["LOBBY_KEY"])
webhook = Webhook(os.environ["WEBHOOK_SECRET"])
app = FastAPI()


@dataclass
class Tab:
    """A user's open page, and the answer that it waits for."""

    user: User
    answer: asyncio.Queue[Response] = field(default_factory=asyncio.Queue)


waiting: list[Tab] = []
"""The tab that has no opponent yet, if there is one."""
wins: dict[str, Counter[str]] = {}
"""By table, so that a void can take a game back."""
cursor: str | None = None
reading = asyncio.Lock()


@app.get("/play")
async def play(name: str, request: Request) -> Response:
    """Waits for an opponent, then sends the browser to its seat."""
    try:
        tab = Tab(User(id=name.strip(), name=name))
    except ValueError:
        raise HTTPException(400, "A name has 1 to 32 visible characters.") from None
    other = waiting.pop() if waiting else None
    if other and other.user.id != tab.user.id:
        await seat([other, tab], return_url=str(request.url_for("leaderboard")))
        return await tab.answer.get()
    if other:
        other.answer.put_nowait(PlainTextResponse("You are waiting in a newer tab.", 409))
    waiting.append(tab)
    leaving = asyncio.create_task(give_up(tab, request))
    try:
        return await tab.answer.get()
    finally:
        leaving.cancel()


async def give_up(tab: Tab, request: Request) -> None:
    """Takes a tab out of the queue when it is closed, or has waited too long."""
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            while (await request.receive())["type"] != "http.disconnect":
                pass
    except TimeoutError:
        pass
    if tab in waiting:
        waiting.remove(tab)
        tab.answer.put_nowait(PlainTextResponse("Nobody came. Reload to wait again."))


async def seat(tabs: list[Tab], return_url: str) -> None:
    try:
        table = await blackbeard.create_table(
            [*(tab.user for tab in tabs), "normal"],
            no_show="cancel",  # No result against someone who never came,
            when_deserted="play_on",  # and no escape from one by walking away.
            rated=True,  # So that it counts for the season.
            return_url=return_url,
            rounds=1,
            bot_delay_ms=100,
        )
    except BlackbeardError as error:
        print(f"No table was opened: {error}", file=sys.stderr)
        for tab in tabs:
            tab.answer.put_nowait(PlainTextResponse("No table is free. Reload to try again.", 503))
    else:
        for tab, reserved in zip(tabs, table.reserved, strict=True):
            tab.answer.put_nowait(RedirectResponse(reserved.url))


@app.post("/webhook")
async def take_notice(request: Request) -> None:
    if int(request.headers.get("content-length", NOTICE_BYTES)) >= NOTICE_BYTES:
        raise HTTPException(413, "That is no notice.")
    try:
        webhook.verify(await request.body(), dict(request.headers))
    except (WebhookVerificationError, ValueError):
        raise HTTPException(401, "Blackbeard did not sign this.") from None
    await read_feed()


async def read_feed() -> None:
    """A webhook may come twice or out of order. The feed has each notice once, so count those."""
    global cursor
    async with reading:
        while (page := await blackbeard.feed(after=cursor)).items:
            for notice in page.items:
                if isinstance(notice, TableEnded) and notice.result.reason == "finished":
                    count(notice)
                elif isinstance(notice, TableVoided):
                    wins.pop(notice.table, None)
            cursor = page.next


def count(ended: TableEnded) -> None:
    """`winners` may hold someone who walked away, and whose bot then took the fewest points."""
    result, wins[ended.table] = ended.result, Counter()
    places = result.final_places or result.places  # A notice from release 1.1 has only `places`.
    for number, sitter in enumerate(ended.seats):
        if sitter.player.external_id is not None:
            won = places[number] == 1 and number not in result.forfeits
            wins[ended.table][sitter.player.external_id] += won


@app.get("/leaderboard")
async def leaderboard() -> dict[str, int]:
    total: Counter[str] = Counter()
    for game in wins.values():
        total.update(game)
    return dict(total.most_common())


@app.get("/season")
async def season() -> dict[str, int]:
    """Blackbeard keeps this month's scores, so the lobby need store nothing."""
    return {line.player.name: line.score async for line in blackbeard.season()}


@app.get("/games")
async def games(name: str, after: str | None = None) -> dict[str, object]:
    """A user's past games, from the archive."""
    page = await blackbeard.games(after, user=name.strip())
    replays = [f"{sys.argv[1]}/#replay={game.table}" for game in page.games if not game.voided]
    return {"replays": replays, "next": page.next}


@app.exception_handler(BlackbeardError)
async def explain(_: Request, error: BlackbeardError) -> Response:
    return PlainTextResponse(f"Blackbeard said: {error}", 502)


async def main(port: int) -> None:
    async with blackbeard:
        await read_feed()  # The games that ended while this lobby was down.
        await uvicorn.Server(uvicorn.Config(app, port=port, timeout_graceful_shutdown=1)).serve()


asyncio.run(main(int(sys.argv[2])))
