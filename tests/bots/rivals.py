"""A sensible player of another school, to check that `hard` is not tuned to one opponent.

It shares nothing with the levels and counts no cards. It plays as Hearts is taught: empty the
shortest nation first, cash high cards on a nation's first trick, and duck ever after.
"""

from collections import Counter

from blackbeard_protocol.cards import BLACKBEARD, DECK, JOKERS, NATION, POINTS, RANK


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


def counter(view, you):
    """Counts every card. It cashes high ones while a nation is plentiful, and else plays safest."""
    trick, seats = view.trick, len(view.seats)
    gone = {card for played in (*view.tricks, trick) for card in played.cards}
    out = [card for card in DECK if card not in gone and card not in you.hand and NATION[card]]
    jokers = [card for card in you.legal if card in JOKERS]
    plain = [card for card in you.legal if card not in JOKERS and card != BLACKBEARD]
    plain.sort(key=RANK.get)
    lacking = {
        _nation(taken.cards)
        for taken in view.tricks
        for place, card in enumerate(taken.cards)
        if NATION[card] not in (None, _nation(taken.cards))
        and (taken.leader + place) % seats != you.seat
    }

    def beats(card):
        """The share of its unseen rivals that are lower. A Pirate's rivals are all the cards."""
        rivals = [c for c in out if NATION[card] in ("pirate", NATION[c])]
        return sum(RANK[c] < RANK[card] for c in rivals) / len(rivals) if rivals else 1

    def catches(card):
        return BLACKBEARD in out and card in ("B14", "B15")

    def burden(card):
        return catches(card), RANK[card] + 4 * POINTS[card]

    def danger(lead):
        bait = NATION[lead] == "british" and BLACKBEARD in you.hand
        return beats(lead) * (1 + (NATION[lead] in lacking)) + catches(lead) + bait / 4

    def can_be_cashed(card):
        left = sum(NATION[other] == NATION[card] for other in out)
        plenty = left >= 2 * seats and NATION[card] not in (*lacking, "pirate")
        return plenty and not catches(card)

    if trick.nation is None:
        if cash := [card for card in plain if can_be_cashed(card) and NATION[card] != "british"]:
            return cash[-1]
        safest = min(plain, key=danger, default=None)
        return safest if safest and (danger(safest) < 1 or not jokers) else (jokers or you.legal)[0]

    def loses(card):
        return not (trick.cannon_fire or NATION[card] == trick.nation) or RANK[card] < top

    top = max(RANK[c] for c in trick.cards if trick.cannon_fire or NATION[c] == trick.nation)
    if BLACKBEARD in you.legal and loses(BLACKBEARD):
        return BLACKBEARD
    points = sum(POINTS[card] for card in trick.cards)
    last = len(trick.cards) == seats - 1
    if plain and last and not points and NATION[plain[0]] == trick.nation:
        return plain[-1]
    cash = [card for card in plain if NATION[card] == trick.nation and can_be_cashed(card)]
    if cash and not points:
        return cash[-1]
    if losers := [card for card in plain if loses(card)]:
        return max(losers, key=burden)
    if not plain:
        return (jokers or you.legal)[0]
    risky = not last and trick.nation in lacking and beats(plain[0]) > 0.5
    if jokers and (points > 1 or catches(plain[0]) or risky):
        return jokers[0]
    return plain[-1] if last else plain[0]
