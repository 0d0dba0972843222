import json
from urllib.parse import quote

ODD = "\x00", "\ud800", "*", "{0}", "é" * 300, "a b", "%s\r\n", "g_" + "F" * 20


async def test_odd_text_anywhere_is_refused_with_a_cause_and_stores_nothing(redis, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    report = {"player": mary.id, "table": await mary.ok("create_table", seats=3), "reason": "name"}
    before = set(redis.call("KEYS", "*"))

    for text in ODD:
        part = quote(text, safe="", errors="surrogatepass")
        for method, path, body in (
            ("POST", "/recover", {"code": text}),
            ("GET", f"/players/{part}", None),
            ("PUT", f"/me/blocks/{part}", None),
            ("GET", f"/me/tables?after={part}", None),
            ("GET", f"/leaderboard?after={part}", None),
            *(("POST", "/me/reports", report | {field: text}) for field in report),
        ):
            response = await anne.app.request(method, path, content=body and json.dumps(body))
            assert response.status_code in (400, 401, 404), (path, body, response.text)
            assert response.json()["field"] or response.json()["code"] == "invalid_json"

    assert set(redis.call("KEYS", "*")) == before


async def test_an_id_is_read_as_it_was_pasted(server, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    await mary.ok("create_table", seats=3)

    await anne.app.ok("PUT", f"/me/blocks/%20{mary.id}%0A")

    [blocked] = (await anne.app.get("/me/blocks"))["players"]
    assert blocked == (await anne.app.get(f"/players/{mary.id}%20"))["player"]
