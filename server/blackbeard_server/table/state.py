"""A table as Redis stores it. Stored fields are for ever: add new ones with defaults."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from blackbeard_protocol.cards import Card
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.events import Event, PlayedBy
from blackbeard_protocol.view import EndReason, Status
from blackbeard_server.game.dealer import Hands
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_server.table.structs import Fast, SeatChanged


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """Being immutable, none can be part of a cycle."""


class Skill(Value, frozen=True, array_like=True):
    value: int
    deviation: float


class RatingChange(Value, frozen=True, array_like=True):
    points: int
    deviation: float
    """What it becomes."""


class Player(Value, frozen=True):
    id: str
    name: str
    lobby: str | None = None
    """The id of the lobby whose user this is."""
    external_id: str | None = None
    """That lobby's own id for them."""
    generation: int = 0
    """How often their tokens had been made void, when this one was issued."""
    skill: Skill | None = None
    """Their rating as they sat down. It is kept only at a table that counts for it."""
    avatar: int | None = None


class Seat(Value, frozen=True):
    player: Player | None = None
    bot: str | None = None
    entropy: str = ""
    nodes: tuple[str, ...] = ()
    """The nodes on which this player is watching."""
    autopilot: bool = False
    timeouts: int = 0
    """How many turns in a row ran out."""
    left: bool = False
    """The player left, so the table does not count as theirs."""
    awaited: bool = False
    """A lobby reserved the seat, and its player has not come."""
    away_since: int | None = None
    """When this person was first seen to be disconnected."""
    late: bool = False
    """The game began while they were disconnected, and they have not had a deadline yet."""
    missed: int = 0
    """How many turns ran out since they last played a card. Autopilot does not reset it."""
    emoted_until: int = 0
    """When their allowance of emotes is whole again."""
    searches: int = 0
    """At a rated table: the cards that its bot searched for, less those left to `normal`."""
    network: str = ""
    """At a quick table, until it starts: a digest of the public address that they came from."""

    @property
    def is_person(self) -> bool:
        return self.player is not None and self.bot is None

    @property
    def connected(self) -> bool:
        return self.bot is not None or bool(self.nodes)

    @property
    def is_away(self) -> bool:
        return self.is_person and not self.nodes

    @property
    def walked_out(self) -> bool:
        """Left a game in play, unlike someone who gave up a reserved seat before it began."""
        return self.left and not self.awaited


class Options(Rules, frozen=True):
    rounds: int
    turn_seconds: int
    bot_delay_ms: int
    public: bool
    spectators: bool = True


class LobbyTerms(Value, frozen=True):
    """What the lobby that opened a table asked for."""

    lobby: str
    no_show: str
    metadata: str = "null"
    """JSON, kept as text."""
    when_deserted: str = "pause"
    not_before: int | None = None
    return_url: str | None = None


class Fixture(Value, frozen=True):
    """A table's place in a tournament."""

    id: str
    """The tournament's."""
    game: int
    live: bool
    latest_end: int
    """The tournament's. The table is kept until then, even if nothing comes to unseal it."""
    reported: int = 0
    """How far the tournament has been told of it, as `tournaments/sheets.py` measures that."""
    unsealed_at: int | None = None


class Rig(Value, frozen=True):
    """What a sandbox table has in place of chance, besides its chosen seed."""

    deals: tuple[Hands, ...] = ()
    leader: int | None = None
    opening: tuple[Card, ...] = ()
    """Cards that are played at once as the game starts."""
    preset: str | None = None


class Notice(Value, frozen=True):
    """Something that the table's lobby has yet to be told."""

    type: str
    turn: int | None = None
    seat: int | None = None
    deadline: int | None = None
    at: int | None = None


class Invitation(Value, frozen=True):
    """It has passed the blocks and limits."""

    player: str
    by: str
    at: int
    quiet: bool = False
    """It repeats an offer that was withdrawn, so its player finds it but is not told."""
    seen: bool = False
    """Its player has watched the table since, and so needs no push."""


class Pushed(Value, frozen=True):
    """The newest push for a player that has been handed over, as `push/causes.py` marks it."""

    player: str
    mark: str
    no_devices: bool = False
    """So none is owed them until they add one."""


class Offer(Value, frozen=True):
    """How a rematch came about."""

    by: str
    people: tuple[str, ...]
    """Those of the ended game. Unlike `invited`, a search leaves this alone."""
    left: tuple[str, ...] = ()
    """Those who had walked out of it."""


class Table(Value, frozen=True):
    id: str
    created_at: int
    seed: str
    options: Options
    seats: tuple[Seat, ...]
    since: int
    """When the present wait began: for players, for a card, or for the table to be deleted."""
    seq: int = 0
    status: Status = "waiting"
    host: int | None = None
    origin: str = ""
    """A digest of the request that opened it, to tell a repeat from a reused key."""
    quick: bool = False
    terms: LobbyTerms | None = None
    invited: tuple[str, ...] | None = None
    """At a rematch, the only players who may sit."""
    rig: Rig | None = None
    tournament: Fixture | None = None
    starts_at: int | None = None
    game: Game | None = None
    history: bytes = b""
    """Every card played, as `history.py` packs them."""
    deadline: int | None = None
    paused_until: int | None = None
    end_reason: EndReason | None = None
    rematch: str | None = None
    notices: tuple[Notice, ...] = ()
    noticed_turn: int = -1
    """The newest turn of which the lobby got a `turn_waiting`."""
    listed_for: tuple[str, ...] = ()
    """The players whose lists of tables name this one, and must drop it when it ends."""
    started_at: int | None = None
    played_at: int | None = None
    """When the newest card was played."""
    gaps: bytes = b""
    """The time between the newest cards, as `play_times.py` packs it."""
    end_cause: str | None = None
    came: tuple[str, ...] = ()
    """Of a table that never started: `listed_for`, once that is emptied. For the console."""
    removed: tuple[str, ...] = ()
    """The players whom the host has removed."""
    rematches: int = 0
    """How many successors it has had."""
    rematch_askers: tuple[int, ...] = ()
    """The seats that have opened one."""
    rematch_told: tuple[int, ...] = ()
    """The seats that are told of the newest."""
    rematch_of: str | None = None
    """The table that names this one as its rematch, and must be told if this is cancelled."""
    offer: Offer | None = None
    reported: Status = "waiting"
    """The status of this one that `rematch_of` knows."""
    rematch_reached: tuple[str, Status] | None = None
    """A successor, and the status that it last reported."""
    invitations: tuple[Invitation, ...] = ()
    """They are only ever added to."""
    declined: tuple[str, ...] = ()
    """Those who dismissed their invitation, or took it and left."""
    pushed: tuple[Pushed, ...] = ()
    former_hosts: tuple[str, ...] = ()
    """Those who lost the role by being away, the earliest first."""
    before_search: tuple[str, ...] = ()
    """Those who sat here when the host sent `find_players`."""
    discarded: bool = False
    """It is deleted as soon as it has ended, because its player has left so many since."""
    watched: bool = False
    """Someone without a seat has watched it, before its end."""
    outages: tuple[int, ...] = ()
    """The turns at which an outage of ours stopped the game."""
    rating_changes: tuple[RatingChange | None, ...] = ()
    """By seat. They are fixed at the end, so that every node and release gives the same."""
    counted: bool = False
    """It has ended, and is in the history of each person at it."""
    archiving: bool = False
    """It was queued for the archive, and Redis keeps it until that has its last state."""
    voided: bool = False

    @property
    def ended_at(self) -> int | None:
        return self.since if self.status == "ended" else None

    @property
    def rematch_status(self) -> Status | None:
        reached = self.rematch_reached
        return reached[1] if reached and reached[0] == self.rematch else None

    @property
    def lesson(self) -> str | None:
        return self.rig.preset if self.rig else None

    @property
    def plays_on(self) -> bool:
        """Whether bots finish the game if everyone goes."""
        if self.tournament:
            return self.tournament.live
        return self.terms is not None and self.terms.when_deserted == "play_on"

    @property
    def is_sealed(self) -> bool:
        return self.tournament is not None and self.tournament.unsealed_at is None

    @property
    def tournament_id(self) -> str | None:
        return self.tournament.id if self.tournament else None

    def away_since(self, seat: Seat) -> int:
        """The first release kept no time, so there it is when the present wait began."""
        return seat.away_since or self.since

    def seat_of(self, player_id: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player is not None and seat.player.id == player_id:
                return number
        return None

    def people(self) -> set[str]:
        return {seat.player.id for seat in self.seats if seat.player and seat.is_person}

    def require_seat(self, player_id: str) -> int:
        number = self.seat_of(player_id)
        if number is None:
            raise Refusal("not_seated", "You have no seat at this table.")
        return number

    def require_status(self, status: Status, doing: str) -> None:
        if self.status != status:
            state = {"waiting": "has not started", "playing": "is in play", "ended": "has ended"}
            raise Refusal("wrong_status", f"You cannot {doing}: this table {state[self.status]}.")

    def is_rematch_for(self, player_id: str) -> bool:
        return self.offer is not None and player_id in self.offer.people

    def belongs_to(self, player_id: str) -> bool:
        """Whether it is one of that player's unended tables."""
        number = self.seat_of(player_id)
        return number is not None and self.status != "ended" and not self.seats[number].left

    def with_seat(self, number: int, **fields: Any) -> "Table":
        seat = replace(self.seats[number], **fields)
        if seat == self.seats[number]:
            return self
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


class Move(Struct, frozen=True, gc=False):
    """The arguments of `play_card`."""

    table: Table
    now: int
    card: Card
    by: PlayedBy


class Change(Struct, frozen=True, gc=False):
    """A table after a command. Clients hear of it only if it has events."""

    table: Table
    events: tuple[Fast[Event], ...] = ()
    move: Move | None = None
    """Given only if this is just what `play_card` made of it, so that it can be replayed."""

    def then(self, following: "Change") -> "Change":
        return Change(following.table, self.events + following.events)


def seat_changed(table: Table, number: int) -> Change:
    return Change(table, (SeatChanged(seat=number),))


Command = Callable[[Table, int], Change]
"""Takes the table and the time. It gives back the very same table if it changes nothing."""
