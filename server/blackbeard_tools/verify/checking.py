"""Replays a record from its seed, and names the first thing that is wrong."""

import json
import re
from collections.abc import Sequence

from msgspec.structs import asdict
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.reading import read_model
from blackbeard_protocol.record import Record, RecordedPlay, RecordedRound
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.game import score
from blackbeard_server.game.dealer import Dealer, hash_seed
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_server.game.trick import is_cannon_fire
from blackbeard_server.support.failure import Failure
from blackbeard_server.table.forfeits import final_places


class Flaw(Failure):
    """Something in a record that a fair game cannot have given."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"The record fails at `{field}`: {cause}.")
        self.field = field


def read_record(content: bytes) -> Record:
    """Reads JSON in UTF-8, -16 or -32, as editors and shells save it."""
    if not content.strip():
        raise Failure("This is not a record, as it is empty.")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Failure(f"This is not a record, as it is not JSON in Unicode: {error}.") from None
    if not isinstance(data, dict):
        raise Failure("This is not a record, which is one JSON object.")
    if "code" in data and "message" in data:
        raise Failure(f"This is not a record, but the server's refusal {quoted(data['code'])}.")
    try:
        return read_model(Record, data)
    except Refusal as refusal:
        raise Failure(f"This is not a record: {refusal}") from None


def check_record(record: Record, seed_hash: str | None = None, entropy: Sequence[str] = ()) -> None:
    """Raises a `Flaw`. `seed_hash` and `entropy` are what a player saw and sent at the table."""
    _check_table(record)
    _check_chance(record, seed_hash, entropy)
    _check_outcome(record, _replay(record, Dealer.from_seed(record.seed, record.entropy)))


def check_plays(record: Record) -> None:
    """Raises a `Flaw` unless the cards follow the rules. The deals may have been chosen."""
    _check_table(record)
    seats = len(record.seats)
    for number, played in enumerate(record.rounds):
        even = [len(hand) for hand in played.hands] == [len(DECK) // seats] * seats
        if not even or {card for hand in played.hands for card in hand} != set(DECK):
            raise Flaw(f"rounds.{number}.hands", "they are not the deck, shared evenly")
    deals = tuple(tuple(map(tuple, played.hands)) for played in record.rounds)
    leader = next((play.seat % seats for played in record.rounds for play in played.plays), 0)
    _replay(record, Dealer(seats, "", deals), leader)


def _replay(record: Record, dealer: Dealer, leader: int | None = None) -> Game | None:
    if not record.rounds:
        return None
    game = Game.begin(dealer, record.options.rounds, Rules.of(record.options), leader)
    for number, played in enumerate(record.rounds):
        game = _replay_round(game, number, played)
    if game.round > len(record.rounds):
        raise Flaw("rounds", f"round {game.round} was dealt, and is missing")
    return game


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With a field given twice, a reader and this check could each see a different game."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        repeated = next(name for name in fields if names.count(name) > 1)
        raise Failure(f"This is not a record, as it gives the field {quoted(repeated)} twice.")
    return fields


def _check_table(record: Record) -> None:
    if not 3 <= len(record.seats) <= 6:
        raise Flaw("seats", f"a table has 3 to 6, not {len(record.seats)}")
    try:
        OptionsRequest.model_validate(record.options.model_dump())
    except ValidationError as error:
        fault = error.errors()[0]
        raise Flaw(f"options.{fault['loc'][0]}", fault["msg"]) from None


def _check_chance(record: Record, seed_hash: str | None, entropy: Sequence[str]) -> None:
    if record.rigged:
        raise Flaw("rigged", "the cards at this sandbox table were chosen, not dealt fairly")
    if not re.fullmatch("[0-9a-f]{64}", record.seed):
        raise Flaw("seed", "a server draws 64 hex digits, so this one was chosen or altered")
    if hash_seed(record.seed) != record.seed_hash:
        raise Flaw("seed", "its SHA-256 is not `seed_hash`")
    if seed_hash is not None and seed_hash.strip().lower() != record.seed_hash:
        raise Flaw("seed_hash", "it is not the one that you saw")
    if len(record.entropy) != len(record.seats):
        raise Flaw("entropy", f"it has {len(record.entropy)} entries for {len(record.seats)} seats")
    if re.search("[\ud800-\udfff]", "".join(record.entropy)):
        raise Flaw("entropy", "it holds a lone surrogate, which no server accepts")
    for own in entropy:
        if not own or own not in record.entropy:
            raise Flaw("entropy", f"yours, {quoted(own)}, was not mixed in")


def _replay_round(game: Game, number: int, played: RecordedRound) -> Game:
    where = f"rounds.{number}"
    if game.is_over or game.round != number + 1:
        raise Flaw(where, "the game was over" if game.is_over else "the round before is unfinished")
    _compare(f"{where}.hands", played.hands, game.hands, "the seed and entropy give")
    tricks = []
    for place, play in enumerate(played.plays):
        if place == len(DECK):
            raise Flaw(f"{where}.plays.{place}", "the round was over")
        game = _replay_card(game, f"{where}.plays.{place}", play)
        if not game.trick and game.last_trick:
            tricks.append(asdict(game.last_trick))
    for found, due in zip(played.tricks, tricks, strict=False):
        # The first release's records do not say.
        said = "cannon_fire" in found.model_fields_set
        due["cannon_fire"] = said and is_cannon_fire(due["cards"], game)
    _compare(f"{where}.tricks", played.tricks, tricks, "the plays give")
    return game


def _replay_card(game: Game, where: str, play: RecordedPlay) -> Game:
    seat, card = game.seat_to_play, quoted(play.card)
    if play.seat != seat:
        raise Flaw(f"{where}.seat", f"it was seat {seat}'s turn, not seat {play.seat}'s")
    if play.card not in game.hands[seat]:
        raise Flaw(f"{where}.card", f"seat {seat} did not hold {card} then")
    if play.card not in game.legal_cards():
        legal = ", ".join(game.legal_cards())
        raise Flaw(f"{where}.card", f"seat {seat} had to follow with one of {legal}, not {card}")
    return game.play(play.card)


def _check_outcome(record: Record, game: Game | None) -> None:
    scores, finished = game.scores if game else (), game is not None and game.is_over
    totals = score.totals(scores, len(record.seats))
    _compare("scores", record.scores, scores, "the plays give")
    _compare("totals", record.totals, totals, "the scores give")
    if finished != (record.result.reason == "finished"):
        played = f"{len(scores)} of {record.options.rounds} rounds were played"
        raise Flaw("result.reason", f"it is {quoted(record.result.reason)}, but {played}")
    places = score.places(totals) if finished else []
    winners = [seat for seat, place in enumerate(places) if place == 1]
    _compare("result.places", record.result.places, places, "the game gives")
    _compare("result.winners", record.result.winners, winners, "the game gives")
    if said := record.result.final_places:  # An earlier release's records have none.
        due = final_places(totals, record.result.forfeits) if finished else []
        _compare("result.final_places", said, due, "the game and its forfeits give")


def _compare(where: str, found: object, due: object, source: str) -> None:
    """Raises a flaw at the innermost place where the two differ."""
    found, due = to_jsonable_python(found), to_jsonable_python(due)
    if found == due:
        return
    if isinstance(found, dict) and isinstance(due, dict):
        for name in due:
            _compare(f"{where}.{name}", found[name], due[name], source)
    if isinstance(found, list) and isinstance(due, list):
        for place, (one, other) in enumerate(zip(found, due, strict=False)):
            _compare(f"{where}.{place}", one, other, source)
        raise Flaw(where, f"it has {len(found)} entries, but {source} {len(due)}")
    raise Flaw(where, f"it is {quoted(found)}, but {source} {quoted(due)}")
