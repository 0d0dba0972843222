"""New tables, of each kind."""

from collections.abc import Sequence

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table.state import Change, LobbyTerms, Options, Player, Seat, Table

QUICK_MATCH_WAIT_MS = 15_000
STAND_IN_LEVEL = "normal"

_BOT_NAMES = ("Navigator", "Bosun", "Gunner", "Lookout", "Cook", "Cooper")


def bot_seat(number: int, level: str) -> Seat:
    return Seat(Player(f"bot_{number}", _BOT_NAMES[number]), bot=level)


def open_table(
    table_id: str, seed: str, now: int, options: OptionsRequest, bots: Sequence[str | None]
) -> Table:
    """A table with nobody at it yet. `bots` has a level or None for each seat."""
    seats = tuple(bot_seat(n, level) if level else Seat() for n, level in enumerate(bots))
    return Table(table_id, now, seed, Options(**options.model_dump()), seats, since=now)


def check_origin(table: Table, now: int, origin: str, field: str = "key") -> Change:
    """Refuses a request whose key has already opened a table from different fields."""
    if table.origin != origin:
        message = "That key was used for a table with other fields. Use a new key for a new table."
        raise Refusal("key_reused", message, field)
    return Change(table)


def open_quick_table(table_id: str, seed: str, now: int, seats: int) -> Table:
    table = open_table(table_id, seed, now, OptionsRequest(), [None] * seats)
    return replace(table, quick=True, starts_at=now + QUICK_MATCH_WAIT_MS)


def open_lobby_table(
    table_id: str,
    seed: str,
    now: int,
    options: OptionsRequest,
    sitters: Sequence[Player | str],
    terms: LobbyTerms,
    join_seconds: int,
) -> Table:
    """`sitters` has, for each seat, the player that it is reserved for or a bot's level."""
    seats = tuple(
        Seat(sitter, awaited=True) if isinstance(sitter, Player) else bot_seat(number, sitter)
        for number, sitter in enumerate(sitters)
    )
    return replace(
        open_table(table_id, seed, now, options, ()),
        seats=seats,
        terms=terms,
        starts_at=max(now, terms.not_before or now) + join_seconds * 1000,
        listed_for=tuple(sitter.id for sitter in sitters if isinstance(sitter, Player)),
    )
