"""A tournament and its entries, as they are stored. Add new fields with defaults."""

from typing import Literal, NamedTuple

from blackbeard_protocol.tournaments import TournamentStatus
from blackbeard_server.game.dealer import hash_seed
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.tournaments.tournaments import CLOSED_STAGES
from blackbeard_server.table.clock import DAY
from blackbeard_server.table.state import Options, Player, Value

LONGEST_MS = 31 * DAY

Stage = Literal["open", "pairing", "seating", "playing", "closing", "scoring", "unsealing", "over"]
"""`stages.py` says what each does. A live one goes from `playing` to `pairing` for each game."""


class Asker(NamedTuple):
    """With no field set, it is the public."""

    player: Player | None = None
    lobby: Lobby | None = None
    operator: bool = False
    erased: int = 0
    """As in the player's profile."""


class Tournament(Value, frozen=True):
    id: str
    created_at: int
    seed: str
    live: bool
    seats: int
    options: Options
    games: int = 1
    name: str | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    public: bool = False
    metadata: str = "null"
    """JSON, kept as text."""
    lobby: str | None = None
    """The lobby that directs it."""
    director: str | None = None
    """The player who does. With neither, it is the operator's."""
    director_generation: int = 0
    invited: bool = False
    """It takes only those who were entered as it was made."""
    origin: str = ""
    """A digest of the request that made it, to tell a repeat from a reused key."""
    stage: Stage = "open"
    first_sheets: tuple[int, ...] = ()
    """The number of the first sheet of each game that has been seated."""
    cancelled: bool = False
    cut_short: bool = False
    """It was ended early, so only the deals that some entrant finished count."""
    deals: tuple[int, ...] | None = None
    """The numbers of those that count, once it takes no more results."""
    kept_until: int = 0
    """Redis keeps it at least this long."""

    @property
    def game(self) -> int:
        return len(self.first_sheets)

    @property
    def status(self) -> TournamentStatus:
        if self.cancelled:
            return "cancelled"
        if self.stage in ("unsealing", "over"):
            return "ended"
        return "open" if self.stage == "open" else "playing"

    @property
    def is_closed(self) -> bool:
        """Nobody may enter, withdraw or play any more."""
        return self.stage in CLOSED_STAGES

    @property
    def latest_end(self) -> int:
        return self.ends_at or (self.starts_at or self.created_at) + LONGEST_MS

    def is_directed_by(self, asker: Asker) -> bool:
        if asker.player:
            return asker.player.id == self.director and asker.erased <= self.director_generation
        return asker.operator or (asker.lobby is not None and asker.lobby.id == self.lobby)


class Entry(Value, frozen=True, array_like=True):
    """It holds no name, so an erasure can leave it, and its results, where they are."""

    player: str
    generation: int
    status: Literal["entered", "withdrawn", "out", "disqualified"] = "entered"
    """One who withdraws before the start is `out`, and leaves the standings."""

    @property
    def is_ranked(self) -> bool:
        return self.status in ("entered", "withdrawn")


def seed_of_game(seed: str, game: int) -> str:
    return hash_seed(f"{seed}:{game}")
