import asyncio
import re

import pytest

from blackbeard_client import Client
from blackbeard_protocol.cards import RANK
from blackbeard_terminal import cards, table_screen, words
from tests.clients.python.players import QUICK, against_bots, first_legal, my_turn
from tests.clients.python.proxy import Proxy
from tests.harness.server import eventually

MARKUP = "[b]x[/] [@click=a]$y"


def linger_for(monkeypatch, seconds):
    monkeypatch.setattr(table_screen, "LINGER_SECONDS", seconds)


async def test_a_whole_game_is_played_by_keys_and_then_a_rematch(run_terminal, anne, monkeypatch):
    linger_for(monkeypatch, 0.01)
    table = await against_bots(anne, rounds=2)
    async with run_terminal(anne, join=table.id) as terminal:
        await terminal.sees("Round 1 of 2")
        while terminal.table.view.result is None:
            await terminal.play_a_card()
        await terminal.sees("Press r for a rematch")

        record = await anne.record(table.id)
        first, second = (row[0] for row in record.scores)
        place = record.result.places[0]
        await terminal.sees_pattern(rf"{place}\w\w Anne +{first} +{second} +{first + second} ")
        assert {p.by for r in record.rounds for p in r.plays if p.seat == 0} == {"player"}

        await terminal.press("r")
        await terminal.sees("Round 1 of 2")
        assert terminal.table.id == (await anne.snapshot(table.id)).view.rematch


async def test_twenty_cards_fit_and_a_click_plays_the_one_under_it(run_terminal, anne):
    table = await anne.create_table(3, bots=["easy"] * 2, **QUICK)
    await my_turn(table)
    hand, card = table.you.hand, table.you.legal[-1]
    async with run_terminal(anne, join=table.id) as terminal:
        await terminal.sees("choose a card" if len(table.you.legal) > 1 else "enter plays")
        raised, lowered = terminal.text.splitlines()[19:21]
        for index, held in enumerate(hand):
            row = raised if held in table.you.legal else lowered
            assert row[index * 4 :][:3].strip() == str(RANK[held] or "J")

        await terminal.pilot.click(offset=(hand.index(card) * 4 + 1, 20))
        await table.until(lambda _: table.you.hand != hand)
        assert set(hand) - set(table.you.hand) == {card}


async def test_a_taken_trick_stays_in_sight_and_can_be_seen_again(run_terminal, anne, monkeypatch):
    linger_for(monkeypatch, 600)
    table = await against_bots(anne)
    async with run_terminal(anne, join=table.id) as terminal:
        await terminal.sees("Round 1")
        await terminal.play_a_card()
        await table.until(lambda view: view.last_trick and table.you.legal)
        trick = table.view.last_trick
        verdict = words.taking(table.view, trick, 0).plain
        symbols = [cards.face(card)[1].plain.strip() for card in trick.cards]

        await terminal.sees(verdict, "Your lead" if trick.taker == 0 else "enter clears the trick")
        middle = terminal.text.splitlines()[6:13]
        assert sorted(middle[1][26:53].split() + middle[5][26:53].split()) == sorted(symbols)

        if trick.taker != 0:
            await terminal.press("enter")
            await terminal.stops_seeing(verdict)
        await terminal.press("l")
        await terminal.sees("Last trick", verdict, "took it")
        assert re.search(" +".join(symbols), terminal.text)
        await terminal.press("enter")
        await terminal.stops_seeing("took it")
        assert len(table.you.hand) == 9


async def test_a_name_full_of_markup_is_plain_text_everywhere(run_terminal, anne, server):
    async with Client(server.http, name=MARKUP) as marked:
        table = await anne.create_table(6, public=True, **QUICK)
        theirs = await marked.join_table(table.id)
        async with run_terminal(anne) as terminal:
            await terminal.sees("Resume", MARKUP)
            await terminal.press("enter")
            await terminal.sees("Waiting room", MARKUP)
            await theirs.emote("arr")
            await terminal.sees(f"{MARKUP}: Arr!")
            await terminal.press("x")
            await terminal.sees("esc closes", MARKUP)
            await terminal.press("escape", "b")
            await terminal.click("Easy")
            await terminal.sees("Round 1", f" {MARKUP[:18]}")
            await terminal.press("s")
            await terminal.sees("Total", MARKUP)
            await terminal.press("escape")
            await asyncio.gather(table.play_with(first_legal), theirs.play_with(first_legal))
            await terminal.sees("1st", MARKUP)
            await terminal.press("l")
            await terminal.sees("took it", MARKUP[:10])


def test_a_server_cannot_send_commands_to_the_terminal():
    assert words.inert("a\x1b[2J\x9b\né") == "a?[2J??é"


async def test_autopilot_is_switched_on_and_off_and_emotes_show(run_terminal, anne):
    table = await anne.create_table(3, bots=["easy"] * 2, bot_delay_ms=5000)
    async with run_terminal(anne, join=table.id) as terminal:
        await terminal.sees("a Autopilot")
        await terminal.press("a")
        await terminal.sees("A bot is playing for you", "I'm back")
        await table.until(lambda view: view.seats[0].autopilot)
        await terminal.press("a")
        await table.until(lambda view: not view.seats[0].autopilot)

        await terminal.press("e")
        await terminal.click("Well played!")
        await terminal.stops_seeing("esc closes")
        await terminal.sees("Well played!")


@pytest.mark.parametrize("seats", [4, 5])
async def test_a_full_table_is_watched_with_no_hand_in_sight(run_terminal, anne, server, seats):
    table = await anne.create_table(seats, bots=["easy"] * (seats - 1), **QUICK)
    async with Client(server.http) as stranger, run_terminal(stranger, join=table.id) as terminal:
        await terminal.sees("Watching", "Anne to play", *(s.player.name for s in table.view.seats))

        assert "".join(terminal.text.splitlines()[19:23]).strip() == ""
        assert "Autopilot" not in terminal.text


async def test_a_banner_shows_while_reconnecting_and_a_card_waits(run_terminal, anne, server):
    table = await against_bots(anne, turn_seconds=90)
    async with (
        Proxy(server.http) as proxy,
        run_terminal(anne, proxy.url, join=table.id) as terminal,
    ):
        await eventually(lambda: re.search(r" \d\d s ", terminal.text))
        proxy.refusing = True
        proxy.cut()
        await terminal.sees("Reconnecting")
        await terminal.press("right", "enter", "enter")

        proxy.refusing = False
        await terminal.stops_seeing("Reconnecting")
        await table.until(lambda _: len(table.you.hand) == 9)
        assert len(proxy.sent("play")) == 1


async def test_a_guest_becomes_host_and_hands_over_the_seat_of_one_who_vanished(
    run_terminal, anne, server
):
    async with Client(server.http, name="Mary") as mary, Client(server.http, name="Jack") as jack:
        table = await mary.create_table(4, turn_seconds=0, bot_delay_ms=0)
        async with run_terminal(anne, join=table.id) as terminal:
            await terminal.sees("Waiting room")
            jacks = await jack.join_table(table.id)
            await table.unwatch()
            await terminal.sees("host, away")
            server.clock.advance(seconds=125)
            await terminal.sees("You are the host now", "Find players")
            await jacks.until(lambda view: view.host == 1)
            await terminal.table.start("easy")
            await jacks.leave()
            await terminal.table.autopilot(True)

            await terminal.sees("Mary has gone. Press o", "Hand over", "left, autopilot")
            await terminal.press("o")
            await terminal.table.until(lambda view: view.seats[0].autopilot)


async def test_a_hint_chooses_a_card_and_an_abandoned_game_says_why(run_terminal, anne, server):
    table = await against_bots(anne, turn_seconds=0)
    await my_turn(table)
    async with run_terminal(anne, join=table.id) as terminal:
        await terminal.sees("h Hint", "Your")
        await terminal.press("h")
        await terminal.sees(f"enter plays {cards.title(await table.hint())}")

        server.clock.advance(seconds=8 * 24 * 3600)

        await terminal.sees("Abandoned: nobody played for too long")
