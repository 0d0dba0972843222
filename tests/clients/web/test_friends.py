"""Friends, invitations, avatars and the boards, for a guest and for a lobby's user."""

import pytest
from playwright.async_api import expect

from tests.archive.club import Club
from tests.archive.databases import Sqlite
from tests.clients.web.looks import SMALL_PHONE, looks_right
from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.server import node_in_process
from tests.harness.wire import Wire, play_cards, seat_people
from tests.lobbies.desk import SOLO
from tests.players.app import App

pytestmark = [*IN_A_BROWSER, pytest.mark.needs("node")]


async def test_recent_players_become_friends_and_are_invited(site, people, visitor):
    wires = me, *_ = await people("Anne", "Mary", "J" * 32)
    ended = await seat_people(wires, rounds=1, turn_seconds=0)
    await play_cards(wires, ended, 60)
    mine, marys, jacks = (App(site, wire.token) for wire in wires)
    await marys.request("PUT", f"/me/friends/{me.id}")
    anne = await (await visitor(site, player=me, **SMALL_PHONE)).open(ended)
    await anne.page.get_by_role("button", name="About JJJ").click()
    await anne.press("Add as a friend")
    await anne.sees("Asked, with no answer yet")
    assert [one["id"] for one in (await jacks.get("/me/friends"))["asking"]] == [me.id]

    await anne.press("Close", "Home", "Friends", f"Stop asking {'J' * 32}")
    await expect(anne.button(f"Add: {'J' * 32}")).to_be_visible()
    await looks_right(anne)
    await anne.press("Accept: Mary", "Play: Mary")
    await anne.sees("Gathering the crew")
    await anne.press("Invite a friend or recent player", f"Invite: {'J' * 32}")
    await expect(anne.dialog.get_by_text("Invited", exact=True)).to_have_count(2)
    await looks_right(anne)
    for app in marys, jacks:
        [invitation] = (await app.get("/me/invitations"))["invitations"]
        assert (invitation["table"], invitation["from"]["name"]) == (anne.table, "Anne")

    await anne.go("friends")
    await anne.press("Remove Mary", "Remove")
    await expect(anne.button("Add: Mary")).to_be_visible()
    assert await mine.get("/me/friends") == {"friends": [], "asked": [], "asking": []}


async def test_an_avatar_is_chosen_and_shows_at_a_table(site, people, visitor):
    (me,) = await people("Anne")
    anne = await (await visitor(site, player=me, **SMALL_PHONE)).open()
    await anne.press("Me", "Choose an avatar")
    await anne.page.get_by_role("radio", name="Octopus").check()
    await anne.page.get_by_role("radio", name="Blue").check()
    await looks_right(anne)
    await anne.press("Save")
    await anne.glimpses("New tables will show it")

    await anne.page.reload()
    await anne.press("Home", "Play against bots")
    await expect(anne.page.locator(".game .colour-3 [href='#avatar-octopus']")).to_have_count(1)
    view = (await site.get(f"/v1/tables/{anne.table}")).json()["view"]
    assert view["seats"][0]["player"]["avatar"] == 3 * 12 + 7


async def test_a_lobbys_user_has_me_and_the_boards(redis, tmp_path, visitor):
    settings = {"archive_url": Sqlite(tmp_path / "archive.sqlite").url, "guests": False}
    async with node_in_process(redis.url, drain_seconds=0.1, **settings) as site:
        club = await Club.found(site)
        for _ in range(10):
            await club.game("Mary", "Anne", "Jack")
        opened = await club.open(SOLO)
        seat, table = opened["seats"][0], opened["table"]
        wire = await (await Wire.open(site.url)).hello(token=seat["token"])
        await wire.ok("join_table", table=table)
        await wire.play_out(table)
        await wire.close()
        anne = await visitor(site, **SMALL_PHONE)
        await anne.page.goto(seat["url"])

        await anne.press("Me")
        rank = anne.page.locator(".figures > div").filter(has_text="Rank")
        await expect(rank.get_by_role("definition")).to_have_text("2")
        for guests_only in "Rename", "Choose an avatar", "Get a recovery code":
            await expect(anne.button(guests_only)).to_have_count(0)
        await looks_right(anne)
        await anne.press("Leaderboard")
        await anne.sees("Your rank: 2")
        await anne.press("Season")
        lines = anne.page.get_by_role("list", name="Season").get_by_role("listitem")
        await expect(lines.locator(".total")).to_have_text(["+20", "0", "-20"])
        await expect(lines.nth(1)).to_contain_text("You · 10 games")
        await looks_right(anne)
        await anne.page.get_by_label("Month").select_option(index=1)
        await anne.sees("No rated game has ended in this month.")
        await anne.press("Back to the result")
        await expect(anne.page.get_by_role("list", name="Final places")).to_contain_text("Anne")

        await anne.page.goto(f"{site.http}/#me&token={(await club.token('Mary'))['token']}")
        await expect(rank.get_by_role("definition")).to_have_text("1")
        assert anne.page.url == f"{site.http}/#me&as=lobby"
        await anne.page.close()
