"""Tables with no server around them, for the many games that nobody has time to play."""

from msgspec.structs import replace

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table.opening import bot_seat, open_table
from blackbeard_server.table.play import begin
from blackbeard_server.table.rating import NEWCOMER, PROVISIONAL_GAMES
from blackbeard_server.table.state import RatingChange, Seat
from tests.harness.table import START, Scene, person


def rated_scene(*sitters, seed="seed", **options):
    """A game of one round that has just begun. Each sitter is a rating, or a bot's level."""
    seats = tuple(
        bot_seat(number, sitter)
        if isinstance(sitter, str)
        else Seat(replace(person(number), skill=replace(NEWCOMER, value=sitter)), nodes=("node",))
        for number, sitter in enumerate(sitters)
    )
    table = open_table("TABLE", seed, START, OptionsRequest(rounds=1, **options), ())
    scene = Scene(begin(replace(table, seats=seats, quick=True), START).table)
    scene.watching = {seat.player.id for seat in seats}
    return scene


def finish(scene):
    """People play their own cards, unless they are on autopilot."""
    while scene.table.status == "playing":
        seat = scene.table.seats[scene.table.game.seat_to_play]
        scene.wake() if seat.bot or seat.autopilot else scene.play()
    return scene.table


def copy_for(table, players, table_id, ended_at):
    """The same game at another table, with these players in its first seats."""
    for number, player in enumerate(players):
        table = table.with_seat(number, player=player)
    start = ended_at - 1_200_000
    return replace(table, id=table_id, created_at=start - 15_000, started_at=start, since=ended_at)


SOLO_GAME = finish(rated_scene(1500, "normal", "normal"))


async def earn(node, player, rating, games=PROVISIONAL_GAMES):
    """Stores that many rated games, which leave the player at that rating."""
    for number in range(games):
        change = RatingChange(rating - 1500 if number == games - 1 else 0, 80)
        table = copy_for(SOLO_GAME, [player], f"T{number}", node.clock.now())
        await node.parts.players.results.count(replace(table, rating_changes=(change, None, None)))
    return player
