import random

import pytest

from blackbeard_protocol.cards import BLACKBEARD
from blackbeard_protocol.record import Record
from blackbeard_server.game.dealer import Dealer
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_tools.verify.checking import check_record


def leaders_and_takers(seats, rule):
    """Who leads each round, and who takes Blackbeard in it."""
    rules, luck = Rules(joker_then_pirate="cannon_fire", next_leader=rule), random.Random(seats)
    game = Game.begin(Dealer.from_seed("seed", [""] * seats), 8, rules)
    leaders, takers = [], []
    while not game.is_over:
        if game.turn % 60 == 0:
            leaders.append(game.leader)
        game = game.play(luck.choice(game.legal_cards()))
        if not game.trick and BLACKBEARD in game.last_trick.cards:
            takers.append(game.last_trick.taker)
    return leaders, takers


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_the_lead_goes_round_or_else_to_whoever_took_blackbeard(seats):
    leaders, _ = leaders_and_takers(seats, "rotate")
    assert leaders == [(leaders[0] + number) % seats for number in range(8)]
    leaders, takers = leaders_and_takers(seats, "blackbeard")
    assert leaders[1:] == takers[:-1]


async def test_a_record_carries_the_rule_and_verifies_only_under_it(server, connect):
    wire, options = await connect(server), {"bot_delay_ms": 0, "next_leader": "rotate"}
    options["rounds"] = 12
    table = await wire.ok("create_table", seats=6, bots=["normal"] * 5, options=options)
    await wire.play_out(table)
    record = (await server.get(f"/v1/tables/{table}/record")).json()

    leaders = [each["plays"][0]["seat"] for each in record["rounds"]]
    assert leaders == [(leaders[0] + number) % 6 for number in range(12)]
    check_record(Record.model_validate(record))
    record["options"]["next_leader"] = "blackbeard"
    with pytest.raises(Exception, match="seat"):
        check_record(Record.model_validate(record))
