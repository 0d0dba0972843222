"""What the coach makes of the player's cards in a finished game."""

from typing import Any

from textual.app import App
from textual.content import Content

from blackbeard_client.client import Client
from blackbeard_protocol.record import Record
from blackbeard_protocol.review import Review, ReviewedCard
from blackbeard_terminal import cards, words
from blackbeard_terminal.dialogs import Choice, Sheet

_CARDS_A_ROUND = 60
_MOST_SHOWN = 5
_LONGEST_WAIT_SECONDS = 600
_WHY = {
    "kept_blackbeard": "You could have been rid of Blackbeard.",
    "exposed_blackbeard": "Blackbeard could take the trick himself.",
    "could_duck": "You could have stayed under.",
    "wasted_joker": "The Joker was worth keeping.",
    "missed_free_trick": "The trick held no points.",
    "kept_pirate": "You could have been rid of a Pirate.",
    "kept_high_card": "A higher card was as safe to play.",
    "led_high": "A lower lead was safer.",
}


async def browse(app: App[Any], client: Client, table_id: str, seat: int) -> None:
    record = await client.me.record(table_id)
    rounds = {}
    for number, played in enumerate(record.rounds, 1):
        points = sum(trick.points for trick in played.tricks if trick.taker == seat)
        rounds[number] = f"Round {number}: you took {words.count(points, 'point')}"
    while chosen := await app.push_screen_wait(Choice("Review", rounds)):
        app.notify("The coach is looking at your cards…", timeout=_LONGEST_WAIT_SECONDS)
        try:
            review = await client.me.review(table_id, chosen)
        finally:
            app.clear_notifications()
        await app.push_screen_wait(Sheet(f"Round {chosen}", sheet(record, review)))


def sheet(record: Record, review: Review) -> Content:
    """The costliest choices, in the order played."""
    if not review.cards:
        return Content("You had no choice to make in this round.")
    slips = [card for card in review.cards if card.verdict != "good"]
    good = len(review.cards) - len(slips)
    summary = f"{good} of your {words.count(len(review.cards), 'choice')} held up."
    if len(slips) > _MOST_SHOWN:
        summary += f" These {_MOST_SHOWN} cost the most."
    rows = [Content.styled(summary, "bold"), Content("")]
    worst = sorted(slips, key=lambda card: -card.cost)[:_MOST_SHOWN]
    for slip in sorted(worst, key=lambda card: card.turn):
        rows += _slip(record, review.round, slip)
    note = "Costs are estimates, from what you could see at the time."
    return Content("\n").join([*rows, Content.styled(note, "$text-muted")])


def _slip(record: Record, round_number: int, slip: ReviewedCard) -> list[Content]:
    trick, place = divmod(slip.turn % _CARDS_A_ROUND, len(record.seats))
    before = record.rounds[round_number - 1].tricks[trick].cards[:place]
    scene = f"after {', '.join(map(cards.short_title, before))}" if before else "your lead"
    colour = "$text-error" if slip.verdict == "mistake" else "$text-warning"
    verdict = f"{words.inert(slip.verdict).capitalize()}, {slip.cost:.1f} points"
    advice = f"{cards.title(slip.best)} was better than {cards.title(slip.card)}."
    return [
        Content.assemble((verdict, f"bold {colour}"), f"  Trick {trick + 1}, {scene}"),
        Content(f"  {advice}"),
        Content.styled(f"  {_WHY.get(slip.why or '', '')}", "$text-muted"),
    ]
