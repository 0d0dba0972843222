from collections import Counter

from blackbeard_protocol.cards import DECK
from blackbeard_server.game.dealer import Dealer


def dealer(seed, entropy=("", "", "", "")):
    return Dealer.from_seed(seed, entropy)


def test_a_seed_always_gives_the_same_deal_and_each_round_another():
    assert dealer("a").deal(1) == dealer("a").deal(1)
    assert len({dealer("a").deal(number) for number in range(1, 13)}) == 12


def test_each_seats_entropy_changes_the_deal():
    entropies = [("", "", ""), ("x", "", ""), ("", "x", ""), ("", "", "x"), ("x:", "", "")]
    entropies += [("ab", "c", ""), ("a", "bc", "")]
    assert len({dealer("a", entropy).deal(1) for entropy in entropies}) == len(entropies)


def test_every_card_is_equally_likely_in_every_hand_and_every_seat_to_lead():
    dealers = [dealer(str(seed)) for seed in range(2000)]
    held = Counter(
        (seat, card) for d in dealers for seat, hand in enumerate(d.deal(1)) for card in hand
    )
    leads = Counter(d.first_leader() for d in dealers)

    def chi_squared(counts):
        return sum((count - 500) ** 2 / 500 for count in counts)

    # A fair deal exceeds each bound about once in a thousand seeds: 177 and 3 degrees of freedom.
    assert chi_squared(held[seat, card] for seat in range(4) for card in DECK) < 245
    assert chi_squared(leads[seat] for seat in range(4)) < 16.3
