"""The lines that tell a player where the game stands and what to do next."""

from textual.content import Content

from blackbeard_client.table import Table
from blackbeard_protocol.events import RoundEnded
from blackbeard_protocol.view import Seat, View
from blackbeard_terminal import cards, words
from blackbeard_terminal.hand import Hand

_HURRY_SECONDS = 5


def progress(view: View, me: int | None) -> Content:
    notes = ["Watching"] * (me is None) + ["Rigged deal"] * view.rigged
    if view.status == "playing":
        notes.append(f"Round {view.round} of {view.options.rounds}")
    else:
        notes.append(words.options(view.options))
    return Content(" · ".join(notes))


def countdown(seat: Seat, seconds: float) -> Content:
    text = words.duration(seconds) if seat.connected else f"away, {words.duration(seconds)}"
    return Content.styled(text, "bold $text-error" if seconds <= _HURRY_SECONDS else "bold")


def round_news(event: RoundEnded, me: int | None) -> Content:
    yours = "" if me is None else f": you took {words.count(event.points[me], 'point')}"
    return Content(f"Round {event.round} is over{yours}. Press s for the scores.")


def prompt(table: Table, hand: Hand) -> Content:
    """The line above the hand."""
    view, you = table.view, table.you
    if table.trouble is not None:
        return Content.styled(words.inert(table.trouble.message), "$text-error")
    if view.paused_until is not None:
        left = words.duration(table.seconds_until(view.paused_until))
        return Content(f"Paused until a player returns, for at most {left}.")
    if view.turn is None or view.trick is None:
        return Content("")
    if you and view.seats[you.seat].autopilot:
        return Content.styled("A bot is playing for you. Press a to take over.", "$text-warning")
    if you is None or you.seat != view.turn.seat:
        return (words.name(view, view.turn.seat) + " to play").stylize("$text-muted")
    task = "Your turn" if view.trick.cards else "Your lead"
    keys = "← → choose a card" if hand.legal else "enter clears the trick"
    if hand.chosen is not None:
        keys = f"enter plays {cards.title(hand.chosen)}"
    return Content.assemble((task, "bold $accent"), "   ", (keys, "$text-muted"))


def advice(table: Table, invitation: Content) -> Content:
    """What stands under the waiting room or the final scores."""
    view, me = table.view, table.you.seat if table.you else None
    if view.result is not None:
        if me is None:
            return Content("")
        offer = (
            "A rematch is waiting: press r to join." if view.rematch else "Press r for a rematch."
        )
        return Content.styled(offer, "bold $accent" if view.rematch else "")
    if view.starts_at is not None:
        left = words.duration(table.seconds_until(view.starts_at))
        return Content(f"Waiting for players, for {left} more.")
    if me is not None and me == view.host:
        start = "The game starts when the table is full. Press b to fill it with bots."
    else:
        start = "The game starts when the table is full, or when the host adds bots."
    return invitation + "\n\n" + start
