"""What a director, or the passing of time, does to a tournament. All of it is pure.

Each gives back the very same tournament if it changes nothing.
"""

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.state import LONGEST_MS, Tournament


def pass_time(book: Book, now: int) -> Tournament:
    tournament = book.tournament
    if tournament.is_closed:
        return tournament
    is_open, starts_at = tournament.stage == "open", tournament.starts_at
    if is_open and tournament.live:
        nobody_came = starts_at is not None and now >= starts_at and not book.head.entrants
        if nobody_came or now >= tournament.latest_end:
            return cancel(book, now)
    if is_open and starts_at is not None and now >= starts_at:
        return begin(tournament)
    if now >= tournament.latest_end:
        return close(tournament, now, cut_short=tournament.live)
    return tournament


def begin(tournament: Tournament) -> Tournament:
    if tournament.live or tournament.invited:
        return replace(tournament, stage="pairing")
    return replace(tournament, stage="playing", first_sheets=(1,))


def start(book: Book, now: int) -> Tournament:
    tournament = book.tournament
    if tournament.cancelled or (tournament.is_closed and not tournament.game):
        raise Refusal("wrong_status", "You cannot start this tournament: it is over.")
    if tournament.stage != "open":
        return tournament
    if tournament.live and not book.head.entrants:
        raise Refusal("wrong_status", "You cannot start this tournament: nobody has entered.")
    ends_at = tournament.ends_at and min(tournament.ends_at, now + LONGEST_MS)
    return begin(replace(tournament, starts_at=now, ends_at=ends_at))


def end(book: Book, now: int) -> Tournament:
    tournament = book.tournament
    if tournament.cancelled:
        raise Refusal("wrong_status", "You cannot end this tournament: it was cancelled.")
    return tournament if tournament.is_closed else close(tournament, now, cut_short=True)


def cancel(book: Book, now: int) -> Tournament:
    """One that is already ending keeps its result."""
    tournament = book.tournament
    return tournament if tournament.is_closed else replace(close(tournament, now), cancelled=True)


def close(tournament: Tournament, now: int, cut_short: bool = False) -> Tournament:
    ends_at = min(now, tournament.latest_end)
    return replace(tournament, stage="closing", cut_short=cut_short, ends_at=ends_at)
