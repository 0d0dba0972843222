from tests.http.admin.console import TOKEN
from tests.lobbies.desk import Desk, refusal, sit


async def test_a_timeline_is_for_the_tables_lobby_and_the_operator(start_node, connect):
    node = await start_node(admin_token=TOKEN)
    desk, rival = await Desk.add(node), await Desk.add(node, "rival")
    made = await desk.open(options={"turn_seconds": 0})
    anne = await sit(connect, node, made, 0)
    await desk.cancel(made["table"])
    path = f"/v1/tables/{made['table']}/timeline"

    timeline = await desk.ok("GET", path)

    story = [(item["type"], item["seat"]) for item in timeline["items"]]
    assert (story[0], story[-1]) == (("created", None), ("ended", None))
    assert {("joined", 0), ("connected", 0), ("started", None)} <= set(story)
    operator = {"Authorization": f"Bearer {TOKEN}".encode()}
    assert (await node.get(path, headers=operator)).json() == timeline
    assert refusal(await rival.request("GET", path))[:2] == (403, "forbidden")
    for headers in ({}, {"Authorization": f"Bearer {anne.token}"}):
        assert refusal(await node.get(path, headers=headers))[:2] == (401, "invalid_token")
    assert refusal(await desk.request("GET", "/v1/tables/NONE/timeline"))[0] == 404
