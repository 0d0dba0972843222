"""Holds every frame that a node sends to the committed schema, more strictly than a client may.

As a script it stands in for `python -m`, so that a server in another process is checked too.
"""

import asyncio
import json
import os
import runpy
import sys
from functools import cache
from pathlib import Path

import jsonschema_rs

from blackbeard_server.websocket.connection import Connection
from blackbeard_server.websocket.socket import Socket

SCHEMA = json.loads((Path(__file__).parents[2] / "protocol/schema.json").read_text())
FAULTS_FILE = "FRAME_FAULTS_FILE"
"""The variable that names the file to which faults are appended."""


def _closed(schema):
    """A copy that allows no field, event or enum value that is not listed."""
    if isinstance(schema, list):
        return [_closed(item) for item in schema if "Unknown" not in _target(item)]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    if "properties" in closed:
        closed["additionalProperties"] = False
    if "x-known-values" in closed:
        closed["enum"] = closed["x-known-values"]
    return closed


def _target(schema):
    return schema.get("$ref", "") if isinstance(schema, dict) else ""


@cache
def validator(name, strict=True):
    definitions = _closed(SCHEMA["$defs"]) if strict else SCHEMA["$defs"]
    return jsonschema_rs.Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})


def fault_in(text, deltas=False):
    """What is wrong with a frame from the server, if anything."""
    try:
        frame = json.loads(text)
        name = frame["type"].title()
    except (ValueError, TypeError, KeyError, AttributeError):
        return f"not a message: {text[:300]!r}"
    if name == "Update" and deltas and frame.get("resync") is False:
        name = "DeltaUpdate"
    if {"$ref": f"#/$defs/{name}"} not in SCHEMA["$defs"]["ServerMessage"]["anyOf"]:
        return f"not a listed type: {text[:300]!r}"
    if validator(name).is_valid(frame):
        return None
    error = next(validator(name).iter_errors(frame))
    return f"{'.'.join(map(str, [name, *error.instance_path]))}: {error.message[:300]}"


def check_frames():
    """Wraps the one method by which frames leave a node."""
    send, receive, resume = Socket.send, Socket.receive, Connection.resume
    Socket.asked_for_deltas = False

    def noting_receive(socket):
        frame = receive(socket)
        socket.asked_for_deltas |= b'"deltas"' in (frame or b"")
        return frame

    def checked_send(socket, text):
        if (fault := fault_in(text, socket.asked_for_deltas)) and FAULTS_FILE in os.environ:
            with Path(os.environ[FAULTS_FILE]).open("a") as faults:
                print(fault, file=faults)
        send(socket, text)

    def noting_resume(connection, state):
        connection.socket.asked_for_deltas = state.deltas
        resume(connection, state)

    Socket.send, Socket.receive, Connection.resume = checked_send, noting_receive, noting_resume


def _check_workers_too():
    spawn = asyncio.create_subprocess_exec

    def checked_spawn(*command, **options):
        if command[-2:] == ("-m", "blackbeard_server.process.worker"):
            command = (*command[:-2], __file__, command[-1])
        return spawn(*command, **options)

    asyncio.create_subprocess_exec = checked_spawn


if __name__ == "__main__":
    # Outside pytest, as in a benchmark, the server runs untouched.
    if FAULTS_FILE in os.environ:
        check_frames()
        _check_workers_too()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
