"""A rematch says how it stands, and nobody drops out of one by accident."""

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.wire import play_cards, seat_people

pytestmark = IN_A_BROWSER


async def a_finished_game(wires, **options):
    table = await seat_people(wires, turn_seconds=0, rounds=1, bot_delay_ms=0, **options)
    await play_cards(wires, table, 60)
    return table


def seated(wire, table):
    return {s["player"]["name"]: s["connected"] for s in wire.view(table)["seats"] if s["player"]}


async def test_it_says_who_has_joined_who_has_gone_and_who_may_start(site, people, visitor):
    wires = anne, me, cara, dan = await people("Anne", "Bob", "Cara", "Dan")
    table = await a_finished_game(wires)
    await anne.ok("rematch", table=table)
    bob = await (await visitor(site, player=me)).open()
    await expect(bob.region("Waiting for you")).to_contain_text("RematchOffered by Anne")
    await bob.press("Accept")
    offer = bob.page.locator(".offer")
    await expect(offer).to_have_text(
        "Anne offers a rematch. Joined: Bob. Waiting for Cara and Dan. Anne can start with bots."
    )

    await cara.ok("unwatch", table=table)
    await anne.close()
    await expect(offer).to_have_text(
        "Anne offered a rematch. Joined: Bob. Waiting for Dan. "
        "Joined, but not here now: Anne. Gone: Cara."
    )
    await bob.sees("someone who is here can start with bots")
    site.clock.advance(seconds=30)
    await expect(offer).to_contain_text("You can start with bots.")

    await dan.ok("rematch", table=table)
    await bob.press("Withdraw")
    await expect(offer).to_contain_text("Anne offered a rematch. Joined: Dan.")


async def test_a_second_tap_coach_replay_and_home_all_leave_the_player_in(site, people, visitor):
    wires = me, mary, jack = await people("Anne", "Mary", "Jack")
    table = await a_finished_game(wires)
    anne = await (await visitor(site, player=me)).open(table)
    # The second tap comes as soon as another button is under the finger.
    await anne.page.evaluate("""() => new MutationObserver((_, observer) => {
      const button = [...document.querySelectorAll("button")].find(b => b.innerText == "Withdraw");
      if (!button) return;
      observer.disconnect();
      button.click();
      window.tappedTwice = true;
    }).observe(document, { childList: true, subtree: true })""")
    await anne.button("Rematch").click()
    await anne.page.wait_for_function("() => window.tappedTwice")
    await expect(anne.button("Withdraw")).to_be_enabled()
    successor = await mary.ok("rematch", table=table)
    assert seated(mary, successor) == {"Anne": True, "Mary": True}

    await anne.press("Home")
    await mary.until(lambda: seated(mary, successor) == {"Anne": False, "Mary": True})
    await anne.sees("Rematch: waiting for the others")
    await anne.press("Resume")
    await anne.sees("You have offered a rematch. Joined: Mary. Waiting for Jack.")
    await expect(anne.page.get_by_label("Invitation link")).to_be_hidden()

    await anne.press("Coach")
    await expect(anne.page.locator(".plot")).to_be_visible()
    await anne.go(f"replay={table}")
    await anne.press("Next trick")
    await jack.ok("rematch", table=table)
    await expect(anne.hand).to_have_count(20)
    assert anne.table == successor


async def test_a_replay_does_not_write_its_address_over_the_next_screens(site, people, visitor):
    wires = me, _, _ = await people("Anne", "Mary", "Jack")
    table = await a_finished_game(wires)
    anne = await visitor(site, player=me)
    await anne.page.clock.install(time=0)
    await anne.page.clock.pause_at(3600)
    await anne.page.goto(f"{site.http}/#replay={table}")
    await anne.press("Next trick")
    # The address changes at once, and a timer that is due may run before the page is told.
    await anne.page.evaluate("route => history.pushState(null, '', route)", f"#table={table}")
    await anne.page.clock.run_for(1000)
    await anne.page.evaluate("dispatchEvent(new Event('hashchange'))")
    assert anne.table == table
    await expect(anne.button("Rematch")).to_be_visible()


async def test_one_that_began_or_was_played_offers_to_watch_or_ask_again(site, people, visitor):
    wires = me, mary, _ = await people("Anne", "Mary", "Jack")
    table = await a_finished_game(wires)
    anne = await (await visitor(site, player=me)).open(table)
    successor = await mary.ok("rematch", table=table)
    await anne.sees("Mary offers a rematch")
    async with anne.frozen(warned=False):
        await mary.ok("start", table=successor, level="easy")
    await anne.sees("The rematch has begun without you.")
    watch = anne.page.get_by_role("link", name="Watch")
    await expect(watch).to_have_attribute("href", f"#table={successor}&watch")

    await mary.play_out(successor)
    await anne.sees("The rematch is over.")
    await anne.press("Ask again")
    await anne.sees("You have offered a rematch.")
    await mary.until(lambda: mary.view(table)["rematch"] not in (successor, None))
