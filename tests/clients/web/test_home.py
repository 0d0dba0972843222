"""Home leads with what waits for the player, and loses nothing that they began."""

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, OPERATOR, unended_tables
from tests.harness.wire import seat_people, to_play
from tests.players.app import App

pytestmark = IN_A_BROWSER


async def test_turns_and_invitations_come_first_and_nothing_that_the_server_lacks(
    site, people, visitor
):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=86_400)
    me = to_play(wires, table)
    (friend,) = await people("Grace")
    await App(site, friend.token).ok("PUT", f"/me/friends/{me.id}")
    await App(site, me.token).ok("PUT", f"/me/friends/{friend.id}")
    invited = await friend.ok("create_table", seats=3)
    await friend.ok("invite", table=invited, player=me.id)

    anne = await (await visitor(site, player=me)).open()
    rows = anne.region("Waiting for you").get_by_role("listitem")
    await expect(rows).to_contain_text(["Your turn24 hr left", "InvitationFrom Grace"])
    assert await anne.names(anne.page.get_by_role("region")) == [
        "Waiting for you",
        "Deal of the day",
    ]
    daily = anne.region("Deal of the day").get_by_role("link")
    await expect(daily).to_have_attribute("href", "#tournament=daily")
    await anne.press("Dismiss: Invitation")
    await expect(rows).to_have_count(1)
    assert await App(site, me.token).get("/me/invitations") == {"invitations": []}

    site.parts.context.lacks.add("tournaments")
    await anne.page.reload()
    await expect(rows).to_have_count(1)
    await expect(anne.region("Deal of the day")).to_be_hidden()


async def test_a_game_that_was_cut_short_is_a_row_with_its_cause(site, people, visitor):
    wires = me, _, _ = await people("Anne", "Mary", "Jack")
    ended, idle = [await seat_people(wires, turn_seconds=0) for _ in range(2)]
    anne = await (await visitor(site, player=me)).open()
    await expect(anne.page.get_by_role("link", name="Resume")).to_have_count(2)
    async with anne.frozen():
        await App(site, OPERATOR).ok("DELETE", f"/admin/tables/{ended}")
    news = anne.region("Waiting for you")
    await expect(news).to_contain_text("The server’s operator ended this game. With Mary and Jack")
    await anne.press("Dismiss: Table closed")
    await expect(anne.page.get_by_text("Table closed")).to_be_hidden()

    site.clock.advance(seconds=7 * 86_400)
    await me.until(lambda: me.view(idle)["result"])
    await expect(news).to_contain_text("Game abandonedNothing happened here for too long.")
    await anne.press("Me")
    games = anne.page.get_by_role("list", name="Recent games")
    await expect(games).to_contain_text("operator ended this game")
    await expect(games).to_contain_text("Nothing happened here for too long.")


async def test_a_name_and_a_lesson_are_kept_and_a_fault_shows_at_the_name(site, visitor):
    anne = await (await visitor(site)).open()
    name = anne.page.get_by_label("Your name")
    await name.fill("A\u202eB")
    await anne.press("Quick match")
    await expect(anne.page.locator(".fault")).to_contain_text("That name cannot be used")
    await expect(anne.dialog).to_be_hidden()

    await name.fill("Anne")
    await anne.press("Learn to play", "Start: Jokers", "Try it")
    await expect(anne.seat("Anne")).to_be_visible()
    await anne.press("Home")
    await anne.sees("Lesson: Jokers")
    await anne.press("Resume")
    await expect(anne.dialog).to_have_accessible_name("Jokers")

    await anne.press("Try it", "Home")
    await name.fill("Bonny")
    await anne.press("Me")
    await anne.sees("Recent games")
    await expect(name).to_have_value("Bonny")
    await name.fill("   ")
    await anne.press("Rename")
    await expect(anne.page.locator(".fault")).to_contain_text("needs a visible character")
    assert "Saved" not in await anne.page.evaluate("shown")


async def test_find_a_game_asks_about_an_unfinished_one(site, people, visitor):
    (me,) = await people("Anne")
    first = await me.ok("quick_match", seats=4)
    site.clock.advance(seconds=15)
    await me.until(lambda: me.view(first)["status"] == "playing")
    anne = await (await visitor(site, player=me)).open()
    await anne.press("Quick match", "Find a game")
    await expect(anne.dialog).to_have_accessible_name("You are still in a quick match")
    await anne.press("Leave it and find another")
    await anne.sees("Looking for players")
    assert await unended_tables(me) == [anne.table] != [first]
