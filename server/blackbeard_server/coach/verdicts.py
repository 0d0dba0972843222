"""From a choice and its estimate to what the player is told."""

from blackbeard_protocol.review import ReviewedCard, Verdict
from blackbeard_server.bots.bits import CODE
from blackbeard_server.coach.choices import Choice
from blackbeard_server.coach.estimate import INACCURACY, MISTAKE, Estimate
from blackbeard_server.coach.why import why_of


def reviewed(choice: Choice, estimate: Estimate) -> ReviewedCard:
    card, best, cost = choice.card, estimate.best, estimate.cost
    verdict: Verdict = (
        "good" if cost < INACCURACY else "inaccuracy" if cost < MISTAKE else "mistake"
    )
    return ReviewedCard(
        turn=choice.turn,
        card=CODE[card],
        best=CODE[best],
        cost=cost,
        verdict=verdict,
        why=None if verdict == "good" else why_of(choice.position, card, best),
    )


def judge(choice: Choice, seed: int = 0) -> ReviewedCard:
    """Searches in the caller's process. Only a measurement wants another `seed`."""
    estimate = Estimate.begin(choice.question, choice.card, seed)
    while not estimate.is_settled:
        estimate = estimate.advance()
    return reviewed(choice, estimate)
