"""Rated games that all began before any had ended."""

import asyncio

import pytest
from msgspec.structs import replace

from blackbeard_server.players.tokens import new_guest
from blackbeard_server.table.rating import BOT_MARGIN, NEWCOMER, rating_changes
from tests.players.app import App
from tests.players.games import copy_for, finish, rated_scene


def won_by_seat_0(*sitters):
    games = (finish(rated_scene(*sitters, seed=f"seed {n}")) for n in range(99))
    return next(g for g in games if g.game.scores[0][0] < min(g.game.scores[0][1:]))


def again(game, players, number, now):
    table = copy_for(game, players, f"T{number}", now + number)
    return replace(table, rating_changes=rating_changes(table))


def newcomers(count):
    return [replace(new_guest("Anne"), skill=NEWCOMER) for _ in range(count)]


async def test_ten_at_once_give_about_what_they_give_in_turn(start_node):
    nodes, game = [await start_node(), await start_node()], won_by_seat_0(1500, 1500, 1500)
    parts, now = nodes[0].parts.players, nodes[0].clock.now()
    in_turn, at_once = newcomers(3), newcomers(3)
    for number in range(10):
        in_turn = [replace(p, skill=(await parts.profiles.read(p.id)).skill) for p in in_turn]
        await parts.results.count(again(game, in_turn, number, now))

    tables = [again(game, at_once, number, now) for number in range(10)]
    await asyncio.gather(*(node.parts.players.results.count(t) for t in tables for node in nodes))

    for one, other in zip(in_turn, at_once, strict=True):
        app = App(nodes[0], parts.tokens.issue(other))
        rating = (await app.get("/me"))["rating"]
        assert abs(rating["value"] - (await parts.profiles.read(one.id)).rating) < 100
        changes = [table["rating_change"] for table in await app.tables()]
        assert (rating["value"], rating["games"]) == (1500 + sum(changes), 10)


@pytest.mark.parametrize("walkers", [(), (1, 2)])
async def test_ten_that_end_one_by_one_give_what_they_give_in_turn(server, walkers):
    parts, game = server.parts.players, won_by_seat_0(1500, 1500, 1500)
    for number in walkers:
        game = game.with_seat(number, left=True)
    in_turn, opened_at_once = newcomers(3), newcomers(3)

    for number in range(10):
        in_turn = [replace(p, skill=(await parts.profiles.read(p.id)).skill) for p in in_turn]
        for players in in_turn, opened_at_once:
            await parts.results.count(again(game, players, number, server.clock.now()))

    ratings = [(await parts.profiles.read(p.id)).rating for p in (*in_turn, *opened_at_once)]
    assert ratings[3:] == ratings[:3]
    assert ratings[0] > 1700


async def test_the_cap_at_tables_with_bots_holds(server):
    [anne], game = newcomers(1), won_by_seat_0(1500, "normal", "normal")
    tables = [again(game, [anne], number, server.clock.now()) for number in range(20)]

    await asyncio.gather(*map(server.parts.players.results.count, tables))

    assert (await server.parts.players.profiles.read(anne.id)).rating == 1500 + BOT_MARGIN
