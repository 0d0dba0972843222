from hashlib import sha256
from typing import get_args

import pytest

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.requests import Preset
from blackbeard_server.game.rules import Rules
from blackbeard_server.sandbox.presets import preset_rig

SIZES = range(3, 7)
RULINGS = ("cannon_fire", "follow")


@pytest.fixture
async def anne(start_node, connect):
    return await connect(await start_node(sandbox=True))


async def tables(wire, preset, **options):
    """That preset at each size, with seat 0 to play."""
    for seats in SIZES:
        bots = ["easy"] * (seats - 1)
        table = await wire.ok(
            "create_table", seats=seats, bots=bots, preset=preset, options=options
        )
        assert wire.view(table)["turn"]["seat"] == 0
        yield table


async def play(wire, table, card):
    """Gives the view straight after the card."""
    seq = wire.latest[table]["seq"]
    await wire.ok("play", table=table, turn=wire.view(table)["turn"]["number"], card=card)
    return next(update["view"] for update in wire.updates(table) if update["seq"] == seq + 1)


@pytest.mark.parametrize("ruling", RULINGS)
async def test_after_a_joker_lead_anything_goes_and_a_pirate_follows_the_ruling(anne, ruling):
    async for table in tables(anne, "joker_lead", joker_then_pirate=ruling):
        trick, you = anne.view(table)["trick"], anne.you(table)
        assert (trick["cards"], trick["nation"], you["legal"]) == (["J1"], None, you["hand"])
        trick = (await play(anne, table, "P8"))["trick"]
        assert (trick["nation"], trick["cannon_fire"]) == ("pirate", ruling == "cannon_fire")


async def test_after_two_jokers_the_third_card_sets_the_nation(anne):
    async for table in tables(anne, "two_jokers"):
        trick = anne.view(table)["trick"]
        assert (trick["cards"], trick["nation"]) == (["J1", "J2"], None)
        view = await play(anne, table, "B1")
        if len(view["seats"]) == 3:
            assert view["last_trick"]["taker"] == 0
        else:
            assert view["trick"]["nation"] == "british"


@pytest.mark.parametrize(("card", "taker"), [("F15", 0), ("B1", 2)])
async def test_a_cannon_fire_tie_goes_to_the_last_fifteen(anne, card, taker):
    async for table in tables(anne, "cannon_fire_tie"):
        trick = anne.view(table)["trick"]
        assert (trick["cards"][:2], trick["cannon_fire"]) == (["P15", "S15"], True)
        assert (await play(anne, table, card))["last_trick"]["taker"] == taker


async def test_a_forced_blackbeard_is_the_only_legal_card(anne):
    async for table in tables(anne, "forced_blackbeard"):
        assert anne.you(table)["legal"] == ["B13"]
        assert await anne.refused("play", table=table, turn=1, card="F1") == "must_follow"


@pytest.mark.parametrize("ruling", RULINGS)
async def test_the_last_card_of_a_tied_game_makes_two_winners(anne, ruling):
    async for table in tables(anne, "tied_game", joker_then_pirate=ruling):
        (card,) = anne.you(table)["hand"]
        result = (await play(anne, table, card))["result"]
        assert (result["winners"][0], sorted(result["places"])[:3]) == (0, [1, 1, 3])


async def test_a_preset_waits_for_people_like_any_table(start_node, connect):
    node = await start_node(sandbox=True)
    anne, mary = await connect(node), await connect(node)
    table = await anne.ok("create_table", seats=3, bots=["easy"], preset="two_jokers")
    assert anne.view(table)["status"] == "waiting"
    await mary.ok("join_table", table=table)
    assert (await anne.my_turn(table))["turn"] == 2


async def test_follow_nation_leaves_only_the_nation_led_to_play(anne):
    async for table in tables(anne, "follow_nation"):
        you = anne.you(table)
        assert anne.view(table)["trick"]["nation"] == "french"
        assert you["legal"] == [card for card in you["hand"] if card[0] == "F"] != you["hand"]
        assert await play(anne, table, you["legal"][0])


@pytest.mark.parametrize(
    ("presets", "digest"),
    [(get_args(Preset)[:5], "350491e231d2ff1b"), (get_args(Preset)[5:], "955a9d8d8586420c")],
)
def test_presets_deal_the_whole_deck_evenly_and_never_change(presets, digest):
    rules = [Rules(joker_then_pirate=ruling) for ruling in RULINGS]
    rigs = [preset_rig(p, n, r) for p in presets for n in SIZES for r in rules]
    for rig in rigs:
        (hands,) = rig.deals
        assert sorted(card for hand in hands for card in hand) == sorted(DECK)
        assert len({len(hand) for hand in hands}) == 1
    cards = repr([(rig.deals, rig.leader, rig.opening) for rig in rigs])
    assert sha256(cards.encode()).hexdigest()[:16] == digest
