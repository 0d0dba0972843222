import re

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, spoken
from tests.harness.server import ServerProcess
from tests.harness.wire import Wire, level, play_cards, seat_people, to_play

pytestmark = IN_A_BROWSER


async def test_a_whole_game_by_keyboard_then_its_replay_and_a_rematch(site, visitor):
    anne = await (await visitor(site, reduced_motion="no-preference")).open()
    await anne.create_table(Seats=6, Bots=5, Rounds=1, Bot_pace="Instant", Bot_level="Easy")
    table, played = anne.table, []
    await anne.legal.first.focus()
    for left in range(10, 0, -1):
        await expect(anne.hand).to_have_count(left)
        await expect(anne.legal.first).to_be_focused()
        await anne.page.keyboard.press("ArrowLeft")
        await expect(anne.legal.last).to_be_focused()
        played.append(await anne.legal.last.get_attribute("aria-label"))
        await anne.page.keyboard.press("Enter")

    places = anne.page.get_by_role("list", name="Final places").get_by_role("listitem")
    await expect(places).to_have_count(6)
    record = (await site.get(f"/v1/tables/{table}/record")).json()
    (round_,) = record["rounds"]
    assert [spoken(p["card"]) for p in round_["plays"] if p["seat"] == 0] == played
    totals = await places.locator(".total").all_inner_texts()
    assert list(map(int, totals)) == sorted(record["totals"])

    await anne.press("Replay")
    hands = anne.page.get_by_role("list", name="Hands").locator(".cards").get_by_role("img")
    await expect(hands).to_have_count(60)
    assert await anne.names(hands) == [spoken(card) for hand in round_["hands"] for card in hand]
    await anne.press("Next trick", "Next trick", "Previous card")
    await expect(hands).to_have_count(49)
    await anne.sees(f"plays {spoken(round_['plays'][10]['card'])}.")

    await anne.press("Back to the result", "Rematch")
    await expect(anne.hand).to_have_count(10)
    assert anne.table != table


async def test_a_reload_and_a_server_restart_in_mid_trick_keep_the_seat(redis, tmp_path, visitor):
    async with ServerProcess(tmp_path, redis_url=redis.url) as server:
        wires = [await (await Wire.open(server.url)).hello() for _ in range(3)]
        table = await seat_people(wires, turn_seconds=0)
        ((_, lead),) = await play_cards(wires, table, 1)
        me = to_play(wires, table)
        anne = await (await visitor(server, player=me)).open(table)
        await expect(anne.hand).to_have_count(20)

        await anne.page.reload()
        await expect(anne.page).to_have_title(re.compile("Your turn"))
        assert await anne.names(anne.hand) == list(map(spoken, me.you(table)["hand"]))
        assert await anne.names(anne.legal) == list(map(spoken, me.you(table)["legal"]))

        await server.kill()
        await anne.sees("Reconnecting")
        await anne.legal.first.press("Enter")
        await server.start()
        await anne.page.evaluate("dispatchEvent(new Event('online'))")

        cards = [lead["card"], me.you(table)["legal"][0]]
        await expect(anne.trick).to_have_count(2)
        assert await anne.names(anne.trick) == list(map(spoken, cards))
        assert (await server.get(f"/v1/tables/{table}")).json()["view"]["trick"]["cards"] == cards
        await expect(anne.page.get_by_text("Reconnecting")).to_be_hidden()
        await expect(anne.page).to_have_title("Blackbeard")


async def test_a_taken_trick_lingers_and_can_be_seen_again(site, people, visitor):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0)
    await play_cards(wires, table, 2)
    spectator = await visitor(site)
    await spectator.page.clock.install(time=0)
    await spectator.page.clock.pause_at(3600)
    await spectator.open(table)
    await spectator.sees("You are watching")
    await expect(spectator.hand).to_have_count(0)

    await play_cards(wires, table, 2)
    view = wires[0].view(table)
    taken = list(map(spoken, view["last_trick"]["cards"]))
    taker = view["seats"][view["last_trick"]["taker"]]["player"]["name"]
    await expect(spectator.announcements).to_contain_text(f"{taker} takes the trick")
    await spectator.page.clock.run_for(1000)
    assert await spectator.names(spectator.trick) == taken

    await spectator.page.clock.resume()
    await expect(spectator.trick).to_have_count(1)
    await spectator.press("Last trick")
    assert await spectator.names(spectator.page.get_by_role("dialog").get_by_role("img")) == taken
    await spectator.sees(f"{taker} took it")


async def test_the_table_shows_cannon_fire_the_points_taken_and_each_new_round(
    site, people, visitor
):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0, rounds=2)
    while not (pirates := _pirates_to_lead(wires, table)):
        await play_cards(wires, table, 3)
    anne = await (await visitor(site, player=wires[0])).open(table)
    await anne.sees("Round 1 of 2")

    leader = to_play(wires, table)
    await leader.ok("play", **await leader.my_turn(table) | {"card": pirates[0]})
    await anne.sees("Cannon Fire")
    await expect(anne.announcements).to_contain_text("Cannon Fire")
    await level(wires, table)
    await play_cards(wires, table, 2)
    view = wires[0].view(table)
    taker = view["seats"][view["last_trick"]["taker"]]["player"]["name"]
    await expect(
        anne.seat(taker).get_by_role("img", name=spoken(pirates[0]), exact=True)
    ).to_be_visible()

    await play_cards(wires, table, 60 - view["turn"]["number"])
    await anne.glimpses("After round 1")
    await anne.sees("Round 2 of 2")
    await expect(anne.hand).to_have_count(20)
    await anne.press("Scores")
    totals = anne.page.get_by_role("dialog").locator("td:last-child")
    await expect(totals).to_have_text(list(map(str, wires[0].view(table)["totals"])))


def _pirates_to_lead(wires, table):
    return [card for card in to_play(wires, table).you(table)["legal"] if card[0] == "P"]


async def test_a_wrong_clock_autopilot_emotes_and_absence(site, people, visitor):
    wires = me, mary, jack = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=110)
    while to_play(wires, table) is not mary:
        await play_cards(wires, table, 1)
    anne = await visitor(site, player=me)
    await anne.page.clock.set_system_time(site.clock.now() / 1000 + 600)
    await anne.open(table)
    await expect(anne.page.get_by_role("timer")).to_have_text(
        re.compile(r"^(0:[3-5]\d|1:[0-5]\d)$")
    )

    await anne.press("Say something", "Arr!")
    await mary.until(lambda: mary.events(table, "emoted"))
    await expect(anne.announcements).to_contain_text("You say: Arr!")
    await jack.ok("unwatch", table=table)
    await expect(anne.seat("Jack")).to_contain_text("Away")

    await anne.press("Menu", "Let a bot play for me")
    await mary.until(lambda: mary.view(table)["seats"][0]["autopilot"])
    await anne.press("I'm back")
    await mary.until(lambda: not mary.view(table)["seats"][0]["autopilot"])
