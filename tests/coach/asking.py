"""Asks a node for reviews."""

import asyncio

from blackbeard_protocol.record import Record
from blackbeard_server.coach.choices import choices_in
from blackbeard_server.coach.rounds import rounds_in
from blackbeard_server.coach.verdicts import judge


async def ask(app, table, number=1, address=None):
    headers = {"Authorization": f"Bearer {app.token}"}
    headers |= {"X-Forwarded-For": address} if address else {}
    return await app.node.get(f"/v1/me/tables/{table}/review?round={number}", headers=headers)


async def answer(app, table, number=1):
    """The first response that is not 202."""
    async with asyncio.timeout(170):
        while (response := await ask(app, table, number)).status_code == 202:
            await asyncio.sleep(0.1)
    return response


async def expected(app, table, number=1):
    """The review of seat 0, as worked out in this process from the record."""
    record = Record(**await app.get(f"/me/tables/{table}/record"))
    choices = choices_in(rounds_in(record, 0)[number - 1])
    cards = await asyncio.to_thread(lambda: [judge(choice).model_dump() for choice in choices])
    return {"round": number, "cards": cards}
