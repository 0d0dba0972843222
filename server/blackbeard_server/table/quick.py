"""Whether a quick table is rated, how strong its people are, and which bots suit them."""

from hashlib import sha256
from statistics import fmean

from msgspec.structs import replace

from blackbeard_server.table.kinds import kind_of, seats_kept
from blackbeard_server.table.rating import BOT_RATINGS, NEWCOMER, is_rated
from blackbeard_server.table.state import Change, Command, Skill, Table


def sit_rated(
    table: Table,
    now: int,
    join: Command,
    player_id: str,
    skill: Skill,
    network: str | None,
    by_code: bool = False,
) -> Change:
    """Runs `join`, and gives a new seat at a quick table its player's rating.

    A second person from one public address gets none, which leaves the table unrated. So one who
    chose the table `by_code` is refused instead.
    """
    change = join(table, now)
    if not kind_of(table).matched or table.seat_of(player_id) is not None:
        return change
    number = change.table.require_seat(player_id)
    player = change.table.seats[number].player
    assert player is not None
    digest = sha256(f"{table.seed}:{network}".encode()).hexdigest()[:8] if network else ""
    shared = bool(digest) and any(seat.network == digest for seat in table.seats)
    if shared and by_code and is_rated(table):
        raise seats_kept()
    player = replace(player, skill=None if shared and table.host is None else skill)
    return Change(change.table.with_seat(number, player=player, network=digest), change.events)


def mean_rating(table: Table) -> float:
    known = [seat.player.skill.value for seat in table.seats if seat.player and seat.player.skill]
    return fmean(known or [NEWCOMER.value])


def suitable_level(table: Table) -> str:
    rating = mean_rating(table)
    return min(BOT_RATINGS, key=lambda level: abs(BOT_RATINGS[level] - rating))
