"""Turns the sandbox fields of `create_table` into a rigged table, or refuses them by name."""

from msgspec.structs import replace

from blackbeard_protocol.cards import DECK, Card
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import CreateTable
from blackbeard_server.game.dealer import Hands
from blackbeard_server.game.rules import Rules
from blackbeard_server.sandbox.presets import preset_rig
from blackbeard_server.table.state import Rig, Table

DEFAULT_SEED = "sandbox"
"""Bots take their luck from the seed, so a secret one would make chosen deals unrepeatable."""


def is_rigged(request: CreateTable) -> bool:
    # Empty `deals` count as none, because generated classes write an unset list so.
    return bool(request.seed or request.deals or request.preset) or request.leader is not None


def check_lesson(request: CreateTable) -> None:
    """Outside the sandbox, chosen cards must be unable to reach anyone but the one who asked."""
    if request.preset is None or request.seed or request.deals or request.leader is not None:
        message = "Only a server started with --sandbox lets you choose the cards."
        raise Refusal("forbidden", message)
    if request.options.public or len(request.bots) < request.seats - 1:
        message = "Without --sandbox, a preset needs a private table with bots in all other seats."
        raise Refusal("forbidden", message)


def rig_table(table: Table, request: CreateTable) -> Table:
    table = replace(table, seed=request.seed or DEFAULT_SEED)
    if request.preset is None:
        return replace(table, rig=Rig(_deals(request), _leader(request)))
    if request.deals or request.leader is not None:
        field = "deals" if request.deals else "leader"
        raise _refusal(field, "leave it out, because a preset chooses its own")
    if request.preset == "tied_game":
        if "rounds" in request.options.model_fields_set and request.options.rounds != 1:
            raise _refusal("options.rounds", "tied_game has one round, so send 1 or leave it out")
        table = replace(table, options=replace(table.options, rounds=1))
    rig = preset_rig(request.preset, request.seats, Rules.of(table.options))
    return replace(table, rig=replace(rig, preset=request.preset))


def _leader(request: CreateTable) -> int | None:
    if request.leader is not None and request.leader >= request.seats:
        raise _refusal("leader", f"this table has seats 0 to {request.seats - 1}")
    return request.leader


def _deals(request: CreateTable) -> tuple[Hands, ...]:
    deals, rounds = request.deals or [], request.options.rounds
    if len(deals) > rounds:
        raise _refusal("deals", f"there are {len(deals)}, but `options.rounds` is {rounds}")
    for number, deal in enumerate(deals):
        _check_deal(f"deals.{number}", deal, request.seats)
    return tuple(tuple(tuple(hand) for hand in deal) for deal in deals)


def _check_deal(field: str, deal: list[list[Card]], seats: int) -> None:
    if len(deal) != seats:
        raise _refusal(field, f"a deal needs a hand for each of {seats} seats, not {len(deal)}")
    size = len(DECK) // seats
    for seat, hand in enumerate(deal):
        if len(hand) != size:
            cause = f"with {seats} seats a hand has {size} cards, not {len(hand)}"
            raise _refusal(f"{field}.{seat}", cause)
    dealt = [card for hand in deal for card in hand]
    if missing := [card for card in DECK if card not in dealt]:
        repeated = [card for card in DECK if dealt.count(card) > 1]
        cause = f"it repeats {', '.join(repeated)} and lacks {', '.join(missing)}"
        raise _refusal(field, cause)


def _refusal(field: str, cause: str) -> Refusal:
    return Refusal("invalid_request", f"`{field}`: {cause}.", field)
