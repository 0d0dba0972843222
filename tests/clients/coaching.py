"""A coach that needs no search, which would take the tests' CPU. Its route is the real one."""

from blackbeard_protocol.review import Review, ReviewedCard
from blackbeard_server.coach import coach
from blackbeard_server.coach.choices import choices_in


def skip_the_search(monkeypatch):
    """The first choice of each round is a mistake that costs 3.25, and the rest are good."""

    async def search(_, played):
        chosen = {c.turn: played.plays[c.turn % 60] for c in choices_in(played)}
        cards = [
            ReviewedCard(turn=turn, card=card, best=card, cost=0, verdict="good", why=None)
            for turn, card in chosen.items()
        ]
        slip = {"best": "J1", "cost": 3.25, "verdict": "mistake", "why": "could_duck"}
        return Review(round=played.number, cards=[cards[0].model_copy(update=slip), *cards[1:]])

    monkeypatch.setattr(coach, "search", search)
