"""The shuffle that docs/players/records.md specifies is the one that the server deals."""

import json
import re
from pathlib import Path

import pytest

from blackbeard_server.game.dealer import Dealer, hash_seed

PAGE = (Path(__file__).parents[3] / "docs/players/records.md").read_text(encoding="utf-8")


def test_the_test_vector_is_what_the_server_deals():
    vector = dict(re.findall(r"^\| (.+) \| `(.+)` \|$", PAGE, re.MULTILINE))
    seed = vector.pop("seed")
    dealer = Dealer.from_seed(seed, json.loads(vector.pop("entropy")))

    assert vector == {
        "seed_hash": hash_seed(seed),
        "key": dealer.key,
        "first leader": str(dealer.first_leader()),
        **{f"round 1, seat {seat}": " ".join(dealer.deal(1)[seat]) for seat in range(3)},
        "round 2, seat 0": " ".join(dealer.deal(2)[0]),
    }


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_the_pages_code_deals_as_the_server_does(seats):
    exec(re.search(r"```python\n(.+?)```", PAGE, re.DOTALL)[1], page := {})

    for number in range(1, 13):
        seed, entropy = hash_seed(str(number)), ["a:🏴" * seat for seat in range(seats)]
        key, dealer = page["deal_key"](seed, entropy), Dealer.from_seed(seed, entropy)
        assert page["first_leader"](key, seats) == dealer.first_leader()
        assert page["hands"](key, number, seats) == list(map(list, dealer.deal(number)))
