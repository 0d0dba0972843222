"""The checker passes a real game, and catches each way of doctoring it."""

import ast
import asyncio
import copy
import json
import sys
from pathlib import Path
from random import Random

import pytest

from tests.chaos import checker
from tests.chaos.checker import check_feed, check_game
from tests.chaos.player import Player
from tests.harness.redis import RedisServer
from tests.harness.server import node_in_process

HOST, GUEST, SPECTATOR = range(3)


class Hasty(Player):
    def _thinking_seconds(self):
        return 0


async def play_a_game(redis_url):
    async with node_in_process(redis_url) as node:
        options = {"rounds": 2, "turn_seconds": 0, "bot_delay_ms": 0}
        create = {"type": "create_table", "seats": 3, "bots": ["easy"], "options": options}
        async with asyncio.TaskGroup() as playing:

            async def arrive(entrance):
                player = Hasty([node.url], Random(0), entrance)  # This luck asks for no deltas.
                playing.create_task(player.play_to_the_end())
                await player.table
                return player

            host = await arrive(create)
            table = host.table.result()
            spectator = await arrive({"type": "watch", "table": table})
            guest = await arrive({"type": "join_table", "table": table})
        record = (await node.get(f"/v1/tables/{table}/record")).json()
    histories = [player.history for player in (host, guest, spectator)]
    return {"table": table, "histories": histories, "record": record}


@pytest.fixture(scope="module")
def real_game(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("checker")) as redis:
        return asyncio.run(play_a_game(redis.url))


class Doctor:
    """A copy of a game with its frames decoded, to be changed in place."""

    def __init__(self, game):
        self._game = game
        self.record = copy.deepcopy(game["record"])
        self.histories = [
            [[kind, text if kind == "connected" else json.loads(text)] for kind, text in history]
            for history in game["histories"]
        ]

    def frames(self, client, type):
        return [
            f for kind, f in self.histories[client] if kind != "connected" and f["type"] == type
        ]

    def update(self, client, turn):
        views = ((u, u["view"]["turn"] or {}) for u in self.frames(client, "update"))
        return next(update for update, at in views if at.get("number") == turn)

    def first_play(self):
        """The host's first accepted card: its request, and the reply."""
        replies = {reply["re"]: reply for reply in self.frames(HOST, "ok")}
        return next((r, replies[r["id"]]) for r in self.frames(HOST, "play") if r["id"] in replies)

    def place(self, client, frame):
        return self.histories[client].index(["heard", frame])

    def secret_card(self):
        """One that the guest still holds at turn 10."""
        return self.update(GUEST, 10)["you"]["hand"][0]

    def game(self):
        histories = [
            [[kind, frame if kind == "connected" else json.dumps(frame)] for kind, frame in history]
            for history in self.histories
        ]
        return self._game | {"histories": histories, "record": self.record}


DOCTORINGS = []


def breaks(promise):
    return lambda doctoring: DOCTORINGS.append(
        pytest.param(doctoring, promise, id=doctoring.__name__)
    )


@breaks("lost")
def another_card_was_acknowledged(game):
    request, _ = game.first_play()
    request["card"] = game.secret_card()


@breaks("lost")
def the_table_went_back(game):
    resync = game.update(HOST, 3) | {"resync": True, "events": []}
    game.histories[HOST].insert(game.place(HOST, game.update(HOST, 30)), ["heard", resync])


@breaks("lost")
def ok_came_before_the_update(game):
    request, ok = game.first_play()
    history = game.histories[HOST]
    history.remove(["heard", ok])
    history.insert(history.index(["sent", request]) + 1, ["heard", ok])


@breaks("twice")
def an_update_came_twice(game):
    update = game.update(GUEST, 10)
    game.histories[GUEST].insert(game.place(GUEST, update), ["heard", update])


@breaks("twice")
def a_card_was_announced_twice(game):
    for client in (HOST, GUEST, SPECTATOR):
        game.update(client, 10)["events"] *= 2


@breaks("twice")
def the_record_plays_a_card_twice(game):
    plays = game.record["rounds"][0]["plays"]
    plays[59] = plays[0]


@breaks("twice")
def a_card_landed_on_a_turn_that_it_was_not_sent_for(game):
    turn = game.first_play()[0]["turn"]
    for request in game.frames(HOST, "play"):
        request["turn"] += 60 * (request["turn"] == turn)


@breaks("disagree")
def an_update_went_missing(game):
    del game.histories[SPECTATOR][game.place(SPECTATOR, game.update(SPECTATOR, 10))]


@breaks("disagree")
def one_client_saw_other_points(game):
    game.update(SPECTATOR, 10)["view"]["points"][0] += 1


@breaks("disagree")
def one_client_heard_another_event(game):
    game.update(SPECTATOR, 10)["events"].append({"type": "seat_changed", "seat": 0})


@breaks("disagree")
def everyone_saw_another_trick_than_the_record_has(game):
    for client in (HOST, GUEST, SPECTATOR):
        game.update(client, 11)["view"]["trick"]["cards"].reverse()


@breaks("disagree")
def a_card_vanished_from_a_hand(game):
    game.update(HOST, 10)["you"]["hand"].pop()


@breaks("leak")
def a_spectator_got_a_hand(game):
    game.update(SPECTATOR, 10)["you"] = game.update(GUEST, 10)["you"]


@breaks("leak")
def a_seat_got_anothers_hand(game):
    game.update(HOST, 10)["you"] = game.update(GUEST, 10)["you"]


@breaks("leak")
def a_new_field_named_a_card(game):
    game.update(HOST, 10)["hint"] = f"Beware of {game.secret_card()}."


@breaks("leak")
def an_error_named_a_card(game):
    error = {"type": "error", "re": None, "code": "stale_turn", "message": game.secret_card()}
    game.histories[HOST].insert(game.place(HOST, game.update(HOST, 10)), ["heard", error])


@breaks("leak")
def the_seed_was_sent(game):
    game.frames(GUEST, "welcome")[0]["features"].append(game.record["seed"])


@breaks("unended")
def a_client_never_saw_the_end(game):
    del game.histories[GUEST][game.place(GUEST, game.update(GUEST, 100)) :]


@breaks("unended")
def there_is_no_record(game):
    game.record = None


@breaks("unended")
def the_game_was_abandoned(game):
    game.record["result"]["reason"] = "abandoned"


@breaks("unended")
def a_round_has_26_points(game):
    game.record["scores"][0][0] += 1
    for client in (HOST, GUEST, SPECTATOR):
        game.frames(client, "update")[-1]["view"]["scores"] = game.record["scores"]


@breaks("refused")
def the_server_failed(game):
    game.frames(SPECTATOR, "ok")[0].update(type="error", code="internal")


@breaks("refused")
def a_card_that_stands_was_refused(game):
    game.first_play()[1].update(type="error", code="stale_turn")


def test_a_real_game_has_no_findings(real_game):
    assert check_game(real_game) == check_game(Doctor(real_game).game()) == []


@pytest.mark.parametrize(("doctoring", "promise"), DOCTORINGS)
def test_a_doctored_game_is_caught(real_game, doctoring, promise):
    doctor = Doctor(real_game)

    doctoring(doctor)

    assert promise in {finding.promise for finding in check_game(doctor.game())}


def test_the_feed_must_end_each_table_once_with_its_own_totals(real_game):
    table, totals = real_game["table"], real_game["record"]["totals"]
    started = {"type": "table_started", "table": table}
    ended = {"type": "table_ended", "table": table, "totals": totals}

    assert check_feed([started, ended], [real_game]) == []
    assert check_feed([started], [real_game])
    assert check_feed([ended, ended], [real_game])
    assert check_feed([ended | {"totals": [0, 0, 0]}], [real_game])
    assert check_feed([ended, ended | {"table": "ANOTHER"}], [real_game])


def test_the_checker_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text())))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}

    assert imported
    assert imported <= sys.stdlib_module_names
