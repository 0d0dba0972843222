"""The table's state in English."""

import math

from textual.content import Content

from blackbeard_protocol.cards import BLACKBEARD
from blackbeard_protocol.fields import EmoteName
from blackbeard_protocol.view import Options, Result, TakenTrick, View

EMOTES: dict[EmoteName, str] = {
    "hello": "Ahoy!",
    "good_luck": "Good luck!",
    "well_played": "Well played!",
    "thanks": "Thanks!",
    "oops": "Oops!",
    "wow": "Wow!",
    "good_game": "Good game!",
    "arr": "Arr!",
}
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_CAUSES = {
    "no_show": "not everyone came",
    "everyone_left": "everyone left",
    "idle": "nobody played for too long",
    "lobby": "the lobby ended it",
    "operator": "the operator ended it",
    "tournament": "its tournament is over",
}


def inert(text: str) -> str:
    """Without the characters that command a terminal, whatever the server let through."""
    return "".join("?" if ord(c) < 0x20 or 0x7F <= ord(c) < 0xA0 else c for c in text)


def name(view: View, seat: int, width: int = 32) -> Content:
    player = view.seats[seat].player
    return Content(inert(player.name) if player else "Empty seat").truncate(width, ellipsis=True)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    whole = math.ceil(seconds)
    if whole < 100:
        return f"{whole} s"
    if whole < 100 * 60:
        return f"{round(whole / 60)} min"
    return f"{round(whole / 3600)} h" if whole < 48 * 3600 else f"{round(whole / 86_400)} days"


def options(table: Options) -> str:
    clock = f"{duration(table.turn_seconds)} a turn" if table.turn_seconds else "no clock"
    return f"{count(table.rounds, 'round')}, {clock}"


def taking(view: View, trick: TakenTrick, me: int | None) -> Content:
    who = "You take" if trick.taker == me else name(view, trick.taker) + " takes"
    what = "Blackbeard" if BLACKBEARD in trick.cards else "the trick"
    cost = count(trick.points, "point") if trick.points else "no points"
    return Content.assemble(who, f" {what}: {cost}")


def places(result: Result) -> list[int]:
    """With the forfeits last, unless the server is too old to say."""
    return result.final_places or result.places


def ending(view: View, me: int | None) -> Content:
    assert view.result is not None
    firsts = [seat for seat, place in enumerate(places(view.result)) if place == 1]
    winners = [seat for seat in firsts if seat not in view.result.forfeits]
    if firsts and not winners:
        return Content("Nobody wins: everyone forfeited.")
    if not winners:
        reason, cause = inert(view.result.reason), _CAUSES.get(view.result.cause or "")
        return Content(f"{reason.capitalize()}: {cause}" if cause else f"This game was {reason}.")
    if winners == [me]:
        return Content("You win!")
    if len(winners) == 1:
        return name(view, winners[0]) + " wins!"
    return Content("You share the win!" if me in winners else "The win is shared!")
