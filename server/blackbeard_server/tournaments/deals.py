"""A tournament's deals, and how the eight tables of bots that are in every field play them."""

from collections.abc import Iterator
from random import Random

from blackbeard_protocol.cards import DECK, Card
from blackbeard_server.bots import normal
from blackbeard_server.bots.bits import BIT, CODE, EVERY_CARD, pack
from blackbeard_server.bots.position import Position, Trick
from blackbeard_server.game.dealer import Dealer, Hands
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_server.tournaments.state import seed_of_game

SLIPS = (0, 0.05, 0.1, 0.1, 0.15, 0.2, 0.25, 0.3)
"""For each table of bots: how often its seats play any legal card, in place of `normal`'s."""


def deal_of(seed: str, seats: int, rounds: int, number: int) -> tuple[Hands, int]:
    """The hands and the leader. Deals count from 1 across the games."""
    game, earlier = divmod(number - 1, rounds)
    dealer = Dealer.from_seed(seed_of_game(seed, game + 1), [""] * seats)
    return dealer.deal(earlier + 1), (dealer.first_leader() + earlier) % seats


def house_points(
    seed: str, seats: int, rounds: int, rules: Rules, deal: int
) -> Iterator[list[int]]:
    """What each table of bots takes. `verify` plays them again, so this may never change."""
    hands, leader = deal_of(seed, seats, rounds, deal)
    for number, slips in enumerate(SLIPS):
        yield _play_out(hands, leader, rules, slips, Random(f"{seed}:{deal}:{number}"))


def _play_out(hands: Hands, leader: int, rules: Rules, slips: float, chance: Random) -> list[int]:
    """The points by seat. It needs no table and no view, so it takes under a millisecond."""
    game = Game.begin(Dealer(len(hands), "", (hands,)), 1, rules, leader)
    gone = 0
    for _ in DECK:
        legal = game.legal_cards()
        if chance.random() < slips:
            card = legal[int(chance.random() * len(legal))]
        else:
            card = _normal_card(game, legal, gone)
        game, gone = game.play(card), gone | BIT[card]
    return list(game.scores[0])


def _normal_card(game: Game, legal: list[Card], gone: int) -> Card:
    late_cannon_fire, trick = game.joker_then_pirate == "cannon_fire", Trick()
    for card in game.trick:
        trick = trick.after(BIT[card], late_cannon_fire)
    hand = pack(game.hands[game.seat_to_play])
    unseen, rivals = EVERY_CARD - hand - gone, len(game.hands) - 1
    card = CODE[normal.choose(Position(hand, pack(legal), unseen, rivals, trick, late_cannon_fire))]
    return card if card in legal else legal[0]  # As at a table, if it overlooks a new rule.
