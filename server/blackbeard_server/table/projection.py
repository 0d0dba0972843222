"""The one way from a table's state to what clients and bots may see.

`view_of`, `you_of` and `snapshot_of` give real models. The other functions give their fast structs.
"""

from operator import attrgetter
from typing import Any

from msgspec.structs import asdict

from blackbeard_protocol import view as wire
from blackbeard_protocol.cards import POINTS
from blackbeard_server.game import score
from blackbeard_server.game.dealer import hash_seed
from blackbeard_server.game.game import Game
from blackbeard_server.game.trick import TakenTrick, is_cannon_fire, nation_led
from blackbeard_server.table import structs, waiting
from blackbeard_server.table.rating import is_rated, points_of
from blackbeard_server.table.state import Seat, Table

_SHOWN_AS_STORED = ("host", "starts_at", "paused_until", "rematch")
_as_stored = attrgetter(*_SHOWN_AS_STORED)


def view_of(table: Table) -> wire.View:
    return wire.View(**view_fields(table))


def view_fields(table: Table, before: Table | None = None) -> dict[str, Any]:
    """The view's fields; given the table `before`, only those whose sources differ from it."""
    game, seats = table.game, len(table.seats)
    old = before.game if before else None
    fields: dict[str, Any] = {}
    if before is None:
        fields["options"] = structs.Options(**asdict(table.options))
        fields["seed_hash"] = hash_seed(table.seed)
        fields["rigged"] = table.rig is not None
    if before is None or table.status != before.status:
        fields["status"] = table.status
        fields["result"] = _result(table)
    if before is None or table.seats != before.seats:
        fields["seats"] = [_seat(seat) for seat in table.seats]
        fields["rated"] = is_rated(table)
    if before is None or _as_stored(table) != _as_stored(before):
        fields.update(zip(_SHOWN_AS_STORED, _as_stored(table), strict=True))
    if table.status == "waiting":
        fields["starts_at"] = waiting.starts_at(table)
    if game is None or old is None or game.scores != old.scores:
        fields |= _score_sheet(game, seats)
    if game is None or old is None or game.last_trick != old.last_trick:
        fields |= _taken_tricks(game, seats)
    if game is None or table.status != "playing":
        fields["trick"] = fields["turn"] = None
    else:
        fields["trick"] = _trick(game)
        fields["turn"] = structs.Turn(
            number=game.turn, seat=game.seat_to_play, deadline=table.deadline
        )
    fields["cards_left"] = list(map(len, game.hands)) if game else [0] * seats
    return fields


def you_of(table: Table, seat: int) -> wire.You:
    return wire.You.model_validate(private_part(table, seat))


def private_part(table: Table, seat: int) -> wire.You:
    game = table.game
    if game is None:
        return structs.You(seat=seat, hand=[], legal=[])
    to_play = game.seat_to_play == seat and table.status == "playing"
    legal = game.legal_cards() if to_play else []
    return structs.You(seat=seat, hand=list(game.hands[seat]), legal=legal)


def snapshot_of(table: Table) -> wire.TableSnapshot:
    return wire.TableSnapshot(**snapshot_fields(table), view=view_of(table))


def snapshot_fields(table: Table) -> dict[str, Any]:
    """All but the view."""
    return_url = table.terms.return_url if table.terms else None
    return {"table": table.id, "seq": table.seq, "return_url": return_url, **times_of(table)}


def times_of(table: Table) -> dict[str, Any]:
    return {name: getattr(table, name) for name in wire.Times.model_fields}


def _result(table: Table) -> wire.Result | None:
    if table.end_reason is None:
        return None
    places = []
    if table.end_reason == "finished" and table.game is not None:
        places = score.places(score.totals(table.game.scores, len(table.seats)))
    winners = [seat for seat, place in enumerate(places) if place == 1]
    return structs.Result(
        reason=table.end_reason,
        cause=table.end_cause,
        places=places,
        winners=winners,
        rating_changes=points_of(table),
    )


def player_of(seat: Seat) -> wire.Player | None:
    return None if seat.player is None else structs.Player(id=seat.player.id, name=seat.player.name)


def taken_trick_of(trick: TakenTrick, game: Game) -> wire.TakenTrick:
    return structs.TakenTrick(
        leader=trick.leader,
        cards=list(trick.cards),
        taker=trick.taker,
        points=trick.points,
        cannon_fire=is_cannon_fire(trick.cards, game),
    )


def _seat(seat: Seat) -> wire.Seat:
    return structs.Seat(
        player=player_of(seat),
        bot=seat.bot,
        connected=seat.connected,
        autopilot=seat.autopilot,
        left=seat.walked_out,
        away_since=seat.away_since,
    )


def _trick(game: Game) -> wire.Trick:
    nation = nation_led(game.trick)
    return structs.Trick(
        leader=game.leader,
        cards=list(game.trick),
        nation=nation,
        cannon_fire=nation == "pirate" and is_cannon_fire(game.trick, game),
    )


def _score_sheet(game: Game | None, seats: int) -> dict[str, Any]:
    scores = game.scores if game else ()
    return {
        "round": game.round if game else 0,
        "scores": [list(row) for row in scores],
        "totals": score.totals(scores, seats),
    }


def _taken_tricks(game: Game | None, seats: int) -> dict[str, Any]:
    tricks = game.tricks if game else ()
    taken: list[list[str]] = [[] for _ in range(seats)]
    for trick in tricks:
        if trick.points:
            taken[trick.taker] += [card for card in trick.cards if POINTS[card]]
    return {
        "points": score.points_by_seat(tricks, seats),
        "taken": taken,
        "tricks": [taken_trick_of(trick, game) for trick in tricks] if game else [],
        "last_trick": taken_trick_of(game.last_trick, game) if game and game.last_trick else None,
    }
