import json
from copy import deepcopy

import pytest

from blackbeard_protocol.cards import DECK, NATION
from blackbeard_server.game.dealer import hash_seed
from blackbeard_server.support.failure import Failure
from blackbeard_tools.verify.checking import Flaw, check_record, read_record
from tests.tools.verify.games import SEED, played

RECORD = played()


def check(record, **known):
    check_record(read_record(json.dumps(record).encode()), **known)


def flaw_in(record, **known):
    with pytest.raises(Flaw) as flaw:
        check(record, **known)
    return flaw.value.field


def altered(field, change, record=RECORD):
    *parents, last = [int(part) if part.isdigit() else part for part in field.split(".")]
    holder = record = deepcopy(record)
    for part in parents:
        holder = holder[part]
    holder[last] = change(holder[last]) if callable(change) else change
    return record


def leaves(value, path):
    if not isinstance(value, dict | list):
        return [path]
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for name, part in parts for leaf in leaves(part, f"{path}.{name}")]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@pytest.mark.parametrize("rule", ["cannon_fire", "follow"])
def test_a_true_record_passes_wherever_the_game_stopped(seats, rule):
    for cards in (0, 1, seats, 59, 60, 61, 119, None):
        record = played(seats, cards=cards, joker_then_pirate=rule)
        assert sum(len(r["plays"]) for r in record["rounds"]) == (120 if cards is None else cards)
        check(record, seed_hash=hash_seed(SEED).upper(), entropy=["é0"])


def test_a_record_that_does_not_say_which_tricks_were_cannon_fire_passes():
    record = deepcopy(RECORD)
    said = {trick.pop("cannon_fire") for each in record["rounds"] for trick in each["tricks"]}
    assert said == {True, False}
    check(record)


def test_any_one_card_seat_or_score_that_is_altered_is_named():
    record = played(rounds=1)

    def another(value):
        if isinstance(value, bool):
            return not value
        return DECK[DECK.index(value) - 1] if isinstance(value, str) else value + 1

    fields = [f for name in ("rounds", "scores", "totals") for f in leaves(record[name], name)]
    fields += leaves(record["result"], "result")[1:]
    for field in (field for field in fields if not field.endswith((".by", ".at", ".cause"))):
        found = flaw_in(altered(field, another, record))
        # Another legal card is wrong only once the true one turns out not to have been played.
        assert found == field or (field.endswith(".card") and ".plays." in found), field


@pytest.mark.parametrize(
    ("field", "change", "named"),
    [
        ("seed", "f" + SEED[1:], "seed"),
        ("seed_hash", "0" * 64, "seed"),
        ("entropy.1", "x", "rounds.0.hands.0."),
        ("entropy.1", "\ud800", "entropy"),
        ("entropy", lambda entropy: entropy[::-1], "rounds.0.hands.0."),
        ("entropy", lambda entropy: entropy[:3], "entropy"),
        ("rigged", True, "rigged"),
        ("seats", [], "seats"),
        ("options.rounds", 0, "options.rounds"),
        ("options.rounds", 1, "rounds.1"),
        ("options.rounds", 3, "rounds"),
        ("options.joker_then_pirate", "other", "options.joker_then_pirate"),
        ("rounds", [], "scores"),
        ("rounds", lambda rounds: rounds[:1], "rounds"),
        ("rounds", lambda rounds: rounds[::-1], "rounds.0.hands.0."),
        ("rounds.0.plays", lambda plays: plays[:-1], "rounds.0.tricks"),
        ("rounds.0.plays", lambda plays: plays + plays[:1], "rounds.0.plays.60"),
        ("rounds.1.plays", lambda plays: plays + plays[:1], "rounds.1.plays.60"),
        ("rounds.0.plays.0.card", "F7", "rounds.0.plays.0.card"),
        ("scores", lambda scores: scores[:1], "scores"),
        ("result.reason", "abandoned", "result.reason"),
    ],
)
def test_the_first_thing_wrong_is_named(field, change, named):
    found = flaw_in(altered(field, change))
    assert found.startswith(named) if named.endswith(".") else found == named


def test_a_card_that_does_not_follow_is_named():
    first = RECORD["rounds"][0]
    lead, second = first["plays"][:2]
    assert NATION[second["card"]] == NATION[lead["card"]] != "pirate"
    pirate = next(card for card in first["hands"][second["seat"]] if NATION[card] == "pirate")

    with pytest.raises(Flaw, match=r"rounds\.0\.plays\.1\.card.*had to follow"):
        check(altered("rounds.0.plays.1.card", pirate))


def test_an_abandoned_game_cannot_be_passed_off_as_won():
    assert flaw_in(altered("result.reason", "finished", played(cards=60))) == "result.reason"
    assert flaw_in(altered("result.winners", [0], played(cards=60))) == "result.winners"


def test_a_whole_other_game_fails_against_what_the_player_saw_and_sent():
    assert flaw_in(played(seed="f" * 64), seed_hash=RECORD["seed_hash"]) == "seed_hash"
    assert flaw_in(RECORD, entropy=["mine"]) == "entropy"


def test_a_seed_that_no_server_would_draw_fails_even_with_its_hash():
    assert flaw_in(played(seed="lucky")) == "seed"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_that_an_editor_saved_again_is_the_same(encoding):
    text = json.dumps(RECORD | {"later": 1}, indent="\t", sort_keys=True, ensure_ascii=False)

    record = read_record((text.replace("\n", "\r\n") + "\r\n").encode(encoding))

    assert record.model_dump(mode="json") == RECORD


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (json.dumps(RECORD).encode()[:500], "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"table": "\xe9"}', "not JSON"),
        (b"[]", "one JSON object"),
        (b"{}", "`table` is required"),
        (b'{"totals": [1], "totals": [2]}', '"totals" twice'),
        (b'{"code": "wrong_status", "message": "In play."}', "wrong_status"),
        (json.dumps(altered("totals.0", "many")).encode(), r"totals\.0"),
    ],
    ids=range(9),
)
def test_what_is_no_record_is_refused_with_the_cause(content, cause):
    with pytest.raises(Failure, match=cause):
        read_record(content)
