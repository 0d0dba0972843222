"""Cleared storage, another tab or another device never costs a player who they are."""

import pytest
from playwright.async_api import expect

from tests.apps.test_browser import real_provider
from tests.clients.web.visitor import IN_A_BROWSER, OPERATOR, Visitor, unended_tables
from tests.harness.redis import free_port
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import Wire
from tests.players.app import App, play_solo

pytestmark = IN_A_BROWSER


async def is_named(visitor, name):
    await expect(visitor.page.get_by_label("Your name")).to_have_attribute("placeholder", name)


async def test_the_cookie_outlasts_storage_an_outage_the_token_and_a_ban(site, people, visitor):
    (me,) = await people("Anne")
    await me.ok("create_table", seats=3)
    anne = await (await visitor(site)).open()
    await anne.press("Me", "Use a recovery code")
    code = (await App(site, me.token).ok("POST", "/me/recovery"))["code"]
    await anne.dialog.get_by_label("Recovery code").fill(code)
    first = await eventually(anne.page.context.cookies)
    await anne.press("Recover")

    async def renewed():
        return await anne.page.context.cookies() != first

    await eventually(renewed)
    await anne.page.evaluate("localStorage.clear()")
    await anne.page.route("**/v1/session", lambda route: route.abort(), times=1)
    await anne.page.reload()
    await is_named(anne, "Anne")

    site.clock.advance(seconds=100 * 86_400)
    await anne.page.reload()
    await is_named(anne, "Anne")
    assert "signed out" not in await anne.page.evaluate("shown")

    until = site.clock.now() + 86_400_000
    await App(site, OPERATOR).ok("POST", f"/admin/players/{me.id}/ban", json={"until": until})
    await anne.sees("You are banned from playing here until")
    await anne.page.evaluate("localStorage.clear()")
    await anne.page.reload()
    await anne.sees("You are banned from playing here until")


@pytest.mark.parametrize("broken", ["setItem", "getItem"])
async def test_the_cookie_is_enough_where_storage_is_full_or_forbidden(
    site, people, visitor, broken
):
    (me,) = await people("Anne")
    anne = await visitor(site)
    await anne.page.add_init_script(f"Storage.prototype.{broken} = () => {{ throw Error() }}")
    await anne.holds_cookie_of(me)
    await anne.open()
    await is_named(anne, "Anne")


async def test_every_tab_follows_a_recovery_and_a_new_name(site, people, visitor):
    (me,) = await people("Anne")
    code = (await App(site, me.token).ok("POST", "/me/recovery"))["code"]
    anne = await (await visitor(site)).open()
    await anne.press("Me", "Use a recovery code")
    other = await Visitor(await anne.page.context.new_page(), anne.origin).open()
    await other.page.wait_for_selector("[placeholder^=Guest]")
    async with other.frozen(warned=False):
        await anne.dialog.get_by_label("Recovery code").fill(code)
        await anne.press("Recover")
        await expect(anne.dialog).to_be_hidden()
    await is_named(other, "Anne")

    async with other.frozen():
        await me.hello(token=me.token, name="Bonny")
    await is_named(other, "Bonny")
    await other.press("Play against bots")
    await expect(other.seat("Bonny")).to_be_visible()
    assert await unended_tables(me) == [other.table]


async def test_a_first_game_offers_a_code_and_signing_out_replaces_any(site, people, visitor):
    (me,) = await people("Anne")
    anne = await (await visitor(site, player=me)).open(await play_solo(me))
    await anne.region("Keep your games").get_by_text("Get a recovery code").click()
    await anne.sees("shown only once")
    thiefs = (await App(site, me.token).ok("POST", "/me/recovery"))["code"]

    await anne.press("Close", "Home", "Me", "Sign out other devices", "Sign out")
    await anne.sees("This is your new code.")
    mine = await anne.dialog.locator(".recovery-code").inner_text()
    answers = [await site.request("POST", "/v1/recover", json={"code": c}) for c in (thiefs, mine)]
    assert [answer.status_code for answer in answers] == [401, 200]
    restore = "fetch('v1/session', {method: 'POST'}).then(response => response.ok)"
    await eventually(lambda: anne.page.evaluate(restore))


@pytest.mark.needs("node")
async def test_a_sign_in_links_the_guest_and_brings_them_to_a_new_phone(redis, visitor):
    own, other = free_port(), free_port()
    issuer = f"http://127.0.0.1:{other}"
    setting = {"name": "tavern", "issuer": issuer, "client_ids": [], "web_client_id": "web"}
    async with (
        real_provider(other, f"http://127.0.0.1:{own}/"),
        node_in_process(redis.url, port=own, drain_seconds=2, sign_in=[setting]) as site,
    ):
        me = await (await Wire.open(site.url)).hello(name="Anne")
        anne = await (await visitor(site, player=me)).open(await play_solo(me))
        await anne.press("Sign in with Tavern", "Continue")
        await expect(anne.button("Unlink Tavern")).to_be_visible()
        assert anne.page.url == f"{site.http}/#me"

        phone = await visitor(site)
        await phone.page.goto(f"{site.http}/?code=forged&state=forged")
        await phone.glimpses("You were not signed in.")
        await phone.page.get_by_label("Your name").fill("Somebody")
        await phone.press("Rename", "Sign in with Tavern", "Continue")
        await expect(phone.button("Unlink Tavern")).to_be_visible()
        await is_named(phone, "Anne")
        await phone.press("Unlink Tavern", "Unlink")
        await expect(phone.button("Sign in with Tavern")).to_be_visible()
        assert (await App(site, me.token).get("/me"))["sign_ins"] == []
        await me.close()
