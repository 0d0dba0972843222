import pytest

from tests.chaos.run import run_chaos, tally


@pytest.mark.timeout(420)  # Long enough for a stalled game to be reported as one.
@pytest.mark.parametrize(("store", "kinds"), [("sentinel", 14), ("cluster", 15)])
async def test_every_promise_holds_through_each_kind_of_fault(tmp_path, store, kinds):
    outcome = await run_chaos(
        tmp_path, store=store, seed=4, games=4, faults=kinds, tables=4, most_rounds=1, gap_seconds=1
    )

    assert outcome.findings == []
    assert outcome.complaints == []
    assert len(outcome.faults) == kinds
    counts = tally(outcome.games)
    assert counts["lobby games"] >= 2
    assert {held["shown"]["format"] for held in outcome.tournaments} == {"live", "solo"}
    assert counts["reconnections"] > 0
    assert counts["cards by player"] > 0
