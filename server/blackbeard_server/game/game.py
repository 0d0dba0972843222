"""A game, from the first deal to the last card."""

from msgspec.structs import asdict, replace

from blackbeard_protocol.cards import BLACKBEARD, Card
from blackbeard_protocol.errors import Refusal
from blackbeard_server.game.dealer import Dealer, Hands
from blackbeard_server.game.rules import Rules
from blackbeard_server.game.score import points_by_seat
from blackbeard_server.game.trick import TakenTrick, legal_cards, nation_led, take


class Game(Rules, frozen=True):
    dealer: Dealer
    rounds: int
    hands: Hands
    leader: int
    round: int = 1
    turn: int = 0
    """How many cards the game has seen."""
    trick: tuple[Card, ...] = ()
    tricks: tuple[TakenTrick, ...] = ()
    """Those of the round in play."""
    last_trick: TakenTrick | None = None
    scores: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def begin(cls, dealer: Dealer, rounds: int, rules: Rules, leader: int | None = None) -> "Game":
        leader = dealer.first_leader() if leader is None else leader
        return cls(dealer, rounds, dealer.deal(1), leader, **asdict(Rules.of(rules)))

    @property
    def seat_to_play(self) -> int:
        return (self.leader + len(self.trick)) % self.dealer.seats

    @property
    def is_over(self) -> bool:
        return len(self.scores) == self.rounds

    def legal_cards(self) -> list[Card]:
        return legal_cards(self.hands[self.seat_to_play], self.trick, self)

    def play(self, card: Card) -> "Game":
        """The game after the seat to play plays `card`, with all that follows from it."""
        seat = self.seat_to_play
        hand = self.hands[seat]
        if card not in legal_cards(hand, self.trick, self):
            raise self._refusal(card)
        place = hand.index(card)
        hands = (*self.hands[:seat], hand[:place] + hand[place + 1 :], *self.hands[seat + 1 :])
        game = replace(self, hands=hands, trick=(*self.trick, card), turn=self.turn + 1)
        return game._end_trick() if len(game.trick) == len(hands) else game

    def _end_trick(self) -> "Game":
        taken = take(self.leader, self.trick, self)
        tricks = (*self.tricks, taken)
        game = replace(self, leader=taken.taker, trick=(), tricks=tricks, last_trick=taken)
        return game if game.hands[0] else game._end_round()

    def _end_round(self) -> "Game":
        points = tuple(points_by_seat(self.tricks, len(self.hands)))
        game = replace(self, scores=(*self.scores, points), tricks=())
        if game.is_over:
            return game
        following, leader = self.round + 1, self._next_leader()
        return replace(game, round=following, hands=self.dealer.deal(following), leader=leader)

    def _next_leader(self) -> int:
        if self.next_leader == "rotate":
            return (self.tricks[0].leader + 1) % len(self.hands)
        return next(trick.taker for trick in self.tricks if BLACKBEARD in trick.cards)

    def _refusal(self, card: Card) -> Refusal:
        *others, last = self.legal_cards()
        choices = f"{', '.join(others)} or {last}" if others else last
        if card not in self.hands[self.seat_to_play]:
            message = f"That card is not in your hand: play {choices}."
            return Refusal("card_not_in_hand", message, "card")
        nation = str(nation_led(self.trick)).title()
        return Refusal("must_follow", f"{nation} was led and you hold one: play {choices}.")
