"""The deal of the day, a tournament among friends, and its standings on a wall."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.looks import SMALL_PHONE, looks_right
from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.server import node_in_process
from tests.harness.wire import FAST, Wire
from tests.lobbies.desk import Desk
from tests.players.app import App
from tests.tournaments.club import Entrant, counted, make, reaches, results, standings, users

pytestmark = [*IN_A_BROWSER, pytest.mark.needs("node")]


def rows(visitor, name="Standings"):
    return visitor.page.get_by_role("list", name=name, exact=True).get_by_role("listitem")


async def test_the_daily_deal_gives_one_table_and_leads_to_yesterdays(site, people, visitor):
    me, other = await people("Anne", "Mary")
    yesterday = (await App(site, other.token).get("/tournaments/daily"))["tournament"]
    site.clock.advance(seconds=86_400)
    await reaches(App(site, other.token), yesterday, "ended")
    anne = await (await visitor(site, player=me, **SMALL_PHONE)).open()
    await anne.press("Tournaments")
    await anne.sees("Those that you enter or make")
    await looks_right(anne)
    await anne.press("Today’s deal", "Play")
    await expect(anne.hand).to_have_count(15)
    table = anne.table

    await anne.go("tournament=daily")
    await anne.press("Go to your table")
    await expect(anne.hand).to_have_count(15)
    assert anne.table == table
    await anne.go("tournament=daily")
    await anne.press("Yesterday’s deal")
    await anne.sees("Ended · 0 entrants")
    await anne.go("tournament=NOSUCH")
    await anne.sees("There is no such tournament")


async def test_a_solo_shows_my_percent_and_once_ended_how_others_played(site, people, visitor):
    me, rival = (Entrant(site, wire) for wire in await people("Anne", "<b>Mary</b>"))
    id = await make(rival, name="Friday <i>cup</i>")
    theirs = await rival.play_solo(id, choose=-1)
    table = await me.play_solo(id)
    mine = next(line for line in await counted(me, id, 2) if line["player"]["id"] == me.id)
    anne = await (await visitor(site, player=me.wire, **SMALL_PHONE)).open(table)
    score = anne.page.locator(".own-score")
    await expect(score).to_contain_text(f"Rank {mine['rank']} of 2")
    percent = await score.locator("strong").inner_text()
    assert float(percent.rstrip("%")) == pytest.approx(mine["percent"], abs=0.051)
    await expect(anne.button("Rematch")).to_have_count(0)
    await looks_right(anne)

    await anne.press("Share your result")
    title, bar, line, link = (await anne.page.locator(".shared-result").inner_text()).split("\n")
    assert title == "Blackbeard · Friday <i>cup</i>"
    assert re.fullmatch("█*░*", bar)
    assert (len(bar), bar.count("█")) == (10, int(mine["percent"] / 10 + 0.5))
    assert line == f"{percent} · Rank {mine['rank']} of 2 · so far"
    assert link == f"{site.http}/#tournament={id}"
    await anne.press("Close", "Replay")
    await anne.sees("Round 1, as dealt.")
    for sealed in (f"replay={theirs}", f"tournament={id}&deal=1"):
        await anne.go(sealed)
        await expect(anne.page.get_by_role("alert")).to_contain_text("tournament")
        await anne.press("Home")

    await rival.ok("POST", f"/tournaments/{id}/end")
    await reaches(me, id, "ended")
    await anne.join_by(f"Beat that! {link}.")
    await expect(rows(anne)).to_have_count(2)
    await looks_right(anne)
    await anne.press("Deal 1")
    points = {result["table"]: result["points"][0] for result in await results(me, id, 1)}
    await expect(anne.page.locator(".spread .own")).to_contain_text(f"{points[table]} point")
    counts = await rows(anne, "Points taken with these cards").all_inner_texts()
    assert sum(int(re.search(r"(\d+)×", text)[1]) for text in counts) == 10
    row = rows(anne, "Tables").filter(has_text="<b>Mary</b>")
    await expect(row).to_contain_text(f"{points[theirs]} point")
    await looks_right(anne)
    await row.get_by_role("link", name="Replay").click()
    await anne.sees("Round 1, as dealt.")
    assert theirs in anne.page.url


async def test_a_player_makes_a_tournament_and_directs_it(site, people, visitor):
    me, *others = (Entrant(site, wire) for wire in await people("Anne", "Mary", "Jack"))
    anne = await (await visitor(site, player=me.wire, **SMALL_PHONE)).open()
    await anne.press("Tournaments", "Make a tournament")
    await anne.dialog.get_by_label("Name").fill("Club night")
    await anne.dialog.get_by_role("combobox", name="Games").select_option("3")
    await anne.dialog.get_by_label("Start").fill("2001-01-01T20:00")
    await looks_right(anne)
    await anne.press("Create")
    await anne.glimpses("Choose a start within the next 31 days")
    await anne.dialog.get_by_label("Start").fill("")
    await anne.press("Create")
    await expect(anne.button("Start now")).to_be_disabled()
    id = (await anne.page.get_by_label("Link to the tournament").input_value()).split("=")[1]
    made = await me.get(f"/tournaments/{id}")
    assert (made["name"], made["format"], made["games"]) == ("Club night", "live", 3)

    for other in others:
        await other.enter(id)
    await anne.press("Enter", "Withdraw", "Disqualify Jack", "Disqualify")
    await expect(rows(anne)).to_have_text([re.compile("Mary")])
    await looks_right(anne)
    for action, state in ("Start now", "Game 1 of 3"), ("End now", "Ended"):
        await anne.press(action)
        await anne.dialog.get_by_role("button", name=action).click()
        await anne.sees(state)
    await expect(anne.button("Call it off")).to_be_hidden()


async def test_a_lobbys_user_is_taken_to_each_table_while_a_wall_follows(redis, visitor):
    async with node_in_process(redis.url, drain_seconds=0.1, guests=False) as site:
        desk = await Desk.add(site)
        lobby = App(site, desk.key)
        options = FAST | {"turn_seconds": 600}
        id = await make(lobby, "live", games=2, players=users("Anne"), options=options)
        token = (await desk.token("Anne"))["token"]
        me = Entrant(site, await (await Wire.open(site.url)).hello(token=token))
        wall = await visitor(site, viewport={"width": 1280, "height": 720})
        sent = []
        wall.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
        await wall.page.goto(f"{site.http}/#tournament={id}&standings")
        await wall.sees("Not started yet · 1 entrant")
        anne = await visitor(site, **SMALL_PHONE)
        await anne.page.goto(f"{site.http}/#tournament={id}&token={token}")
        await anne.sees("You are in.")
        assert token not in anne.page.url

        await lobby.ok("POST", f"/tournaments/{id}/start")
        await expect(anne.hand).to_have_count(10)
        first = anne.table
        await anne.go(f"me&as={first}")
        await me.play(first)
        await anne.glimpses("Game 2 of 2 begins.")
        await expect(anne.hand).to_have_count(10)
        assert anne.table == await me.seated(id, 2) != first
        await me.play(anne.table)
        await anne.sees("Rank 1 of 1")
        await expect(rows(anne)).to_contain_text(["2 deals"])
        await looks_right(anne)

        await wall.sees("Ended")
        [line] = await standings(lobby, id)
        await expect(rows(wall)).to_contain_text([f"2 deals · {line['points']} point"])
        assert await wall.barriers() == []
        assert sent == [], "a wall is no guest"
        await me.wire.close()
        await anne.page.close()
