"""The judge of tournaments finds each fault that it is there to find."""

from copy import deepcopy

import pytest

from tests.chaos.tournaments import check_tournament

BOT = {"player": {"id": "bot_1"}, "bot": "normal"}
RECORD = {
    "table": "ONE",
    "seats": [{"player": {"id": "anne"}, "bot": None}, BOT, BOT],
    "rounds": [{"hands": "the hands"}],
    "scores": [[5, 20, 0]],
    "totals": [5, 20, 0],
}
RESULT = {"table": "ONE", "points": [5, 20, 0]}
FAIR = {
    "shown": {"tournament": "T", "status": "ended", "games": 1},
    "entrants": ["anne"],
    "games": [{"record": RECORD}],
    "endings": 1,
    "deals": [{"hands": "the hands", "results": [RESULT]}],
    "standings": [{"player": {"id": "anne"}, "deals": 1, "points": 5}],
}


@pytest.mark.parametrize(
    ("spoil", "broken"),
    [
        (lambda held: None, set()),
        (lambda held: held.update(endings=2), {"unended"}),
        (lambda held: held["entrants"].append("mary"), {"seated", "counted"}),
        (lambda held: held["games"].append({"record": RECORD}), {"seated", "counted"}),
        (lambda held: held["deals"][0]["results"].append(RESULT), {"counted"}),
        (lambda held: held["standings"][0].update(deals=2), {"counted"}),
    ],
)
def test_it_names_the_broken_promises(spoil, broken):
    spoil(held := deepcopy(FAIR))
    assert {finding.promise for finding in check_tournament(held)} == broken
