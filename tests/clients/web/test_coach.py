"""The coach, from the result and in the replay."""

import asyncio
from typing import get_args

import pytest
from playwright.async_api import expect

from blackbeard_protocol.review import Why
from blackbeard_server.bots.processes import Worker
from tests.clients.web.looks import SMALL_PHONE, looks_right
from tests.clients.web.visitor import IN_A_BROWSER, spoken
from tests.coach.asking import ask
from tests.harness.wire import FAST
from tests.players.app import App

pytestmark = [*IN_A_BROWSER, pytest.mark.needs("node")]


@pytest.fixture(autouse=True)
def search_in_this_process(monkeypatch):
    """A worker has the lowest priority, and gets next to no CPU beside other tests' browsers."""
    monkeypatch.setattr(Worker, "run", lambda _, call: call[0](*call[1]))


async def game_with_slips(site, wire):
    """Gives the table, and its cards that were not good, the costliest first."""
    app = App(site, wire.token)

    async def review(round):
        # Asking more often would take the CPU from the search.
        while (answer := await ask(app, table, round)).status_code == 202:
            await asyncio.sleep(int(answer.headers["Retry-After"]))
        return answer.raise_for_status().json()

    while True:
        table = await wire.ok(
            "create_table", seats=4, bots=["easy"] * 3, options=FAST | {"rounds": 2}
        )
        await wire.play_out(table)
        rounds = [await review(1), await review(2)]
        if slips := [c for round in rounds for c in round["cards"] if c["verdict"] != "good"]:
            return table, sorted(slips, key=lambda card: -card["cost"])


async def test_the_costliest_card_comes_first_as_its_player_saw_it(site, people, visitor):
    me, stranger = await people("Anne", "Mary")
    table, slips = await game_with_slips(site, me)
    worst, record = slips[0], (await site.get(f"/v1/tables/{table}/record")).json()
    round, played = divmod(worst["turn"], 60)
    before = [play["card"] for play in record["rounds"][round]["plays"][:played]]
    hand = [card for card in record["rounds"][round]["hands"][0] if card not in before]

    anne = await (await visitor(site, player=me, **SMALL_PHONE)).open(table)
    await anne.press("Coach")
    await expect(anne.page.locator(".position")).to_have_count(min(len(slips), 5))
    first = anne.page.get_by_role("region").first
    await expect(first.get_by_role("heading")).to_have_text(
        f"Round {round + 1}, trick {played // 4 + 1}"
    )

    async def shows_the_position(part):
        held = part.get_by_role("group", name="Your hand").get_by_role("img")
        on_table = part.get_by_role("list", name="On the table").get_by_role("img")
        await expect(part.locator(".choices .better")).to_contain_text(spoken(worst["best"]))
        await expect(part.locator(".choices .chosen")).to_contain_text(spoken(worst["card"]))
        assert await anne.names(held) == [*map(spoken, hand)]
        assert await anne.names(on_table) == [*map(spoken, before[played - played % 4 :])]

    await shows_the_position(first)
    plot = anne.page.get_by_role("img", name="Points, round by round")
    await expect(plot.locator("polyline")).to_have_count(4)
    await expect(plot.locator("circle")).to_have_count(
        sum(card["verdict"] == "mistake" for card in slips)
    )
    await looks_right(anne)

    await first.get_by_role("link", name="See it in the replay").click()
    await anne.sees(f"Anne plays {spoken(worst['card'])}.")
    await anne.page.get_by_role("button", name="about").click()
    await shows_the_position(anne.dialog)
    await looks_right(anne)

    keys = await anne.page.evaluate(
        "import('./static/web/coach/en.js').then(({ en }) => Object.keys(en))"
    )
    assert {f"coach.why.{why}" for why in get_args(Why)} <= set(keys)

    mary = await visitor(site, player=stranger)
    await mary.page.goto(f"{site.http}/#coach={table}")
    await mary.sees("only through your own games")
