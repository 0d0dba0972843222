"""What clients and bots may see of a table as it stands. `record.py` shows an ended one whole.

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
from blackbeard_server.table.forfeits import final_places, forfeits_of
from blackbeard_server.table.offering import search_of
from blackbeard_server.table.rating import is_rated, points_of
from blackbeard_server.table.state import Seat, Table
from blackbeard_server.table.structs import Fast

_besides_the_game = attrgetter("status", "seats", "host", "starts_at", "paused_until", "rematch")
"""All else that the view shows, and that can change."""


def view_of(table: Table) -> wire.View:
    return wire.View(**view_fields(table))


def view_fields(table: Table) -> dict[str, Any]:
    game, seats = table.game, len(table.seats)
    in_play = game is not None and table.status == "playing"
    return {
        "options": structs.Options(**asdict(table.options)),
        "seed_hash": hash_seed(table.seed),
        "rigged": table.rig is not None,
        "status": table.status,
        "result": _result(table),
        "seats": [_seat(seat) for seat in table.seats],
        "rated": is_rated(table),
        "tournament": table.tournament_id,
        "host": table.host,
        "starts_at": waiting.starts_at(table) if table.status == "waiting" else table.starts_at,
        "paused_until": table.paused_until,
        "rematch": table.rematch,
        "rematch_status": table.rematch_status,
        "lesson": table.lesson,
        "waiting": waiting_of(table),
        **_score_sheet(game, seats),
        **_taken_tricks(game, seats),
        "trick": _trick(game) if game and in_play else None,
        "turn": _turn(table, game) if game and in_play else None,
        "cards_left": list(map(len, game.hands)) if game else [0] * seats,
    }


def view_changes(table: Table, before: Table, view: dict[str, Any]) -> dict[str, Any]:
    """The fields that differ from `view`, which holds those of the table `before`."""
    game, old = table.game, before.game
    one_card = game and old and game.turn == old.turn + 1 and game.round == old.round
    if not (game and one_card and _besides_the_game(table) == _besides_the_game(before)):
        return {name: value for name, value in view_fields(table).items() if value != view[name]}
    changes: dict[str, Any] = {
        "trick": _trick(game),
        "turn": _turn(table, game),
        "cards_left": list(map(len, game.hands)),
    }
    if not game.trick:
        changes["last_trick"] = taken = taken_trick_of(game.tricks[-1], game)
        changes["tricks"] = [*view["tricks"], taken]
        if taken.points:
            changes |= _takings(game.tricks, len(game.hands))
    return changes


def you_of(table: Table, seat: int) -> wire.You:
    return wire.You.model_validate(private_part(table, seat))


def private_part(table: Table, seat: int) -> Fast[wire.You]:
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
    own = {"table": table.id, "seq": table.seq, "return_url": return_url, "voided": table.voided}
    return own | times_of(table)


def times_of(table: Table) -> dict[str, Any]:
    return {name: getattr(table, name) for name in wire.Times.model_fields}


def _result(table: Table) -> Fast[wire.Result] | None:
    if table.end_reason is None:
        return None
    totals = score.totals(table.game.scores if table.game else (), len(table.seats))
    return result_of(
        table.end_reason, table.end_cause, totals, forfeits_of(table), points_of(table)
    )


def result_of(
    reason: str,
    cause: str | None,
    totals: list[int],
    forfeits: list[int],
    rating_changes: list[int | None],
) -> Fast[wire.Result]:
    places = score.places(totals) if reason == "finished" else []
    return structs.Result(
        reason=reason,
        cause=cause,
        places=places,
        winners=[seat for seat, place in enumerate(places) if place == 1],
        rating_changes=rating_changes,
        forfeits=forfeits,
        final_places=final_places(totals, forfeits) if places else [],
    )


def player_of(seat: Seat) -> Fast[wire.Player] | None:
    if (player := seat.player) is None:
        return None
    return structs.Player(id=player.id, name=player.name, avatar=player.avatar)


def waiting_of(table: Table) -> Fast[wire.Waiting] | None:
    if table.status != "waiting":
        return None
    return structs.Waiting(
        search=search_of(table),
        host_passes_at=waiting.host_passes_at(table),
        rematch=_rematch_offer(table),
    )


def _rematch_offer(table: Table) -> Fast[wire.RematchOffer] | None:
    if table.rematch_of is None:
        return None
    offer, seated = table.offer, table.people()
    gone = {*table.listed_for, *table.declined, *(offer.left if offer else ())}
    people = [
        structs.Invitee(
            id=p, answer="joined" if p in seated else "gone" if p in gone else "invited"
        )
        for p in (offer.people if offer else table.invited or ())
    ]
    offered_by = offer.by if offer else None
    return structs.RematchOffer(of=table.rematch_of, offered_by=offered_by, people=people)


def taken_trick_of(trick: TakenTrick, game: Game) -> Fast[wire.TakenTrick]:
    return structs.TakenTrick(
        leader=trick.leader,
        cards=list(trick.cards),
        taker=trick.taker,
        points=trick.points,
        cannon_fire=is_cannon_fire(trick.cards, game),
    )


def _seat(seat: Seat) -> Fast[wire.Seat]:
    return structs.Seat(
        player=player_of(seat),
        bot=seat.bot,
        connected=seat.connected,
        autopilot=seat.autopilot,
        left=seat.walked_out,
        away_since=seat.away_since,
    )


def _trick(game: Game) -> Fast[wire.Trick]:
    nation = nation_led(game.trick)
    return structs.Trick(
        leader=game.leader,
        cards=list(game.trick),
        nation=nation,
        cannon_fire=nation == "pirate" and is_cannon_fire(game.trick, game),
    )


def _turn(table: Table, game: Game) -> Fast[wire.Turn]:
    return structs.Turn(number=game.turn, seat=game.seat_to_play, deadline=table.deadline)


def _score_sheet(game: Game | None, seats: int) -> dict[str, Any]:
    scores = game.scores if game else ()
    return {
        "round": game.round if game else 0,
        "scores": [list(row) for row in scores],
        "totals": score.totals(scores, seats),
    }


def _taken_tricks(game: Game | None, seats: int) -> dict[str, Any]:
    return {
        **_takings(game.tricks if game else (), seats),
        "tricks": [taken_trick_of(trick, game) for trick in game.tricks] if game else [],
        "last_trick": taken_trick_of(game.last_trick, game) if game and game.last_trick else None,
    }


def _takings(tricks: tuple[TakenTrick, ...], seats: int) -> dict[str, Any]:
    taken: list[list[str]] = [[] for _ in range(seats)]
    for trick in tricks:
        if trick.points:
            taken[trick.taker] += filter(POINTS.get, trick.cards)
    return {"points": score.points_by_seat(tricks, seats), "taken": taken}
