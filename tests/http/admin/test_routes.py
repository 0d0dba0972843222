import json

from structlog.testing import capture_logs

from tests.harness.wire import play_cards, seat_people
from tests.http.admin.console import TOKEN
from tests.lobbies.desk import Desk, refusal
from tests.players.app import App


async def test_every_route_needs_the_token_and_is_absent_without_one(server, start_node, connect):
    closed, guest = await start_node(), await connect(server)
    paths = (await server.get("/v1/openapi.json")).json()["paths"]
    routes = [(m, path) for path in paths if path.startswith("/v1/admin/") for m in paths[path]]
    others = ["", TOKEN[:-1], f"{TOKEN}x", guest.token, (await Desk.add(server)).key]
    assert len(routes) == 16

    for method, route in routes:
        path = route.format(table="NONE", player=guest.id)
        for token in others:
            headers = {"Authorization": f"Bearer {token}".strip().encode()}
            answer = await server.request(method, path, headers=headers)
            assert refusal(answer) == (401, "invalid_token", "Authorization")
        headers = {"Authorization": f"Bearer {TOKEN}".encode()}
        assert refusal(await closed.request(method, path, headers=headers))[:2] == (
            404,
            "not_found",
        )
    assert (await closed.get("/admin")).status_code == 404
    page = await server.get("/admin/", follow_redirects=True)
    assert page.url.path == "/admin"
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


async def test_only_an_ended_games_replay_holds_an_unplayed_card(server, console, connect):
    wires = [await connect(server) for _ in range(3)]
    table = await seat_people(wires, turn_seconds=0)
    await play_cards(wires, table, 4)
    unplayed = [card for wire in wires for card in wire.you(table)["hand"]]
    seed = (await server.parts.live.tables.read(table)).seed
    paths = ["/overview", "/tables", f"/tables/{table}", f"/players/{wires[0].id}"]

    answers = [await console.get(path) for path in paths]
    assert await console.refused("GET", f"/tables/{table}/replay") == (409, "wrong_status")
    answers.append(await console.ok("DELETE", f"/tables/{table}"))
    answers += [await console.get(path) for path in paths]

    text = json.dumps(answers)
    assert f'"{wires[0].view(table)["tricks"][0]["cards"][0]}"' in text
    assert [secret for secret in (*unplayed, seed) if f'"{secret}"' in text] == []
    assert seed not in json.dumps(await console.get(f"/tables/{table}/replay"))


async def test_ending_a_table_tells_its_lobby_who_did_and_is_logged(server, console):
    desk = await Desk.add(server)
    table = (await desk.open())["table"]

    with capture_logs() as logs:
        for _ in range(2):
            ended = await console.ok("DELETE", f"/tables/{table.lower()}")

    [notice] = await desk.notices_to_the_end(table)
    assert (ended["lobby"], notice["result"]["cause"]) == ("tavern", "operator")
    line = {"action": "end_table", "table": table, "address": "loopback"}
    assert line | {"event": "admin_action", "log_level": "info"} in logs
    assert await console.refused("DELETE", "/tables/NONE") == (404, "table_not_found")


async def test_a_guest_is_banned_let_back_and_erased(server, console, start_node, connect, clock):
    guest = await connect(await start_node(), name="Jack")
    table, path = await guest.ok("create_table", seats=3), f"/players/{guest.id}"
    app, until = App(server, guest.token), clock.now() + 60_000

    with capture_logs() as logs:
        banned = await console.ok("POST", f"{path}/ban", json={"until": until})
        assert (banned["name"], banned["banned"], banned["until"]) == ("Jack", True, until)
        assert [each["table"] for each in banned["tables"]] == [table]
        assert await guest.close_code() == 1008
        assert await app.refused("GET", "/me") == (403, "banned")

        assert not (await console.ok("POST", f"{path}/unban"))["banned"]
        assert (await app.get("/me"))["player"]["name"] == "Jack"

        erased = await console.ok("POST", f"{path}/erase")
        assert (erased["name"], erased["tables"], bool(erased["erased_at"])) == (None, [], True)
        assert await app.refused("GET", "/me") == (401, "invalid_token")

    actions = [(line["action"], line["player"]) for line in logs if line["event"] == "admin_action"]
    assert actions == [(action, guest.id) for action in ("ban", "unban", "erase")]
    assert await console.refused("POST", "/players/bot_1/erase") == (404, "not_found")


async def test_reports_come_newest_first_and_with_their_player(server, console, connect, clock):
    anne, *others = wires = [await connect(server, name=name) for name in ("Anne", "Mary", "Jack")]
    table = await seat_people(wires)
    for other, reason in zip(others, ("name", "cheating"), strict=True):
        report = {"player": other.id, "table": table, "reason": reason}
        await App(server, anne.token).ok("POST", "/me/reports", json=report)
        clock.advance(seconds=1)

    first = await console.get("/reports", limit=1)
    second = await console.get("/reports", limit=1, after=first["next"])

    [newer], [older] = first["reports"], second["reports"]
    assert (newer["player"]["name"], newer["reporter"]["name"]) == ("Jack", "Anne")
    assert (older["reason"], older["table"], second["next"]) == ("name", table, None)
    assert (await console.get(f"/players/{others[0].id}"))["reports"] == [older]
