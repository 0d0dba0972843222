"""A sensible player of another school, to check that `hard` is not tuned to one opponent.

It shares nothing with the levels and counts no cards. It plays as Hearts is taught: empty the
shortest nation first, cash high cards on a nation's first trick, and duck ever after.
"""

from collections import Counter

from blackbeard_protocol.cards import BLACKBEARD, JOKERS, NATION, POINTS, RANK


def voider(view, you):
    trick = view.trick
    jokers = [card for card in you.legal if card in JOKERS]
    plain = [card for card in you.legal if card not in JOKERS and card != BLACKBEARD]
    plain.sort(key=RANK.get)
    length = Counter(NATION[card] for card in you.hand)
    rounds_of = Counter(_nation(taken.cards) for taken in view.tricks)
    at_large = not any(BLACKBEARD in taken for taken in view.taken)

    def catches(card):
        return at_large and card in ("B14", "B15")

    def is_fresh(nation):
        return nation != "pirate" and not rounds_of[nation] and len(view.seats) < 6

    if trick.nation is None:
        if not plain:
            return (jokers or you.legal)[0]
        if fresh := [c for c in plain if is_fresh(NATION[c]) and NATION[c] != "british"]:
            return min(fresh, key=lambda card: (length[NATION[card]], -RANK[card]))
        return min(plain, key=lambda card: RANK[card] + 2 * rounds_of[NATION[card]])

    contesting = [c for c in trick.cards if trick.cannon_fire or NATION[c] == trick.nation]
    top = max(RANK[card] for card in contesting)
    void = not trick.cannon_fire and not length[trick.nation]
    if BLACKBEARD in you.legal and (void or top > RANK[BLACKBEARD]):
        return BLACKBEARD
    if not plain:
        return (jokers or you.legal)[0]
    if void:
        return max(plain, key=lambda card: (catches(card), RANK[card] - length[NATION[card]]))
    points = sum(POINTS[card] for card in trick.cards)
    last = len(trick.cards) == len(view.seats) - 1
    if not points and (last or (is_fresh(trick.nation) and not catches(plain[-1]))):
        return plain[-1]
    if under := [card for card in plain if RANK[card] < top]:
        return under[-1]
    if jokers and (points > 1 or catches(plain[0]) or RANK[plain[0]] > 9):
        return jokers[0]
    return plain[-1] if last else plain[0]


def _nation(cards):
    return next(NATION[card] for card in cards if NATION[card])
