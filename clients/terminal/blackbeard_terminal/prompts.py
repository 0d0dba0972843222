"""The lines that tell a player where the game stands and what to do next."""

from textual.content import Content

from blackbeard_client.table import Table
from blackbeard_protocol.events import RoundEnded
from blackbeard_protocol.view import Seat, View
from blackbeard_terminal import cards, words
from blackbeard_terminal.hand import Hand

_HURRY_SECONDS = 5
_HAND_OVER_MS = 120_000


def progress(view: View, me: int | None) -> Content:
    notes = ["Watching"] * (me is None) + ["Rigged deal"] * view.rigged + ["Rated"] * view.rated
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


def vanished_seat(table: Table) -> int | None:
    """The seat that holds up play, if this player may now hand it to a bot."""
    view, you = table.view, table.you
    if view.turn is None or you is None:
        return None
    seat = view.seats[view.turn.seat]
    if (
        seat.autopilot
        or not seat.away_since
        or table.seconds_until(seat.away_since + _HAND_OVER_MS)
    ):
        return None
    if view.host is None:
        allowed = not view.options.turn_seconds
    else:
        host = view.seats[view.host]
        allowed = view.host == you.seat or host.left or not host.connected
    return view.turn.seat if allowed else None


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
    if (seat := vanished_seat(table)) is not None:
        gone = words.name(view, seat, 24) + " has gone. Press o to hand their seat to a bot."
        return gone.stylize("$text-warning")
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
        if view.tournament is not None:
            return Content("Press t for the standings.")
        offer = (
            "A rematch is waiting: press r to join." if view.rematch else "Press r for a rematch."
        )
        text = Content.styled(offer, "bold $accent" if view.rematch else "")
        change = view.result.rating_changes[me] if view.result.rating_changes else None
        return text if change is None else Content(f"Your rating changes by {change:+}.\n") + text
    if view.starts_at is not None:
        left = words.duration(table.seconds_until(view.starts_at))
        return Content(f"Waiting for players, for {left} more.")
    if me is not None and me == view.host:
        start = "It starts when the table is full. Press b to add bots, or f to find players."
    else:
        start = "The game starts when the table is full, or when the host adds bots."
    return invitation + "\n\n" + start
