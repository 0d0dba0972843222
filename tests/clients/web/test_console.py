import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, PHONE
from tests.harness.server import node_in_process
from tests.harness.wire import seat_people
from tests.http.admin.console import TOKEN
from tests.lobbies.desk import Desk
from tests.players.app import App

pytestmark = IN_A_BROWSER

MARKUP = "<img/src=WWWWW/onerror=alert(1)>"


@pytest_asyncio.fixture(loop_scope="module")
async def site(redis, clock):
    async with node_in_process(redis.url, clock, drain_seconds=2, admin_token=TOKEN) as node:
        yield node


@pytest.mark.needs("node")
async def test_an_operator_follows_a_report_and_acts_on_it(site, people, visitor):
    anne, cheat, _ = wires = await people("Anne", MARKUP, "Mary")
    table = await seat_people(wires, turn_seconds=0)
    report = {"player": cheat.id, "table": table, "reason": "cheating"}
    await App(site, anne.token).ok("POST", "/me/reports", json=report)
    await Desk.add(site, "<b>inn</b>")
    operator = await visitor(site, **PHONE)
    page = operator.page

    async def enter(label, text):
        await page.get_by_label(label).fill(text)
        await page.keyboard.press("Enter")

    async def confirm(verb):
        await operator.press(verb)
        await page.get_by_role("dialog").get_by_role("button", name=verb).click()
        await expect(page.get_by_role("dialog")).to_have_count(0)

    async def sees_clearly(text):
        await operator.sees(text)
        assert await operator.barriers() == [], text
        assert await page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")

    await page.goto(f"{operator.origin}/admin")
    await enter("Admin token", "wrong")
    await sees_clearly("That is not this server's admin token.")
    await enter("Admin token", f" {TOKEN} ")
    await operator.sees(site.parts.context.node)
    await sees_clearly("<b>inn</b>")
    await operator.press("1 playing", table)
    await sees_clearly("connected")
    await operator.press("Reports", MARKUP)
    await sees_clearly("may play")

    await confirm("Ban")
    await operator.sees("banned until")
    assert await cheat.close_code() == 1008
    await confirm("Unban")
    await operator.sees("may play")
    await confirm("Erase")
    await operator.sees("Deleted player")

    await enter("Table or player id", "NONE")
    await operator.sees("Nothing to show")
    await enter("Table or player id", f'"player": "{anne.id}",')
    await expect(page.get_by_role("heading", name="Anne")).to_be_visible()
    await enter("Table or player id", f"{operator.origin}/#table={table.lower()}")
    await operator.sees("autopilot on")
    await confirm("End table")
    await operator.sees("cancelled: operator")
    assert (await anne.until(lambda: anne.view(table)["result"]))["cause"] == "operator"

    await operator.press("Sign out")
    await page.reload()
    await expect(page.get_by_label("Admin token")).to_be_visible()
