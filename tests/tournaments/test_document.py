from tests.http.test_openapi import conforms
from tests.tournaments.club import users


async def test_each_routes_answers_and_the_notice_fit_the_document(server, arrive, desk, lobby):
    document, seen = (await server.get("/v1/openapi.json")).json(), set()
    anne, known = await arrive("Anne", desk), {"deal": 1}

    async def call(caller, method, route, body=None):
        operation = document["paths"][f"/v1{route}"][method]
        assert body is None or conforms(document, operation["requestBody"], body)
        answer = await caller.ok(method, route.format(**known), json=body)
        assert conforms(document, operation["responses"]["200"], answer)
        assert not conforms(document, operation["responses"]["200"], {})
        seen.add((f"/v1{route}", method))
        return answer

    options = {"rounds": 1, "bot_delay_ms": 0}
    body = {"format": "live", "players": users("Anne"), "options": options, "public": True}
    known["tournament"] = id = (await call(lobby, "post", "/tournaments", body))["tournament"]
    own = "/tournaments/{tournament}"
    await call(anne, "delete", f"{own}/entry")
    await call(anne, "put", f"{own}/entry")
    await call(lobby, "post", f"{own}/start")
    await anne.play_live(id, 1)
    await call(lobby, "post", f"{own}/end")
    for route in "/tournaments", own, f"{own}/standings", own + "/deals/{deal}":
        for caller in anne, lobby:
            await call(caller, "get", route)
    await call(anne, "get", "/me/tournaments")
    await call(lobby, "post", f"{own}/disqualify", {"player": anne.id})
    await call(lobby, "delete", own)

    notice = (await desk.feed())["items"][-1]
    assert conforms(
        document, document["webhooks"]["tournament_ended"]["post"]["requestBody"], notice
    )
    assert seen == {
        (route, method)
        for route, operations in document["paths"].items()
        for method, operation in operations.items()
        if operation["tags"] == ["tournaments"]
    }
