import json
import re

import jsonschema_rs
import pytest

from tests.harness.wire import FAST
from tests.lobbies.desk import PAIR, Desk, sit, user


@pytest.fixture
async def document(server):
    return (await server.get("/v1/openapi.json")).json()


def conforms(document, holder, value):
    schema = holder["content"]["application/json"]["schema"]
    return jsonschema_rs.is_valid(schema | {"components": document["components"]}, value)


async def test_real_requests_answers_and_notices_fit_the_document(
    document, start_node, connect, tmp_path
):
    server = await start_node(archive_url=f"sqlite:///{tmp_path}/archive")
    desk, seen = await Desk.add(server), set()

    async def call(method, route, body=None, table=None, **query):
        operation, path = document["paths"][route][method], route.format(table=table)
        response = await desk.request(method, path, json=body, params=query)
        assert body is None or conforms(document, operation["requestBody"], body)
        answers = [response, await server.get(path)] if method == "get" else [response]
        for answer in answers:
            described = operation["responses"]["200" if answer.is_success else "default"]
            assert conforms(document, described, answer.json())
            assert not conforms(document, described, {})
        seen.add((route, method))
        return response.json()

    await call("post", "/v1/tokens", user("Anne"))
    body = {"seats": PAIR, "options": FAST | {"public": True}, "metadata": {"a": 1}}
    made = await call("post", "/v1/tables", body)
    table = made["table"]
    wires = [await sit(connect, server, made, seat) for seat in (0, 1)]
    await call("get", "/v1/tables/{table}/record", table=table)
    for wire in wires:
        await wire.ok("unwatch", table=table)
    await call("get", "/v1/tables")
    await call("get", "/v1/tables/{table}", table=table)
    await call("delete", "/v1/tables/{table}", table=table)
    await call("get", "/v1/tables/{table}/record", table=table)
    await call("post", "/v1/tables/{table}/void", table=table)
    assert (await call("get", "/v1/games"))["games"]
    assert (await call("get", "/v1/users", id="user-anne"))["companions"]
    for notice in await desk.notices_to_the_end(table):
        assert conforms(
            document, document["webhooks"][notice["type"]]["post"]["requestBody"], notice
        )
    await call("get", "/v1/tables/{table}/timeline", table=table)
    await call("get", "/v1/feed")
    for action in ("ban", "unban", "erase"):
        await call("post", f"/v1/users/{action}", {"id": "user-anne"})

    assert seen == {
        (route, method)
        for route, operations in document["paths"].items()
        for method, operation in operations.items()
        if "security" in operation and operation["tags"] not in (["players"], ["tournaments"])
    }


async def test_the_document_is_whole_and_refuses_what_the_server_does(document):
    names = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert names == set(document["components"]["schemas"])
    assert "$defs" not in json.dumps(document["components"])

    create = document["paths"]["/v1/tables"]["post"]
    assert [parameter["name"] for parameter in create["parameters"]] == ["Idempotency-Key"]
    for body in ({"seats": PAIR[:2]}, {"seats": PAIR, "no_show": "wait"}, {"seats": PAIR, "x": 1}):
        assert not conforms(document, create["requestBody"], body)
