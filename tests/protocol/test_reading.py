import json

import pytest
from pydantic import BaseModel, TypeAdapter

from blackbeard_protocol import events, record, replies, requests, view
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.reading import read_id, read_object, read_request
from blackbeard_protocol.requests import CreateTable, Play


def read(frame):
    return read_request(
        read_object(frame if isinstance(frame, bytes) else json.dumps(frame).encode())
    )


def refusal_of(frame):
    with pytest.raises(Refusal) as caught:
        read(frame)
    return caught.value


PLAY = {"type": "play", "table": "K7QF2M9X", "turn": 4, "card": "P9"}
CREATE = {"type": "create_table", "seats": 4}
HELLO = {"type": "hello", "protocol": 1}


@pytest.mark.parametrize(
    "frame",
    [
        b"\xef\xbb\xbf" + json.dumps(PLAY).encode(),
        json.dumps(PLAY, indent=2).encode() + b"\r\n",
        PLAY | {"id": None},
        PLAY | {"turn": 4.0},
        PLAY | {"turn": "4"},
        PLAY | {"card": " p9 "},
        PLAY | {"table": " k7qf2M9x\n"},
        PLAY | {"table": "K7QF-2M9X"},
        PLAY | {"table": "\u2068K7QF\u00a0\u2011\u00ad2M9X\u2069\ufeff"},
    ],
)
def test_a_request_is_read_as_real_clients_write_it(frame):
    assert read(frame) == Play(table="K7QF2M9X", turn=4, card="P9")


@pytest.mark.parametrize(
    "nulls",
    [
        {"options": None, "bots": None, "key": None},
        {"options": {"rounds": None, "public": None}},
        {"options": {"joker_then_pirate": ""}, "key": "", "seed": "", "preset": ""},
    ],
)
def test_null_or_an_empty_string_stands_for_an_optional_field_at_any_depth(nulls):
    assert read(CREATE | nulls).model_dump() == CreateTable(seats=4).model_dump()


@pytest.mark.parametrize(
    ("frame", "code", "field", "cause"),
    [
        (b"", "invalid_json", None, "EOF"),
        (b"{'type': 'ping'}", "invalid_json", None, "line 1 column 2"),
        (b'{"type": "ping"}{"type": "ping"}', "invalid_json", None, "trailing"),
        (b'{"type": "\xff"}', "invalid_json", None, "UTF-8"),
        (b'{"type": "ping", "id": NaN}', "invalid_json", None, "expected value"),
        (b'{"type": "hello", "name": "\\ud800"}', "invalid_json", None, "escape"),
        (b"[" * 5000, "invalid_json", None, "nested over 200"),
        ([PLAY], "invalid_request", None, "one JSON object"),
        ({}, "unknown_type", "type", "missing"),
        ({"type": "plya"}, "unknown_type", "type", '"plya"'),
        ({"type": ["play"]}, "unknown_type", "type", "Use one of"),
        (HELLO | {"protocol": 2, "novel": 1}, "unsupported_protocol", "protocol", "protocol 1"),
        (HELLO | {"protocol": True}, "invalid_request", "protocol", "whole number"),
        ({"type": "hello"}, "invalid_request", "protocol", "required"),
        (HELLO | {"name": "  "}, "invalid_request", "name", "1 to 32"),
        (HELLO | {"name": "x" * 33}, "invalid_request", "name", "has 33"),
        (HELLO | {"name": "a\x1b[2Jb"}, "invalid_request", "name", "U+001B"),
        (HELLO | {"name": "a\u202eb"}, "invalid_request", "name", "U+202E"),
        (HELLO | {"name": "\u200b"}, "invalid_request", "name", "visible"),
        (HELLO | {"name": "\u3164 \u2800\uffa0"}, "invalid_request", "name", "visible"),
        (PLAY | {"table": ""}, "invalid_request", "table", "at least 1"),
        (PLAY | {"table": "- -"}, "invalid_request", "table", "a letter or a digit"),
        (PLAY | {"card": "F7"}, "invalid_request", "card", 'no card "F7"'),
        (PLAY | {"card": "\u017f1"}, "invalid_request", "card", "no card"),
        (PLAY | {"card": None}, "invalid_request", "card", "string"),
        (PLAY | {"turn": 4.5}, "invalid_request", "turn", "fractional"),
        (PLAY | {"turn": True}, "invalid_request", "turn", "whole number"),
        (PLAY | {"turn": -1}, "invalid_request", "turn", "equal to 0"),
        (PLAY | {"id": "x" * 65}, "invalid_request", "id", "64 characters"),
        (PLAY | {"id": True}, "invalid_request", "id", "an integer"),
        (PLAY | {"colour": None}, "invalid_request", "colour", 'no field "colour"'),
        ({"type": "watch", "tabel": "X"}, "invalid_request", "tabel", "mean `table`"),
        (CREATE | {"seats": 7}, "invalid_request", "seats", "equal to 6"),
        (CREATE | {"bots": ["easy"] * 4}, "invalid_request", "bots", "3 bots"),
        (CREATE | {"bots": ["easy", "x"]}, "invalid_request", "bots.1", "'normal'"),
        (CREATE | {"options": []}, "invalid_request", "options", "an object"),
        (CREATE | {"options": {"rounds": 13}}, "invalid_request", "options.rounds", "12"),
        (CREATE | {"options": {"round": 1}}, "invalid_request", "options.round", "mean `rounds`"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(frame, code, field, cause):
    refusal = refusal_of(frame)
    assert (refusal.code, refusal.field, refusal.retry_after_ms) == (code, field, None)
    assert cause in refusal.message


def test_a_message_repeats_a_users_text_short_and_inert():
    message = refusal_of({"type": "\x1b[2J" + "x" * 9000}).message
    assert message.isprintable()
    assert len(message) < 300


@pytest.mark.parametrize("name", ["黒ひげ", "اللحية السوداء", "🏴\u200d☠️", "<b>&'\"", "x" * 32])
def test_a_name_may_be_in_any_script_and_is_trimmed(name):
    assert read(HELLO | {"name": f" {name}\n"}).name == name


@pytest.mark.parametrize(("sent", "echoed"), [("7", "7"), (7, 7), (7.0, 7), ("", ""), ([], None)])
def test_an_id_is_echoed_as_it_was_sent(sent, echoed):
    assert repr(read_id({"id": sent})) == repr(echoed)


def test_a_client_reads_what_a_later_server_adds():
    read_message = TypeAdapter(replies.AnyServerMessage).validate_python
    read_event = TypeAdapter(replies.AnyEvent).validate_python

    assert isinstance(read_message({"type": "parley"}), replies.UnknownMessage)
    assert isinstance(read_event({"type": "mutiny", "seat": 1}), events.UnknownEvent)
    assert read_event({"type": "emoted", "seat": 1, "emote": "yo_ho", "loud": 1}).emote == "yo_ho"
    assert read_message({"type": "error", "re": 1, "code": "sunk", "message": ""}).code == "sunk"


@pytest.mark.parametrize("module", [requests, replies, events, view, record])
def test_every_field_is_described(module):
    models = [m for m in vars(module).values() if isinstance(m, type) and issubclass(m, BaseModel)]
    fields = {(m, n): f for m in models if m is not BaseModel for n, f in m.model_fields.items()}
    assert fields
    assert not [key for key, field in fields.items() if key[1] != "type" and not field.description]
