import json
from codecs import BOM_UTF8

from tests.lobbies.desk import BOT, SOLO, refusal, user


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def seated(player):
    return {"seats": [{"player": player}, BOT, BOT]}


BAD_TABLES = [
    ({}, "seats"),
    ({"seats": 3}, "seats"),
    ({"seats": SOLO[:2]}, "seats"),
    ({"seats": SOLO + [BOT] * 4}, "seats"),
    ({"seats": [BOT] * 3}, "seats"),
    ({"seats": [user("Anne"), BOT, {}]}, "seats.2"),
    ({"seats": [user("Anne"), BOT, "easy"]}, "seats.2"),
    ({"seats": [user("Anne") | BOT, BOT, BOT]}, "seats.0"),
    ({"seats": [user("Anne"), BOT, {"bot": "genius"}]}, "seats.2.bot"),
    ({"seats": [user("Anne"), BOT, user("Anne")]}, "seats.2.player.id"),
    (seated({"id": "", "name": "Anne"}), "seats.0.player.id"),
    (seated({"id": True, "name": "Anne"}), "seats.0.player.id"),
    (seated({"id": 1e20, "name": "Anne"}), "seats.0.player.id"),
    (seated({"id": "x" * 257, "name": "Anne"}), "seats.0.player.id"),
    (seated({"id": "a"}), "seats.0.player.name"),
    (seated({"id": "a", "name": "An\x1bne"}), "seats.0.player.name"),
    (seated({"id": "a", "name": "Anne", "rating": 9}), "seats.0.player.rating"),
    ({"seats": SOLO, "options": {"rounds": 13}}, "options.rounds"),
    ({"seats": SOLO, "join_seconds": 0}, "join_seconds"),
    ({"seats": SOLO, "no_show": "wait"}, "no_show"),
    ({"seats": SOLO, "metadata": "é" * 2048}, "metadata"),
    ({"seats": SOLO, "metadata": nested(33)}, "metadata"),
    ({"seats": SOLO, "webhook": "http://127.0.0.1/"}, "webhook"),
    ({"seats": SOLO, "seed": "chosen"}, "seed"),
]


async def test_a_bad_table_is_refused_by_field_and_opens_nothing(desk):
    for body, field in BAD_TABLES:
        response = await desk.request("POST", "/v1/tables", json=body)
        assert refusal(response) == (400, "invalid_request", field), body
        assert field in response.json()["message"]
    assert (await desk.ok("GET", "/v1/tables"))["tables"] == []


async def test_a_body_that_is_no_json_object_is_refused(desk):
    overflow = json.dumps({"seats": SOLO, "metadata": 1}).replace("1}", "1e999}")
    for content, code in [
        (b"", "invalid_json"),
        (b"seats=3", "invalid_json"),
        (b'{"metadata": NaN}', "invalid_json"),
        (b'{"metadata": "\xff"}', "invalid_json"),
        (b'{"metadata": "\\ud800"}', "invalid_json"),
        (b"[" * 5000, "invalid_json"),
        (b"[]", "invalid_request"),
        (overflow, "invalid_request"),
    ]:
        response = await desk.request("POST", "/v1/tables", content=content)
        assert refusal(response)[:2] == (400, code), content


async def test_bodies_are_read_as_real_clients_write_them(desk):
    seats = [user("Anne") | {"bot": None}, BOT | {"player": None}, BOT]
    body = {"seats": seats, "options": {"rounds": "2"}, "join_seconds": 90.0, "no_show": None}
    content = BOM_UTF8 + json.dumps(body, indent=2).replace("\n", "\r\n").encode() + b"\n"
    as_curl_sends = {"Content-Type": "application/x-www-form-urlencoded"}

    made = await desk.ok("POST", "/v1/tables", content=content, headers=as_curl_sends)

    table = await desk.ok("GET", f"/v1/tables/{made['table']}")
    assert table["view"]["options"]["rounds"] == 2


async def test_metadata_may_be_as_large_and_deep_as_is_stated(desk):
    for metadata in ("é" * 2047, nested(32)):
        (notice,) = await desk.notices(await desk.cancelled_table(metadata=metadata))
        assert notice["metadata"] == metadata


async def test_a_body_over_the_limit_is_refused_with_or_without_a_length(desk):
    fits = json.dumps(user("Anne")).encode().ljust(32 * 1024)

    async def in_chunks():
        yield fits
        yield b" "

    await desk.ok("POST", "/v1/tokens", content=fits)
    for content in (fits + b" ", in_chunks()):
        response = await desk.request("POST", "/v1/tokens", content=content)
        assert refusal(response) == (413, "invalid_request", None)


async def test_an_empty_or_overlong_idempotency_key_is_refused(desk):
    for key in ("", "k" * 257):
        response = await desk.ask_for_table(key=key)
        assert refusal(response) == (400, "invalid_request", "Idempotency-Key")
