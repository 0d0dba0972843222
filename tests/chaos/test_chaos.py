import pytest

from tests.chaos.fleet import FAULTS
from tests.chaos.run import run_chaos, tally


@pytest.mark.timeout(420)  # Long enough for a stalled game to be reported as one.
async def test_every_promise_holds_through_each_kind_of_fault(tmp_path):
    outcome = await run_chaos(
        tmp_path, seed=4, games=8, faults=len(FAULTS), tables=8, most_rounds=1, gap_seconds=0.7
    )

    assert outcome.findings == []
    assert outcome.complaints == []
    counts = tally(outcome.games)
    assert counts["lobby games"] >= 3
    assert counts["reconnections"] > 0
    assert counts["cards by player"] > 0
