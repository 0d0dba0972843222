"""The table says what happened, and why."""

import asyncio
import re

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, PHONE, Cable, spoken, unended_tables
from tests.harness.server import eventually
from tests.harness.wire import level, play_cards, seat_people, to_play

pytestmark = IN_A_BROWSER

TIE = "French 15 took the Cannon Fire: of equal ranks, the one played last."


async def tap_even_if_shaded(visitor, card):
    await visitor.card(card).locator("..").tap(position={"x": 12, "y": 16})


async def preset_table(wire, preset):
    options = {"turn_seconds": 0, "bot_delay_ms": 0}
    return await wire.ok("create_table", seats=4, bots=["easy"] * 3, preset=preset, options=options)


async def until_turn_of(wire, wires, table):
    while to_play(wires, table) is not wire:
        await play_cards(wires, table, 1)


async def test_the_hard_cases_are_put_into_words(site, people, visitor):
    (me,) = await people("Anne")
    anne = await (await visitor(site, player=me, **PHONE)).open()
    for preset, words in [
        ("joker_lead", "After a Joker, your card sets the nation. A Pirate starts Cannon Fire."),
        ("two_jokers", "After two Jokers, your card sets the nation."),
        ("forced_blackbeard", "Blackbeard is your only British card, so you must play him."),
    ]:
        table = await preset_table(me, preset)
        await anne.go(f"table={table}")
        await expect(anne.prompt).to_contain_text(words)
        await expect(anne.announcements).to_contain_text(words)

    shaded = me.you(table)["hand"][-1]
    await tap_even_if_shaded(anne, shaded)
    await expect(anne.prompt).to_contain_text(f"Not {spoken(shaded)}: British was led")
    await anne.press("Hint")
    await expect(anne.prompt).to_contain_text("A bot would play British 13, Blackbeard.")
    await expect(anne.page.get_by_role("group", name="Anne, You, 15 cards")).to_be_visible()
    await expect(anne.page.get_by_role("group", name=", Bot, ")).to_have_count(3)

    await anne.go(f"table={await preset_table(me, 'cannon_fire_tie')}")
    await expect(anne.prompt).to_contain_text("Play any card. The highest rank takes it")
    await tap_even_if_shaded(anne, "F15")
    await expect(anne.prompt).to_contain_text(TIE)
    await expect(anne.announcements).to_contain_text(f"You take the trick: 1 point. {TIE}")
    await anne.press("Last trick")
    await expect(anne.dialog).to_contain_text(TIE)


async def test_a_second_enter_or_tap_after_taking_a_trick_leads_no_card(site, people, visitor):
    (me,) = await people("Anne")
    anne = await visitor(site, player=me, **PHONE)
    await anne.page.clock.install(time=0)
    await anne.page.clock.pause_at(3600)
    await anne.open()

    for keyboard, gap_ms in [(True, 150), (False, 550)]:
        table = await preset_table(me, "cannon_fire_tie")
        await anne.go(f"table={table}")
        await expect(anne.legal).to_have_count(15)
        box = await anne.card("F15").bounding_box()

        async def strike(keyboard=keyboard, box=box):
            if keyboard:
                await anne.page.keyboard.press("Enter")
            else:
                await anne.page.touchscreen.tap(box["x"] + 15, box["y"] + 25)

        await anne.card("F15").focus()
        await strike()
        await expect(anne.prompt).to_contain_text("You take 1 point")
        await anne.page.clock.run_for(gap_ms)
        await strike()
        await anne.page.clock.run_for(2000)
        await expect(anne.prompt).to_contain_text("Your lead")
        await expect(anne.legal).to_have_count(14)
        # Had a stray card been sent, it would be ahead of this one.
        await anne.card("B1").press("Enter")
        await me.until(lambda table=table: len(me.you(table)["hand"]) < 14)
        mine = [play["card"] for play in me.events(table, "card_played") if play["seat"] == 0]
        assert mine == ["F15", "B1"]


async def test_the_lessons_follow_one_another_and_leave_no_table_behind(site, people, visitor):
    (me,) = await people("Anne")
    anne = await (await visitor(site, player=me)).open()
    await anne.press("Learn to play", "Start: Following a nation")
    for card, title, onwards in [
        ("F12", "Following a nation", "Next lesson"),
        ("F15", "Cannon Fire", "Next lesson"),
        ("P8", "Jokers", "Next lesson"),
        ("B13", "Blackbeard", "Play on"),
    ]:
        await expect(anne.dialog).to_have_accessible_name(title)
        await anne.press("Try it")
        await anne.card(card).press("Enter")
        await expect(anne.hand).to_have_count(14)
        site.clock.advance(seconds=1)
        await expect(anne.dialog.get_by_role("img", name=spoken(card), exact=True)).to_be_visible()
        await expect(anne.dialog).to_contain_text("took it")
        await anne.press(onwards)

    await anne.press("Home", "Learn to play")
    await expect(anne.dialog.get_by_text("Done")).to_have_count(4)

    async def none_is_left():
        return await unended_tables(me) == []

    await eventually(none_is_left)


async def test_dialogs_keep_up_and_a_void_and_a_leaver_are_named(site, people, visitor):
    wires = me, mary, jack = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0, rounds=12)
    anne = await (await visitor(site, player=me)).open(table)

    await anne.press("Last trick")
    await expect(anne.dialog).to_contain_text("No trick has been taken yet")
    await play_cards(wires, table, 3)
    cards = anne.dialog.get_by_role("img")
    await expect(cards).to_have_count(3)
    assert await anne.names(cards) == list(map(spoken, me.view(table)["last_trick"]["cards"]))
    # Outside a modal dialog, a screen reader would hear nothing.
    await expect(anne.dialog.get_by_role("log")).to_contain_text("the trick: ")
    await anne.press("Close", "Scores")

    def void():
        trick, you = me.view(table)["trick"], me.you(table)
        led = trick["nation"] and not trick["cannon_fire"] and trick["nation"][0].upper()
        return led and you["legal"] and all(card[0] != led for card in you["hand"])

    while not (void() and any(me.view(table)["points"])):
        await play_cards(wires, table, 1)
    view = me.view(table)
    totals = [str(total + more) for total, more in zip(view["totals"], view["points"], strict=True)]
    await expect(anne.dialog.locator("td:last-child")).to_have_text(totals)
    await anne.press("Close")
    await expect(anne.prompt).to_contain_text(re.compile("Play any card.*You hold no"))

    await mary.ok("unwatch", table=table)
    await jack.ok("leave_table", table=table)
    await expect(anne.seat("Mary")).to_contain_text("Away")
    await expect(anne.seat("Jack")).to_contain_text("Left")
    await anne.glimpses("Jack has left. A bot plays on in that seat.")
    await expect(anne.announcements).to_contain_text("Jack has left.")


async def test_a_clock_that_runs_out_says_what_was_played_and_what_comes_next(
    site, people, visitor, monkeypatch
):
    start = site.clock.now()
    monkeypatch.setattr(site.clock, "now", lambda: start + site.clock.skew)
    wires = me, _, _ = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=600, bot_delay_ms=0)
    await until_turn_of(me, wires, table)
    anne = await (await visitor(site, player=me)).open(table)
    await expect(anne.legal.first).to_be_visible()
    site.clock.advance(seconds=595)
    await wires[1].ok("emote", table=table, emote="hello")
    await expect(anne.announcements).to_contain_text(re.compile(r"\d seconds? left\."))

    for left, words in [
        (19, "Time ran out, so {} was played for you. Next time, a bot takes over."),
        (18, "Time ran out again, so {} was played. A bot plays until you are back."),
    ]:
        await until_turn_of(me, wires, table)
        site.clock.advance(seconds=600)
        await me.until(lambda left=left: len(me.you(table)["hand"]) == left)
        await level(wires, table)
        card = [play for play in me.events(table, "card_played") if play["seat"] == 0][-1]["card"]
        await anne.glimpses(words.format(spoken(card)))

    await anne.sees("I'm back")
    await anne.page.evaluate("shown = ''")
    others = [asyncio.create_task(wire.play_out(table)) for wire in wires[1:]]
    await me.until(lambda: len(me.you(table)["hand"]) < 17)
    for other in others:
        other.cancel()
    await anne.glimpses("A bot played")
    assert not re.search("Your (turn|lead)", await anne.page.evaluate("shown"))


async def test_with_the_link_down_a_card_waits_and_a_cancelled_leave_is_dropped(
    site, people, visitor
):
    wires = me, mary, _ = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0)
    await until_turn_of(me, wires, table)
    anne = await visitor(site, player=me)
    cable = await Cable.plug_in(anne)
    await anne.open(table)
    await expect(anne.legal.first).to_be_visible()

    await cable.pull()
    banner = await anne.page.get_by_text("Reconnecting").bounding_box()
    assert banner["y"] + banner["height"] <= (await anne.button("Menu").bounding_box())["y"]
    await anne.press("Menu", "Leave the game", "Leave", "Stay")
    card = me.you(table)["legal"][0]
    await anne.card(card).press("Enter")
    await expect(anne.prompt).to_contain_text(f"Sending…{spoken(card)} will be played as soon as")
    await cable.mend()

    await expect(anne.hand).to_have_count(19)
    await mary.until(lambda: mary.view(table)["cards_left"][0] == 19)
    assert not any(
        update["view"].get("seats", [{}])[0].get("left") for update in mary.updates(table)
    )
    assert anne.table == table
