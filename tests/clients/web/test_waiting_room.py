"""A waiting room says what is going on, and what its terms are."""

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER

pytestmark = IN_A_BROWSER


async def test_a_search_can_be_stopped_and_a_removal_asks_first_and_is_told(site, people, visitor):
    me, friend = await people("Anne", "Mary")
    table = await me.ok("create_table", seats=4)
    await friend.ok("join_table", table=table)
    anne = await (await visitor(site, player=me)).open(table)
    await anne.press("Find more players")
    await anne.sees("Quick match is looking for players.")
    await expect(anne.button("Start with bots")).to_be_visible()
    await anne.press("Stop searching")
    await me.until(lambda: me.view(table)["waiting"]["search"] == "possible")

    mary = await (await visitor(site, player=friend)).open(table)
    await me.close()
    async with anne.frozen():
        await mary.sees("Anne, the host, is away. In ")
    await mary.sees("The game starts when the table is full")

    await anne.press("Remove Mary")
    await expect(anne.dialog).to_contain_text("cannot sit down at this table again")
    assert friend.you(table)
    await anne.press("Remove")
    await mary.sees("The host removed you from this table")


async def test_a_slow_table_shares_its_link_and_ends_a_spectators_watch(site, people, visitor):
    anne = await (await visitor(site)).open()
    await anne.press("Create table")
    await anne.page.get_by_label("Kind of game").select_option(label="Slow: over days")
    await anne.page.get_by_text("More options").click()
    await anne.page.get_by_label("The lead goes round").check()
    await anne.page.get_by_label("Allow spectators").uncheck()
    await anne.press("Create")
    await anne.sees("1 round · 24 hr a turn · the lead goes round · no spectators")
    await anne.sees("Quick match cannot fill this table")
    link = await anne.page.get_by_label("Invitation link").input_value()
    assert link == f"{site.http}/t/{anne.table}"

    onlooker = await visitor(site, locale="de-DE")
    await onlooker.page.goto(link)
    await expect(onlooker.page.get_by_role("listitem").first).to_contain_text("Gast ")
    await anne.press("Start with bots")
    await onlooker.sees("Dieser Tisch erlaubt keine Zuschauer.")
    await anne.press("Menu")
    await expect(anne.button("Settings")).to_be_visible()
    await expect(anne.button("Invite spectators")).to_be_hidden()
