import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.archive.club import Club, expire, settle
from tests.clients.web.visitor import IN_A_BROWSER, PHONE
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import FAST, Wire, seat_people
from tests.http.admin.console import TOKEN, Console
from tests.http.admin.reporting import guest_id, report
from tests.lobbies.desk import PAIR, Desk, Receiver
from tests.players.app import App
from tests.tournaments.club import Entrant, make

pytestmark = [*IN_A_BROWSER, pytest.mark.needs("node")]

MARKUP = "<img/src=WWWWW/onerror=alert(1)>"
HOUR = 3_600_000


@pytest_asyncio.fixture(loop_scope="module")
async def site(redis, clock, tmp_path):
    settings = {"admin_token": TOKEN, "archive_url": f"sqlite:///{tmp_path}/archive.sqlite"}
    async with node_in_process(redis.url, clock, drain_seconds=2, **settings) as node:
        yield node


class Operator:
    def __init__(self, visitor):
        self.visitor, self.page, self.dialog = visitor, visitor.page, visitor.dialog
        self.press, self.sees, self.button = visitor.press, visitor.sees, visitor.button
        self.addresses = []
        self.page.on("request", lambda request: self.addresses.append(request.url))

    async def enter(self, label, text):
        await self.page.get_by_label(label).fill(text)
        await self.page.keyboard.press("Enter")

    async def sign_in(self, token=TOKEN):
        await self.page.goto(f"{self.visitor.origin}/admin")
        await self.enter("Admin token", token)
        return self

    async def find(self, text, heading):
        await self.enter("Name, id or link", text)
        await self.is_at(heading)

    async def is_at(self, heading):
        await expect(self.page.get_by_role("heading", level=1)).to_have_text(heading)

    async def confirm(self, verb, outcome, within=None):
        await (within or self.page).get_by_role("button", name=verb, exact=True).click()
        await self.agree(verb, outcome)

    async def agree(self, verb, outcome):
        await self.dialog.get_by_role("button", name=verb).click()
        await expect(self.page.locator(".outcome")).to_contain_text(outcome)

    def rows(self, panel, text=None):
        region = self.page.get_by_role("region", name=panel, exact=True)
        return region.locator("tbody tr").filter(has_text=text)

    async def sees_clearly(self, text):
        await self.sees(text)
        assert await self.visitor.barriers() == [], text
        assert await self.page.evaluate(
            """document.documentElement.scrollWidth <= visualViewport.width &&
            [...document.querySelectorAll(".scrolls")].every(e => e.scrollWidth <= e.clientWidth)"""
        ), text


@pytest_asyncio.fixture(loop_scope="module")
async def operator(site, visitor):
    return Operator(await visitor(site, **PHONE))


async def test_an_operator_follows_a_report_and_acts_on_it(site, people, operator):
    anne, cheat, _ = wires = await people("Anne", MARKUP, "Mary")
    table = await seat_people(wires, turn_seconds=0)
    about = {"player": cheat.id, "table": table, "reason": "name"}
    await App(site, anne.token).ok("POST", "/me/reports", json=about)
    await cheat.hello(token=cheat.token, name="Polite")

    await operator.sign_in("wrong")
    await operator.sees_clearly("That is not this server's admin token.")
    await operator.enter("Admin token", f" {TOKEN} ")
    await operator.press("1 playing")
    await operator.sees_clearly("Newest first")
    await operator.press(table)
    await operator.sees_clearly("connected")
    await operator.press("Reports")
    await operator.sees_clearly(f"reported as {MARKUP}")
    await operator.press("Polite")
    await operator.sees_clearly("may play")

    await operator.confirm("Ban", "is banned until")
    assert await cheat.close_code() == 1008
    await operator.press("Bans")
    await operator.sees_clearly("Banned now")
    await operator.confirm("Unban", "has ended")
    await operator.sees("Nobody.")

    await operator.find(f'"player": "{cheat.id}",', "Polite")
    await operator.confirm("Erase", "has been erased")
    await operator.is_at("Deleted player")
    await expect(operator.page.get_by_role("definition").nth(1)).to_have_text("erased")
    await expect(operator.page.get_by_text(MARKUP)).to_have_count(0)

    await operator.find(f"Table {table}", f"Table {table}")
    await operator.confirm("End table", "has been ended")
    assert (await anne.until(lambda: anne.view(table)["result"]))["cause"] == "operator"

    await operator.press("Sign out")
    await operator.page.reload()
    await expect(operator.page.get_by_label("Admin token")).to_be_visible()


async def test_a_letter_is_answered_from_a_name_to_a_void(site, people, visitor, operator):
    club = await Club.found(site)
    game = await club.game("Anne Bonny", "Mary", "Read")
    await expire(site, game.id)
    await club.open([{"player": {"id": "41", "name": "Israel"}}, *PAIR[1:]])
    jacks = await people("Jack", "Jack", "Jack")
    table = await seat_people(jacks, turn_seconds=0)
    await Console(site).ok("DELETE", f"/tables/{table}")
    await settle(site, await site.parts.live.tables.read(table))
    await operator.sign_in()

    await operator.find("41", "Israel")
    await operator.find("Nobody", "Search for Nobody")
    await operator.sees_clearly("No player, table or tournament matches that.")
    await expect(operator.page.get_by_label("Name, id or link")).to_have_value("Nobody")
    await operator.find("jack", "Search for jack")
    await operator.sees_clearly("Players")
    for jack in jacks:
        await expect(operator.rows("Players", jack.id[:8])).to_have_count(1)
    writer = await (await visitor(site, player=jacks[1])).open()
    await writer.go("#me")
    quoted = await writer.page.get_by_text("Your id").inner_text()
    await operator.find(quoted, "Jack")
    await operator.sees(jacks[1].id)
    await operator.find(f"https://x.test/#table={table}&token=SECRET", f"Table {table}")

    await operator.find("anne bonny", "Anne Bonny")
    await expect(operator.rows("Whom they sit with")).to_have_count(2)
    await operator.sees_clearly("Whom they sit with")
    await operator.press(game.id, "Replay")
    await operator.sees_clearly("As dealt")
    await expect(operator.rows("Tricks").get_by_role("img")).to_have_count(60)
    await operator.press(game.id)
    await operator.confirm("Void", "The game is void.")
    await operator.sees_clearly("The game is void.")
    await expect(operator.button("Void")).to_have_count(0)
    assert (await club.user("Anne Bonny"))["stats"]["games"] == 0
    assert [url for url in operator.addresses if "SECRET" in url or "characters" in url] == []


async def test_the_reports_are_emptied_without_losing_the_place(site, operator):
    for player in range(55):
        await report(site, player, 200 + player)
    await report(site, 54, 101, 102)
    page, rows = operator.page, lambda text=None: operator.rows("Most reporters first", text)
    await operator.sign_in()
    await operator.press("Reports")
    await operator.sees("57 open reports, about 55 players.")
    await expect(rows().first).to_contain_text("3 from 3 players")

    far_down = rows().nth(30)
    await operator.confirm("Ban", "is banned until", far_down)
    await expect(far_down).to_contain_text("banned")
    await expect(far_down).to_be_in_viewport()
    await far_down.get_by_role("link").click()
    await operator.is_at("No name is kept")
    await operator.confirm("Close reports", "are closed")
    await expect(operator.rows("Reports about them")).to_contain_text("closed")
    await page.go_back()
    await operator.sees("56 open reports")
    await expect(far_down).to_be_in_viewport()

    for player in range(50, 55):
        await Console(site).ok("POST", f"/players/{guest_id(player)}/reports/close")
    await operator.press("More")
    await expect(rows().locator("code")).to_have_text([guest_id(n)[:8] for n in (3, 2, 1, 0)])


async def test_a_ban_starts_from_the_present_one_and_the_servers_time(site, operator, clock):
    console, path = Console(site), f"/players/{guest_id(1)}"
    clock.advance(seconds=7200)  # So the browser's clock is slow.
    await operator.sign_in()

    await operator.find(guest_id(1), "Unknown id")
    for verb in ("Erase", "Ban"):
        await operator.press(verb)
        await expect(operator.dialog).to_contain_text("Nothing is stored under this id.")
        await operator.sees_clearly("Go back")
        await operator.press("Go back")
    before = clock.now()
    await operator.confirm("Ban", "is banned until")
    assert before + HOUR <= (await console.get(path))["until"] <= clock.now() + HOUR

    await console.ok("POST", f"{path}/ban", json={})
    await operator.press("Refresh")
    await operator.sees("banned with no end")
    await operator.confirm("Change ban", "is banned with no end")
    assert (await console.get(path))["until"] is None


async def test_each_table_and_action_is_told_as_it_was(site, people, operator, clock):
    anne, mary, jack = await people("Anne", "Mary", "Jack")
    emptied = await anne.ok("create_table", seats=4)
    for wire in (mary, jack):
        await wire.ok("join_table", table=emptied)
    await anne.ok("remove_player", table=emptied, player=jack.id)
    for wire in (mary, anne):
        await wire.ok("leave_table", table=emptied)
    desk = await Desk.add(site)
    made = await desk.open(PAIR, no_show="cancel", join_seconds=3600)
    seat = await (await Wire.open(site.url)).hello(token=made["seats"][0]["token"])
    await seat.ok("join_table", table=made["table"])
    await seat.close()
    await operator.sign_in()

    await operator.find(emptied, f"Table {emptied}")
    went = operator.rows("Came and went")
    await expect(went.get_by_role("link")).to_have_text(["Anne", "Mary", "Jack"])
    await expect(went.locator(".status")).to_have_text(["left", "left", "removed by the host"])
    await operator.sees_clearly("Came and went")

    await operator.find(made["table"], f"Table {made['table']}")
    await operator.sees("has not come")
    clock.advance(seconds=3601)
    await desk.notices_to_the_end(made["table"])
    await operator.confirm("End table", "It had already ended (cancelled: no show)")
    await expect(operator.rows("Game", "Mary")).to_contain_text("never came")
    await expect(operator.rows("Game", "Anne").locator(".status")).to_have_text(["came"])

    held = asyncio.Queue()
    await operator.page.route("**/erase", held.put_nowait)
    await operator.find(mary.id, "Mary")
    await operator.press("Erase")
    await operator.dialog.get_by_role("button", name="Erase").click()
    await operator.page.keyboard.press("Escape")
    await operator.sees("can no longer be stopped")
    await expect(operator.button("Go back")).to_be_disabled()
    await (await held.get()).continue_()
    await operator.sees("has been erased")


async def test_the_overview_shows_every_node_and_a_failing_webhook(site, redis, clock, operator):
    async with Receiver() as receiver, node_in_process(redis.url, clock, drain_seconds=2) as other:
        receiver.answer = lambda _: 503
        await (await Desk.add(site, "<b>inn</b>", webhook=receiver.url)).cancelled_table()

        async def has_failed():
            return (await Console(site).get("/overview"))["lobbies"][0]["error"]

        await eventually(has_failed)
        await operator.sign_in()

        for node in (site, other):
            await expect(operator.rows("Nodes", node.parts.context.node)).to_contain_text("up")
        cells = operator.rows("Lobbies").locator("td")
        await expect(cells).to_contain_text(["<b>inn</b>", f":{receiver.port}", "1", "status 503"])
        await operator.sees_clearly("status 503")


async def test_the_operator_directs_a_tournament_and_replays_a_sealed_game(site, people, operator):
    anne, mary, jack = [Entrant(site, wire) for wire in await people("Anne", "Mary", "Jack")]
    night = await make(anne, "live", name=MARKUP, seats=3, options=FAST | {"turn_seconds": 600})
    await make(anne, "live", name="Spare")
    for entrant in (anne, mary, jack):
        await entrant.enter(night)
    await operator.sign_in()

    await operator.press("Tournaments")
    await operator.sees_clearly(MARKUP)
    await operator.press("Spare")
    await operator.confirm("Cancel tournament", "now “cancelled”")
    await operator.press("Tournaments", MARKUP)
    await operator.confirm("Disqualify", "is disqualified", operator.rows("Standings", "Jack"))
    await expect(operator.rows("Standings")).to_have_count(2)
    await operator.confirm("Start", "now “playing”")
    await operator.sees_clearly("Standings")

    table = await anne.seated(night)
    await operator.find(table, f"Table {table}")
    await operator.press(night)
    await operator.confirm("End", "now “ended”")
    assert (await anne.get(f"/tournaments/{night}"))["status"] == "ended"

    table = await mary.enter(await make(anne, rounds=2))
    await mary.play(table, rounds=1)
    await operator.find(table, f"Table {table}")
    await operator.confirm("End table", "has been ended")
    assert (await site.get(f"/v1/tables/{table}/record")).json()["reason"] == "sealed"
    await operator.press("Replay")
    await operator.sees_clearly("Round 2")
    await expect(operator.rows("Tricks").get_by_role("img")).to_have_count(60)


async def test_with_no_archive_the_page_says_what_needs_one(redis, clock, visitor):
    async with node_in_process(redis.url, clock, drain_seconds=2, admin_token=TOKEN) as node:
        await (await Desk.add(node)).open()
        operator = await Operator(await visitor(node)).sign_in()

        await operator.find("Anne", "Search for Anne")
        await operator.sees("Names are found only with an archive")
        await operator.find("user-anne", "Anne")
        await operator.sees("This needs the archive")
