"""The game at a table: its start, its cards and its end."""

from msgspec.structs import replace

from blackbeard_protocol.cards import Card
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.events import Event, PlayedBy
from blackbeard_protocol.view import EndCause, EndReason
from blackbeard_server.game.dealer import Dealer
from blackbeard_server.game.game import Game
from blackbeard_server.game.trick import is_cannon_fire
from blackbeard_server.table import history, play_times
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.rating import rating_changes
from blackbeard_server.table.state import Change, Move, Notice, Rig, Seat, Table, seat_changed
from blackbeard_server.table.structs import (
    CardPlayed,
    Fast,
    GameEnded,
    RoundEnded,
    RoundStarted,
    TrickTaken,
)

MISSES_BEFORE_SHORT_CLOCK = 3


class HasLeft(Refusal):
    """Coming back makes the table theirs again, so the caller must check their limit first."""

    def __init__(self) -> None:
        message = "You left this table. Send join_table to come back."
        super().__init__("not_seated", message, reason="left")


def begin(table: Table, now: int) -> Change:
    rig, options = table.rig or Rig(), table.options
    dealer = Dealer.from_seed(table.seed, entropy(table), rig.deals)
    game = Game.begin(dealer, options.rounds, options, rig.leader)
    seats = _without_networks(table)
    if not kind_of(table).reserved and options.turn_seconds:
        seats = tuple(replace(seat, late=seat.is_away) for seat in seats)
    table = replace(table, status="playing", game=game, seats=seats, starts_at=None, started_at=now)
    table = notify(start_clock(table, now), Notice("table_started", at=now))
    change = Change(table, (RoundStarted(round=1, leader=game.leader),))
    for card in rig.opening:
        change = change.then(play_card(change.table, now, card, "bot"))
    return change


def _without_networks(table: Table) -> tuple[Seat, ...]:
    if not any(seat.network for seat in table.seats):
        return table.seats
    return tuple(replace(seat, network="") for seat in table.seats)


def entropy(table: Table) -> list[str]:
    fixed = kind_of(table).fixed_deal
    return ["" if fixed else seat.entropy for seat in table.seats]


def play(table: Table, now: int, player_id: str, turn: int, card: Card) -> Change:
    """A person's move."""
    number = table.require_seat(player_id)
    earlier = history.play_at(table.history, turn)
    if earlier and (earlier.seat, earlier.card) == (number, card):
        return Change(table)
    table.require_status("playing", "play")
    game = game_at(table)
    if turn != game.turn:
        raise Refusal("stale_turn", f"The table is at turn {game.turn}.", "turn")
    if number != game.seat_to_play:
        message = f"It is seat {game.seat_to_play}'s turn, and you are seat {number}."
        raise Refusal("not_your_turn", message)
    seat = table.seats[number]
    if not (seat.autopilot or seat.timeouts or seat.missed or seat.awaited):
        return play_card(table, now, card, "player")
    back = _take_back(table.with_seat(number, missed=0), number)
    return back.then(play_card(back.table, now, card, "player"))


def play_card(table: Table, now: int, card: Card, by: PlayedBy) -> Change:
    """The one way that a card is played, whoever chose it."""
    move = Move(table, now, card, by)
    before = game_at(table)
    seat = before.seat_to_play
    game = before.play(card)
    played_at, gaps = play_times.with_card(table, now)
    plays = table.history + history.pack(seat, card, by)
    table = replace(table, game=game, history=plays, played_at=played_at, gaps=gaps)
    events: list[Fast[Event]] = [CardPlayed(seat=seat, card=card, by=by)]
    if not game.trick and (taken := game.last_trick):
        events.append(
            TrickTaken(
                leader=taken.leader,
                cards=list(taken.cards),
                taker=taken.taker,
                points=taken.points,
                cannon_fire=is_cannon_fire(taken.cards, game),
            )
        )
    if game.scores is not before.scores:
        events.append(RoundEnded(round=before.round, points=list(game.scores[-1])))
        if game.is_over:
            return Change(table, tuple(events)).then(end(table, now, "finished"))
        events.append(RoundStarted(round=game.round, leader=game.leader))
    return Change(start_clock(table, now), tuple(events), move)


def set_autopilot(table: Table, now: int, player_id: str, on: bool) -> Change:
    number = table.require_seat(player_id)
    if table.seats[number].autopilot == on:
        return Change(table)
    table.require_status("playing", "change autopilot")
    if not on:
        return _take_back(table, number)
    return hand_to_bot(table, now, number)


def hand_to_bot(table: Table, now: int, number: int) -> Change:
    if game_at(table).seat_to_play == number:
        table = replace(table, since=now)  # The bot's delay runs from here; the deadline stays.
    return seat_changed(table.with_seat(number, autopilot=True), number)


def _take_back(table: Table, number: int) -> Change:
    if table.seats[number].left:
        raise HasLeft
    back = table.with_seat(number, autopilot=False, timeouts=0, awaited=False)
    return seat_changed(back, number) if table.seats[number].autopilot else Change(back)


def end(table: Table, now: int, reason: EndReason, cause: EndCause | None = None) -> Change:
    if table.status == "ended":
        return Change(table)
    table = replace(
        table,
        status="ended",
        seats=_without_networks(table),
        end_reason=reason,
        end_cause=cause,
        since=now,
        starts_at=None,
        deadline=None,
        paused_until=None,
    )
    table = replace(table, rating_changes=rating_changes(table))
    return Change(notify(table, Notice("table_ended", at=now)), (GameEnded(reason=reason),))


def start_clock(table: Table, now: int) -> Table:
    if not table.options.turn_seconds or table.paused_until is not None:
        return replace(table, since=now, deadline=None)
    number = game_at(table).seat_to_play
    seat = table.seats[number]
    deadline = now + clock_ms(table, seat)
    if seat.late:
        table, deadline = table.with_seat(number, late=False), deadline + kind_of(table).late_ms
    return replace(table, since=now, deadline=deadline)


def clock_ms(table: Table, seat: Seat) -> int:
    """How long that seat has for a card."""
    return table.options.turn_seconds * (1000 if seat.missed < MISSES_BEFORE_SHORT_CLOCK else 250)


def notify(table: Table, notice: Notice) -> Table:
    """Queues a notice in the table itself, so that it is committed with its cause."""
    # Whether a lobby wants to hear of its users' own tables is settled on delivery.
    wanted = table.terms is not None or (table.game is not None and lobbies_at(table))
    return replace(table, notices=(*table.notices, notice)) if wanted else table


def lobbies_at(table: Table) -> set[str]:
    """The lobby that opened it, and those whose users sit at it."""
    lobbies = {seat.player.lobby for seat in table.seats if seat.player and seat.player.lobby}
    return lobbies | {table.terms.lobby} if table.terms else lobbies


def game_at(table: Table) -> Game:
    assert table.game is not None, "the table has not started"
    return table.game
