"""The table as everyone sees it, and the one part that is private."""

from typing import Annotated, Literal

from blackbeard_protocol.base import OpenEnum, Outbound
from blackbeard_protocol.cards import Card, Nation
from blackbeard_protocol.fields import BotLevel, JokerThenPirate, NextLeader

Status = Literal["waiting", "playing", "ended"]
EndReason = Literal["finished", "abandoned", "cancelled"]
EndCause = Literal["no_show", "everyone_left", "idle", "lobby", "operator", "tournament"]
Search = Literal["on", "possible", "no_host", "options", "rigged"]
Answer = Literal["invited", "joined", "gone"]


class Options(Outbound):
    """How a table plays."""

    rounds: int
    """Rounds in the game."""
    turn_seconds: int
    """Time for each card, or 0 for no clock."""
    bot_delay_ms: int
    """How long a bot waits before it plays."""
    joker_then_pirate: Annotated[str, OpenEnum(JokerThenPirate)]
    """What a Pirate after a Joker lead starts: Cannon Fire, or a trick of Pirates to follow."""
    public: bool
    """Whether the table is listed."""
    next_leader: Annotated[str, OpenEnum(NextLeader)] = "blackbeard"
    """Who leads the next round: whoever took Blackbeard, or the seat after this one's leader."""
    spectators: bool = True
    """Whether anyone but its seats, its lobby and the operator may see it while it is in play."""


class Player(Outbound):
    """A person or a bot."""

    id: str
    """Opaque. Those of guests and of different lobbies never collide."""
    name: str
    """A user's own text: never treat it as markup."""
    avatar: int | None = None
    """Their picture, from 0 to 255, to which each app gives its own meaning; null if none."""


class Seat(Outbound):
    """One place at the table."""

    player: Player | None
    """Who sits here; null while the seat is empty."""
    bot: Annotated[str, OpenEnum(BotLevel)] | None
    """The bot's level; null for a person or an empty seat."""
    connected: bool
    """True for a bot, and for a person while any connection of theirs watches the table."""
    autopilot: bool
    """Whether a bot is playing for this person."""
    left: bool = False
    """The person sent `leave_table` in play, and has not come back."""
    away_since: int | None = None
    """When a disconnected person went, in server milliseconds; else null."""


class TakenTrick(Outbound):
    """A finished trick."""

    leader: int
    """The seat that played the first card."""
    cards: list[Card]
    """In the order played: card `i` came from seat `(leader + i) % seats`."""
    taker: int
    """The seat that took it."""
    points: int
    """What it cost the taker."""
    cannon_fire: bool = False
    """If true, the highest rank of any nation took it; else the highest of the nation led."""


class Trick(Outbound):
    """The trick in play."""

    leader: int
    """The seat that plays the first card."""
    cards: list[Card]
    """In the order played: card `i` came from seat `(leader + i) % seats`."""
    nation: Annotated[str, OpenEnum(Nation)] | None
    """The nation of the first card that is no Joker; null until then."""
    cannon_fire: bool
    """If true, nobody has to follow and the highest rank of any nation takes the trick."""


class Turn(Outbound):
    """The card that the table is waiting for."""

    number: int
    """Counts the game's cards from 0. `play` quotes it."""
    seat: int
    """The seat to play."""
    deadline: int | None
    """When a bot plays instead, in server milliseconds; null with no clock, or while paused."""


class Result(Outbound):
    """How a table ended."""

    reason: Annotated[str, OpenEnum(EndReason)]
    """`finished` if every round was played."""
    cause: Annotated[str, OpenEnum(EndCause)] | None = None
    """Why it did not finish; null if it did, or if the release that stored it kept no cause."""
    places: list[int]
    """By seat, from 1; equal totals share a place. Empty unless finished."""
    winners: list[int]
    """The seats in first place. Empty unless finished."""
    rating_changes: list[int | None] = []  # noqa: RUF012
    """What the game adds to each seat's rating; null for a bot. Empty if it changes none."""
    forfeits: list[int] = []  # noqa: RUF012
    """The seats of people who left, never came, or had most of their cards played for them."""
    final_places: list[int] = []  # noqa: RUF012
    """`places`, with the forfeits sharing the place after all others. A forfeit is never a win."""


class Invitee(Outbound):
    """One of the people of the game that a rematch follows."""

    id: str
    """The player's id. That game's seats have their name."""
    answer: Annotated[str, OpenEnum(Answer)]
    """`gone` if they left that game, declined, or gave up or lost their seat here."""


class RematchOffer(Outbound):
    """What makes a waiting table a rematch."""

    of: str
    """The ended table that it follows."""
    offered_by: str | None
    """The id of whoever asked first, even if they have gone; null if none was kept."""
    people: list[Invitee]
    """Who may sit, in that game's order."""


class Waiting(Outbound):
    """What a waiting room shows, besides the seats."""

    search: Annotated[str, OpenEnum(Search)]
    """`on` while quick match fills it, `possible` if its host may ask for that, or else why not."""
    host_passes_at: int | None
    """Set while the host is away and another is there: when the role passes to them."""
    rematch: RematchOffer | None
    """Null unless it is a rematch."""


class View(Outbound):
    """All that is public about a table. It is the same for every seat and spectator."""

    status: Annotated[str, OpenEnum(Status)]
    """Where the table is in its life."""
    options: Options
    """How it plays."""
    host: int | None
    """The seat that may start it; null at quick-match and lobby tables."""
    seats: list[Seat]
    """In playing order. Every list by seat is indexed like this one."""
    round: int
    """Counts from 1; 0 before the start."""
    scores: list[list[int]]
    """A row for each finished round, with its points by seat."""
    totals: list[int]
    """The sum of `scores`, by seat. The lowest wins."""
    points: list[int]
    """Taken so far in this round, by seat."""
    taken: list[list[Card]]
    """The Pirates and Blackbeard that lie face up in this round, by seat."""
    cards_left: list[int]
    """The size of each hand, by seat."""
    tricks: list[TakenTrick]
    """This round's finished tricks."""
    last_trick: TakenTrick | None
    """The newest finished trick, even if its round is over."""
    trick: Trick | None
    """The trick in play; null unless playing."""
    turn: Turn | None
    """Whose turn it is; null unless playing."""
    starts_at: int | None
    """When a quick-match or lobby table stops waiting, in server milliseconds."""
    paused_until: int | None
    """Set while nobody is there to play: when the table will be abandoned."""
    result: Result | None
    """Set once the table has ended."""
    rematch: str | None
    """The successor table's id, once someone has asked for a rematch."""
    seed_hash: str
    """The SHA-256, in hex, of the secret seed that the record will reveal."""
    rigged: bool = False
    """True at a table whose cards were chosen."""
    rated: bool = False
    """Whether the game counts for its players' ratings."""
    lesson: str | None = None
    """The `preset` that it was opened with, if any."""
    waiting: Waiting | None = None
    """Null unless it is waiting."""
    rematch_status: Annotated[str, OpenEnum(Status)] | None = None
    """The status of the table that `rematch` names, a moment late; null if none, or not kept."""
    tournament: str | None = None
    """The id of the tournament that it belongs to, if any."""


class You(Outbound):
    """What only the player at one seat sees."""

    seat: int
    """That seat."""
    hand: list[Card]
    """Sorted B, F, S, P, J, then by rank."""
    legal: list[Card]
    """The cards that may be played now; empty unless it is this seat's turn."""


class Times(Outbound):
    """Each is null if it has not happened, or if the release that stored it kept no time."""

    created_at: int | None = None
    """When the table was opened, in server milliseconds."""
    started_at: int | None = None
    """When the first cards were dealt; null if they were not, or no time was kept."""
    ended_at: int | None = None
    """When it ended; null until then."""


class TableSnapshot(Times):
    """A table as HTTP gives it."""

    table: str
    """Its id."""
    seq: int
    """The number of its newest change."""
    view: View
    """All that is public about it."""
    return_url: str | None = None
    """Where its lobby wants players sent when they go."""
    voided: bool = False
    """The game was made void after its end, and counts for nothing."""


class TablePage(Outbound):
    """One page of a list of tables."""

    tables: list[TableSnapshot]
    """The tables."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""
