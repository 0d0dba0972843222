"""Follows the guide for app authors, on a real server."""

import json

from tests.contract import test_guide as manual
from tests.players.app import App
from tests.players.test_inbox import subscribed

CODE = "7GQ2-XK9M-4TBW-RD0F-H3NC-85VA"
CONNECTIONS = {"(the first connection)": 0, "(the second connection)": 1}


async def test_the_server_answers_as_the_guide_shows(server, redis, connect, monkeypatch):
    monkeypatch.setattr(manual, "STAND_INS", (*manual.STAND_INS, CODE))
    lines = "".join(manual.blocks((manual.DOCS / "players.md").read_text(), "text")).splitlines()
    wires, app, real = [wire := await connect(server, hello=False)], App(server, None), {}
    await subscribed(redis, 1)

    for line in lines:
        sign, _, text = line.partition(" ")
        if sign == ">":
            for stand_in, value in real.items():
                text = text.replace(stand_in, value)
        if line == "(a new connection)":
            wires.append(wire := await connect(server, hello=False))
        elif line in CONNECTIONS:
            wire = wires[CONNECTIONS[line]]
        elif line == "(closed with 1008)":
            assert await wire.close_code() == 1008
        elif line.startswith("> {"):
            await wire.socket.send(text)
        elif line.startswith("< {"):
            frame = await next_frame(wire, json.loads(text), real)
            app.token = frame.get("token", app.token)
        elif sign == ">":
            method, path, *body = text.split(" ", 2)
            # A table's routes take a lobby's key, or nothing.
            caller, path = (server, path) if "/v1/tables" in path else (app, path[len("/v1") :])
            response = await caller.request(method, path, content="".join(body))
        else:
            status, _, shown = text.partition(" ")
            answer = response.json() if response.content else {}
            assert response.status_code == int(status), line
            assert manual.shows(json.loads(shown or "{}"), answer, real), (line, answer)
            app.token = answer.get("token", app.token)

    assert len(real) == len(manual.STAND_INS)


async def next_frame(wire, shown, real):
    while True:
        await wire.until(lambda: wire.frames)
        if manual.shows(shown, frame := wire.frames.pop(0), real):
            return frame
        assert frame["type"] != "error", frame
