"""A small lobby: it pairs its users, takes the webhook and keeps a leaderboard.

    LOBBY_KEY=... WEBHOOK_SECRET=... python lobby.py SERVER_URL PORT

It needs fastapi, uvicorn and standardwebhooks, which come with the server.
"""

import asyncio
import os
import sys
from collections import Counter

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import RedirectResponse
from standardwebhooks import Webhook, WebhookVerificationError

from blackbeard_client.lobby import AnyNotice, LobbyClient, TableEnded, User, read_notice

blackbeard = LobbyClient(sys.argv[1], os.environ["LOBBY_KEY"])
webhook = Webhook(os.environ["WEBHOOK_SECRET"])
app = FastAPI()

waiting: list[tuple[User, asyncio.Queue[str]]] = []
"""Each user who has no opponent yet, and where to put their link."""
wins: Counter[str] = Counter()
counted: set[str] = set()


@app.get("/play")
async def play(name: str) -> RedirectResponse:
    """Waits for an opponent, then sends the browser to its seat."""
    try:
        user = User(id=name, name=name)  # A real lobby takes these from its own sign-in.
    except ValueError:
        raise HTTPException(400, "A name has 1 to 32 visible characters.") from None
    if not waiting or waiting[0][0] == user:
        link: asyncio.Queue[str] = asyncio.Queue()
        waiting[:] = [(user, link)]
        return RedirectResponse(await link.get())
    opponent, link = waiting.pop()
    table = await blackbeard.create_table([opponent, user, "normal"], rounds=1, bot_delay_ms=100)
    first, second = table.reserved
    link.put_nowait(first.url)
    return RedirectResponse(second.url)


@app.post("/webhook")
async def take_notice(request: Request) -> None:
    try:
        payload = webhook.verify(await request.body(), dict(request.headers))
    except WebhookVerificationError:
        raise HTTPException(401, "Blackbeard did not sign this.") from None
    count(read_notice(payload))


@app.get("/leaderboard")
async def leaderboard() -> dict[str, int]:
    return dict(wins.most_common())


def count(notice: AnyNotice) -> None:
    # A notice can come more than once: by webhook, by a retry and from the feed.
    if isinstance(notice, TableEnded) and notice.id not in counted:
        counted.add(notice.id)
        for number, seat in enumerate(notice.seats):
            if seat.player.external_id is not None:
                wins[seat.player.external_id] += number in notice.result.winners


async def main(port: int) -> None:
    async with blackbeard:
        # Catch up on the games that ended while this lobby was down.
        page = await blackbeard.feed()
        while page.items:
            for notice in page.items:
                count(notice)
            page = await blackbeard.feed(after=page.next)
        await uvicorn.Server(uvicorn.Config(app, port=port, timeout_graceful_shutdown=1)).serve()


asyncio.run(main(int(sys.argv[2])))
