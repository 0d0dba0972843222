"""Whatever is sent, the reply is a coded one, and nothing changes that was not asked for."""

import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from structlog.testing import capture_logs

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.requests import REQUESTS, OptionsRequest, Preset
from blackbeard_server.players.tokens import new_guest
from blackbeard_server.support.clock import Clock
from tests.faults.moves import key_of
from tests.harness.server import node_in_process
from tests.harness.wire import FAST, Wire, seat_people

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 15))
"""Each is a conversation of 25 to 40 frames."""

UNCLOCKED = {"rounds": 1, "turn_seconds": 0, "bot_delay_ms": 5000}
STATUSES = ("waiting", "playing", "ended")

# A text that begins with @ stands for something that is known only once the tables exist.
PLAUSIBLE = {
    "id": st.integers(0, 99) | st.text(max_size=5),
    "protocol": st.sampled_from([1, 1.0, "1"]),
    "name": st.text(min_size=1, max_size=32),
    "avatar": st.integers(0, 255),
    "client": st.sampled_from(["ios/1.4.0", "android/2", "web"]),
    "token": st.sampled_from(["@token", "@another token", "a.b.c"]),
    "table": st.sampled_from([f"@{status}" for status in (*STATUSES, "playing", "newest")]),
    "player": st.sampled_from(["@host", "@guest", "bot_2"]),
    "turn": st.just("@turn") | st.integers(0, 3),
    "card": st.just("@legal") | st.sampled_from(DECK),
    "seats": st.integers(3, 6),
    "seat": st.integers(0, 5),
    "leader": st.integers(0, 5),
    "bots": st.lists(st.sampled_from(["easy", "normal"]), max_size=3),
    "level": st.sampled_from(["easy", "normal"]),
    "emote": st.sampled_from(["arr", "wow"]),
    "on": st.booleans(),
    "deltas": st.booleans(),
    "inbox": st.booleans(),
    "key": st.sampled_from(["a", "b"]) | st.text(min_size=1),
    "entropy": st.text(),
    "seed": st.text(min_size=1),
    "preset": st.sampled_from(Preset.__args__),
    "deals": st.builds(
        lambda deck, seats: [[deck[seat::seats] for seat in range(seats)]],
        st.sampled_from([list(DECK), list(DECK[::-1]), list(DECK[1:]), [*DECK[1:], "J1"]]),
        st.integers(3, 6),
    ),
    "options": st.fixed_dictionaries(
        {}, optional={"rounds": st.integers(1, 12), "public": st.booleans()}
    ),
}

AWKWARD = st.sampled_from(
    [
        *(-1, 2**31, 2**63, 2**64, 10**400, 1e308, 0.5, -0.0, float("nan"), float("inf")),
        *("", " ", "\0", "\ud800", "\r\n", "%s{0}", "{1}:*", "ß" * 9, "٣", "9" * 5000, "x" * 300),
    ]
)
ANYTHING = AWKWARD | st.recursive(
    AWKWARD | st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*OptionsRequest.model_fields, "", "\ud800"]), inner)
    ),
    max_leaves=4,
)


def well_formed(type):
    fields = REQUESTS[type].model_fields
    required = {name: PLAUSIBLE[name] for name, field in fields.items() if field.is_required()}
    optional = {name: PLAUSIBLE[name] for name in fields if name not in (*required, "type")}
    return st.fixed_dictionaries({"type": st.just(type), **required}, optional=optional)


WELL_FORMED = st.one_of(*map(well_formed, [*REQUESTS, "play", "play"]))


@st.composite
def one_field_wrong(draw):
    request = draw(WELL_FORMED)
    name = draw(st.sampled_from([*REQUESTS[request["type"]].model_fields, "extra"]))
    if draw(st.integers(0, 5)) == 5:
        return {other: value for other, value in request.items() if other != name}
    return request | {name: draw(ANYTHING)}


@st.composite
def damaged_bytes(draw):
    frame = json.dumps(draw(WELL_FORMED)).encode()
    start = draw(st.integers(0, len(frame)))
    patch = draw(st.binary(max_size=4) | st.sampled_from([b"[" * 5000, b'{"a":' * 300, b"\\u"]))
    return frame[:start] + patch + frame[start + draw(st.integers(0, 9)) :]


MALFORMED = one_field_wrong() | one_field_wrong() | damaged_bytes() | ANYTHING | st.binary()
SENDERS = st.sampled_from(["host", "guest", "third", "stranger", "nameless"])


class Room:
    """A table in each status, and who may send to them: its people, a stranger and no one yet."""

    def __init__(self, node, redis):
        self._node = node
        self._redis = redis
        self._wires = {}

    async def __aenter__(self):
        for name in ("host", "guest", "third", "stranger"):
            self._wires[name] = await (await Wire.open(self._node.url)).hello()
        self._wires["nameless"] = await Wire.open(self._node.url)
        host, guest, third = list(self._wires.values())[:3]
        self._tables = {"playing": await seat_people([host, guest, third], **UNCLOCKED)}
        for request in "watch", "unwatch":  # A table notes its first spectator.
            await self._wires["stranger"].ok(request, table=self._tables["playing"])
        self._tables["waiting"] = await host.ok("create_table", seats=4, options=UNCLOCKED)
        await guest.ok("join_table", table=self._tables["waiting"])
        bots = {"seats": 6, "bots": ["easy"] * 5, "options": FAST}
        self._tables["ended"] = await host.ok("create_table", **bots)
        await host.play_out(self._tables["ended"])
        self._newest = "NOSUCHCODE"
        return self

    async def __aexit__(self, *_):
        for wire in self._wires.values():
            await wire.close()

    async def send(self, sender, frame, as_text):
        wire = self._wires[sender]
        if isinstance(frame, dict):
            known = self._known(wire)
            frame = {n: known.get(v, v) if isinstance(v, str) else v for n, v in frame.items()}
        sent = frame if isinstance(frame, bytes) else json.dumps(frame).encode()
        before = self._stored()

        sent = sent[: 16 * 1024]
        is_utf8 = sent.decode(errors="ignore").encode() == sent  # Other text closes the socket.
        reply = await wire.send_raw(sent, text=as_text and is_utf8)

        assert reply.get("code") != "internal", sent
        assert reply["type"] != "error" or reply["message"], sent
        asked_for = set()
        if reply["type"] == "ok":
            self._newest = reply["table"]
            asked_for = {reply["table"], json.loads(sent).get("table")}
        changed = {table for table, state in self._stored().items() if state != before[table]}
        assert changed <= asked_for, sent
        if sender in ("stranger", "nameless"):
            assert self._tables["playing"] not in changed, sent

    def _known(self, wire):
        playing = self._tables["playing"]
        seen = wire.latest.get(playing) or self._wires["host"].latest[playing]
        return {f"@{status}": table for status, table in self._tables.items()} | {
            "@newest": self._newest,
            "@token": wire.welcome and wire.token,
            "@another token": self._node.parts.players.tokens.issue(new_guest(None)),
            "@host": self._wires["host"].id,
            "@guest": self._wires["guest"].id,
            "@turn": seen["view"]["turn"]["number"],
            "@legal": ((seen["you"] or {}).get("legal") or ["J1"])[0],
        }

    def _stored(self):
        """Less what the outbox crosses off, which a node does in its own time."""
        states = {}
        for table in self._tables.values():
            states[table] = json.loads(self._redis.hget(key_of(table), "state"))[1]
            states[table] |= {"listed_for": None, "came": None, "counted": None}
        return states


class StoppedClock(Clock):
    """No deadline or bot's delay runs out, so only a request can change a table."""

    def now(self):
        return 1_800_000_000_000


def conversations(frames):
    """All are drawn before a node starts, since drawing would hold up its loop."""
    drawn = []

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(st.tuples(SENDERS, frames, st.booleans()), min_size=25, max_size=40))
    def draw(conversation):
        drawn.append(conversation)

    draw()
    assert len(drawn) >= EXAMPLES
    return drawn


@pytest.mark.parametrize("frames", [WELL_FORMED, MALFORMED], ids=["well-formed", "malformed"])
async def test_no_frame_fails_the_server_or_changes_a_table_unasked(redis, frames):
    drawn = conversations(frames)
    roomy = {"sandbox": True, "request_burst": 1000, "hello_seconds": 600}

    with capture_logs() as lines, redis.client() as client:
        async with node_in_process(redis.url, StoppedClock(), **roomy) as node:
            for conversation in drawn:
                async with Room(node, client) as room:
                    for step in conversation:
                        await room.send(*step)

    assert [line for line in lines if line["log_level"] == "error"] == []
