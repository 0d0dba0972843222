from hashlib import sha256

import pytest

from blackbeard_protocol.cards import DECK
from tests.harness.wire import FAST

DEAL = [list(DECK[seat::3]) for seat in range(3)]
BOTS = {"seats": 3, "bots": ["easy", "normal"]}


@pytest.fixture
async def anne(start_node, connect):
    return await connect(await start_node(sandbox=True))


async def played(wire, **fields):
    """The tricks of a short game."""
    table = await wire.ok("create_table", **BOTS | fields, options=FAST)
    await wire.play_out(table)
    return [trick["cards"] for trick in wire.events(table, "trick_taken")]


async def test_without_the_flag_each_sandbox_field_is_forbidden(server, connect):
    wire = await connect(server)
    assert "sandbox" not in wire.welcome["features"]
    for rig in ({"seed": "x"}, {"deals": [DEAL]}, {"leader": 0}):
        assert await wire.refused("create_table", **BOTS, **rig) == "forbidden"


async def test_without_the_flag_a_preset_needs_a_private_table_of_bots(server, connect):
    wire = await connect(server)
    lesson = BOTS | {"preset": "joker_lead"}
    for change in ({"bots": ["easy"]}, {"options": {"public": True}}, {"seed": "x"}, {"leader": 0}):
        assert await wire.refused("create_table", **lesson | change) == "forbidden"
    view = wire.view(await wire.ok("create_table", **lesson))
    assert (view["rigged"], view["trick"]["cards"], view["turn"]["seat"]) == (True, ["J1"], 0)


async def test_unset_fields_as_generated_classes_write_them_rig_nothing(server, connect):
    wire = await connect(server)
    table = await wire.ok("create_table", seats=3, seed=None, deals=[], leader=None, preset=None)
    assert not wire.view(table)["rigged"]


async def test_only_a_table_whose_cards_were_chosen_says_that_it_is_rigged(anne):
    assert "sandbox" in anne.welcome["features"]
    assert not anne.view(await anne.ok("create_table", seats=3))["rigged"]
    for rig in ({"seed": "x"}, {"deals": [DEAL]}, {"leader": 0}, {"preset": "joker_lead"}):
        assert anne.view(await anne.ok("create_table", seats=3, **rig))["rigged"]


async def test_a_seed_repeats_the_whole_game_whatever_the_entropy(anne):
    game = await played(anne, seed="one", entropy="a")
    assert len(game) == 20
    assert await played(anne, seed="one", entropy="b") == game
    assert await played(anne, seed="two", entropy="a") != game


async def test_the_hard_bot_repeats_itself_too(anne):
    hard = {"seats": 6, "bots": ["hard", *["easy"] * 4], "seed": "one"}
    assert await played(anne, **hard) == await played(anne, **hard)


async def test_chosen_deals_repeat_without_a_seed(anne):
    assert await played(anne, deals=[DEAL]) == await played(anne, deals=[DEAL])


async def test_deals_and_leader_are_honoured_and_later_rounds_come_from_the_seed(anne):
    shouted = [[card.lower() for card in reversed(hand)] for hand in DEAL]
    options = FAST | {"rounds": 2}
    table = await anne.ok(
        "create_table", **BOTS, deals=[shouted], leader=2, seed="x", options=options
    )
    first = anne.updates(table)[0]
    assert (first["you"]["hand"], first["view"]["turn"]["seat"]) == (DEAL[0], 2)
    assert first["view"]["seed_hash"] == sha256(b"x").hexdigest()
    assert sum((await anne.play_out(table))["totals"]) == 50
    second = next(update for update in anne.updates(table) if update["view"]["round"] == 2)
    assert second["you"]["hand"] != DEAL[0]


async def test_a_bad_rig_is_refused_by_name_and_opens_no_table(anne):
    doubled = [["B2", *DEAL[0][1:]], *DEAL[1:]]
    for rig, field, says in [
        ({"leader": 3}, "leader", "seats 0 to 2"),
        ({"deals": [DEAL[:2]]}, "deals.0", "each of 3 seats, not 2"),
        ({"deals": [DEAL, [DEAL[0], DEAL[1][1:], DEAL[2]]]}, "deals.1.1", "20 cards, not 19"),
        ({"deals": [doubled]}, "deals.0", "repeats B2 and lacks B1"),
        ({"deals": [[["F7"]]]}, "deals.0.0.0", 'no card "F7"'),
        ({"deals": [DEAL, DEAL], "options": FAST}, "deals", "`options.rounds` is 1"),
        ({"preset": "joker_lead", "deals": [DEAL]}, "deals", "a preset chooses its own"),
        ({"preset": "joker_lead", "leader": 0}, "leader", "a preset chooses its own"),
        ({"preset": "tied_game", "options": {"rounds": 6}}, "options.rounds", "one round"),
        ({"preset": "mutiny"}, "preset", "joker_lead"),
    ]:
        reply = await anne.request("create_table", **BOTS, **rig)
        assert (reply["code"], reply["field"]) == ("invalid_request", field)
        assert says in reply["message"]
    assert (await anne.hello(token=anne.token)).welcome["tables"] == []
