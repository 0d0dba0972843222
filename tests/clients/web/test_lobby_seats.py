"""A lobby's user keeps their seat, and finds their way back."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, OPERATOR, Visitor
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import Wire
from tests.lobbies.desk import PAIR, SOLO, Desk, user
from tests.players.app import App
from tests.tournaments.club import Entrant, make

pytestmark = IN_A_BROWSER

TAVERN_PAGE = """<!doctype html><h1>The tavern</h1>
<script>
  heard = [];
  onmessage = ({ data }) => heard.push(data);
  function embed(src) {
    const frame = document.body.appendChild(document.createElement("iframe"));
    Object.assign(frame, { src, width: 700, height: 480 });
  }
</script>"""
NO_CLOCK = {"turn_seconds": 0}


@pytest.fixture
def tavern(tmp_path):
    """The origin of a lobby's own site, which is another site than the server's."""
    (tmp_path / "index.html").write_text(TAVERN_PAGE)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


async def test_a_seat_link_seats_the_lobbys_user_and_spares_the_guest(site, people, visitor):
    (guest,) = await people("Grace")
    opened = await (await Desk.add(site)).open(PAIR, join_seconds=600, options={"turn_seconds": 0})
    anne = await visitor(site, player=guest)
    await anne.page.goto(opened["seats"][0]["url"])
    await anne.sees("Waiting for everyone to arrive")
    assert anne.page.url == f"{site.http}/#table={opened['table']}"

    site.clock.advance(seconds=600)
    await anne.page.reload()
    await expect(anne.hand).to_have_count(20)

    await anne.press("Home")
    await expect(anne.page.get_by_label("Your name")).to_have_attribute("placeholder", "Grace")

    expired = site.parts.players.tokens.issue(
        site.parts.players.tokens.read(opened["seats"][0]["token"]), -1
    )
    await anne.open(f"{opened['table']}&token={expired}")
    await anne.sees("This seat link has expired")
    await anne.page.goto(opened["seats"][0]["url"])
    await expect(anne.hand).to_have_count(20)


async def test_a_new_tab_keeps_the_seat_and_every_way_out_leads_to_the_lobby(site, tavern, visitor):
    back = f"{tavern}/?from=table"
    desk = await Desk.add(site)
    opened = await desk.open(SOLO, return_url=back, options=NO_CLOCK)
    table = opened["table"]
    first = await visitor(site)
    await first.page.goto(opened["seats"][0]["url"])
    await expect(first.hand).to_have_count(20)

    anne = await Visitor(await first.page.context.new_page(), first.origin).open(table)
    await expect(anne.hand).to_have_count(20)
    way_out = anne.page.get_by_role("link", name="Back to the lobby")
    await expect(way_out).to_have_attribute("href", back)
    await anne.press("Menu", "Leave the game", "Leave")
    await expect(anne.page).to_have_url(back)

    await desk.cancel(table)
    way_out = first.page.get_by_role("link", name="Back to the lobby")
    await first.sees("The lobby called this game off.")
    await expect(way_out).to_have_attribute("href", back)

    waiting = await desk.open(PAIR, return_url=back)
    await first.go(f"table={waiting['table']}&token=spoilt")
    await first.sees("This seat link is not valid")
    await expect(way_out).to_have_attribute("href", back)
    await first.go(f"replay={waiting['table']}")
    await first.sees("This game is not over yet")
    await expect(way_out).to_have_attribute("href", back)
    await first.page.goto(waiting["seats"][0]["url"])
    await first.press("Leave")
    await expect(first.page).to_have_url(back)


async def test_a_framing_site_hears_of_the_game_and_no_other_does(redis, tavern, visitor):
    sites = f"https://another.example,{tavern}"
    async with node_in_process(redis.url, drain_seconds=2, frame_ancestors=sites) as site:
        opened = await (await Desk.add(site)).open(PAIR, join_seconds=600)
        page = (await visitor(site)).page
        await page.goto(tavern)
        await page.evaluate("src => embed(src)", opened["seats"][0]["url"])
        frame = page.frame_locator("iframe")

        async def hears(*types):
            await eventually(lambda: page.evaluate(f"heard.length >= {len(types)}"), 60)
            told = [{"source": "blackbeard", "type": t, "table": opened["table"]} for t in types]
            assert await page.evaluate("heard") == told

        await hears("ready")
        site.clock.advance(seconds=600)
        await hears("ready", "started")
        await frame.get_by_role("button", name="Menu").click()
        await frame.get_by_role("button", name="Let a bot play for me").click()
        await hears("ready", "started", "ended")
        absent = frame.get_by_role("listitem").filter(has_text="Mary")
        await expect(absent).to_contain_text("Never played: a bot did")
        await frame.get_by_role("link", name="Back to the lobby").click()
        await hears("ready", "started", "ended", "left")

        others = json.dumps({"origins": ["https://another.example"]})
        await page.route("**/embedding.json", lambda route: route.fulfill(body=others))
        await page.reload()
        await page.evaluate("src => embed(src)", opened["seats"][0]["url"])
        await expect(frame.get_by_role("list", name="Final places")).to_be_visible()
        await page.frames[1].evaluate("""async () => {
          await (await import("./static/web/device/frame.js")).tellParent("left", "");
          parent.postMessage("the last", "*");
        }""")
        assert await eventually(lambda: page.evaluate("heard")) == ["the last"]


async def test_with_guests_off_a_member_watches_and_the_no_show_is_named(redis, clock, visitor):
    async with node_in_process(redis.url, clock, drain_seconds=2, guests=False) as site:
        desk = await Desk.add(site)
        seats = [user("Lia"), user("Max"), user("Ned")]
        opened = await desk.open(seats, join_seconds=60, no_show="cancel")
        table, token = opened["table"], (await desk.token("Grace"))["token"]
        grace = await (await visitor(site)).open(f"{table}&watch&token={token}")
        await grace.sees("These seats are kept for others.")
        assert grace.page.url == f"{site.http}/#table={table}&watch"

        for seat in opened["seats"][:2]:
            wire = await (await Wire.open(site.url)).hello(token=seat["token"])
            await wire.ok("join_table", table=table)
            await wire.close()
        clock.advance(seconds=60)
        await grace.sees("Not everyone arrived in time.")
        ned = await visitor(site)
        await ned.page.goto(opened["seats"][2]["url"])
        await expect(ned.page.get_by_text("Not here:")).to_have_text("Not here: Ned")


async def test_a_member_who_watches_an_open_table_sits_down_as_no_guest(site, people, visitor):
    (host,) = await people("Anne")
    table = await host.ok("create_table", seats=3)
    token = (await (await Desk.add(site)).token("Grace"))["token"]
    grace = await (await visitor(site)).open(f"{table}&watch&token={token}")
    await expect(grace.button("Take a seat")).to_be_visible()
    await expect(grace.page.get_by_label("Your name")).to_have_count(0)
    await grace.press("Take a seat")
    await host.until(lambda: (host.view(table)["seats"][1]["player"] or {}).get("name") == "Grace")
    assert await grace.page.context.cookies() == []


async def test_framed_standings_follow_the_entries_and_hide_a_banned_name(redis, tavern, visitor):
    settings = {"frame_ancestors": tavern, "admin_token": OPERATOR}
    async with node_in_process(redis.url, drain_seconds=0.1, **settings) as site:
        mary = Entrant(site, await (await Wire.open(site.url)).hello(name="<b>Mary</b>"))
        id = await make(mary, "live")
        page = (await visitor(site, locale="de-DE")).page
        await page.goto(tavern)
        await page.evaluate("src => embed(src)", f"{site.http}/#tournament={id}&standings")
        frame = page.frame_locator("iframe")
        await expect(frame.get_by_role("heading")).to_be_visible()
        await mary.enter(id)
        await expect(frame.get_by_role("listitem")).to_contain_text(["<b>Mary</b>"])
        await App(site, OPERATOR).ok("POST", f"/admin/players/{mary.id}/ban", json={})
        await expect(frame.get_by_role("listitem")).to_have_text(["VVerborgene Person"])
        fits = "document.documentElement.scrollWidth <= innerWidth"
        assert await page.frames[1].evaluate(fits)
        await mary.wire.close()


async def test_a_frame_on_the_servers_own_site_finds_the_guest_by_cookie(redis, tavern, visitor):
    neighbour = tavern.replace("localhost", "127.0.0.1")
    sites = f"{neighbour},{tavern}"
    async with node_in_process(redis.url, drain_seconds=0.1, frame_ancestors=sites) as site:
        me = await (await Wire.open(site.url)).hello(name="Anne")
        anne = await visitor(site)
        await anne.holds_cookie_of(me)
        name = anne.page.frame_locator("iframe").get_by_label("Your name")
        for origin, who in (tavern, "Guest"), (neighbour, "Anne"):
            await anne.page.goto(origin)
            await anne.page.evaluate("src => embed(src)", site.http)
            await expect(name).to_have_attribute("placeholder", re.compile(who))
        await me.close()
