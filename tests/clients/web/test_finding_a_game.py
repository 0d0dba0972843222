from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, LAN_HOST, PHONE

pytestmark = IN_A_BROWSER

MARKUP = '<img src=x onerror="alert(1)">'


async def test_one_tap_deals_a_game_which_home_then_offers_to_resume(site, visitor):
    anne = await (await visitor(site, **PHONE)).open()
    await anne.button("Play against bots").tap()
    await expect(anne.hand).to_have_count(15)
    hand = await anne.names(anne.hand)

    await anne.press("Home", "Resume")
    await expect(anne.hand).to_have_count(15)
    assert await anne.names(anne.hand) == hand

    async with anne.page.expect_response("**/v1/me/tables?*status=unended*") as asked:
        await anne.press("Menu", "Leave the game", "Leave")
    assert (await (await asked.value).json())["tables"] == []
    await anne.page.get_by_label("Table code or link").fill("no such")
    await anne.press("Join")
    await anne.glimpses("There is no such table")
    await expect(anne.page.get_by_text("Your unfinished games")).to_be_hidden()


async def test_a_friend_joins_by_link_over_plain_http_and_markup_stays_text(site, visitor):
    host = await (await visitor(site, host=LAN_HOST)).open()
    assert not await host.page.evaluate("isSecureContext")
    await host.page.get_by_label("Your name").fill(MARKUP)
    await host.create_table(Seats=3, Rounds=1, Bot_pace="Instant")
    await host.press("Copy")
    await host.glimpses("Link copied")
    await expect(host.page.get_by_text("only on this computer")).to_be_hidden()

    friend = await visitor(site, host=LAN_HOST, **PHONE)
    await friend.page.goto(await host.page.get_by_label("Invitation link").input_value())
    await friend.sees(MARKUP)
    await friend.page.get_by_label("Your name").fill("Mary")
    await friend.press("Take a seat")
    await host.sees("Mary")
    await host.press("Start with bots")
    await expect(friend.hand).to_have_count(20)
    await expect(friend.seat(MARKUP)).to_contain_text(MARKUP)
    assert await friend.page.locator("img").count() == 0

    for each in (host, friend):
        await each.press("Menu", "Let a bot play for me")
    await expect(friend.page.get_by_role("list", name="Final places")).to_contain_text(MARKUP)
    await host.press("Rematch")
    await friend.sees("offers a rematch")
    await friend.press("Rematch")
    for each in (host, friend):
        await expect(each.hand).to_have_count(20)
    assert friend.page.url == host.page.url


async def test_a_public_table_a_typed_code_and_a_quick_match_each_give_a_seat(
    site, people, visitor
):
    (mary,) = await people("Mary")
    table = await mary.ok("create_table", seats=4, options={"public": True})
    anne = await (await visitor(site)).open()
    await anne.page.get_by_role("region", name="Public tables").get_by_role("button").click()
    await anne.sees("only on this computer")
    assert anne.table == table
    await anne.press("Take a seat")
    await mary.until(lambda: mary.view(table)["seats"][1]["player"])
    await expect(anne.button("Take a seat")).to_be_hidden()
    await anne.press("Leave")
    await mary.until(lambda: mary.view(table)["seats"][1]["player"] is None)

    await anne.page.get_by_label("Your name").fill("A\u202eB")
    await anne.page.get_by_label("Table code or link").fill(f" {table[:5]}-{table[5:]}".lower())
    await anne.press("Join")
    await anne.glimpses("That name cannot be used")
    await expect(anne.button("Join")).not_to_have_attribute("aria-busy", "true")
    await anne.page.get_by_label("Your name").fill("Anne")
    await anne.press("Join")
    player = await mary.until(lambda: mary.view(table)["seats"][1]["player"])
    assert player["name"] == "Anne"

    await anne.press("Leave", "Quick match", "Find a game")
    await anne.glimpses("Bots take the empty seats in")
    site.clock.advance(seconds=15)
    await expect(anne.hand).to_have_count(15)
