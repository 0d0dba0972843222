import pytest

from blackbeard_tools.loadtest.tally import Tally, Timings


def test_percentiles_are_by_rank_and_to_three_figures():
    timings = Timings()
    assert timings.percentile_ms(50) is None
    for milliseconds in [*range(1, 100), 1234.5]:
        timings.add(milliseconds / 1000)
    assert [timings.percentile_ms(percent) for percent in (50, 99, 100)] == [50, 99, 1230]


@pytest.mark.parametrize(
    ("cpu", "late", "played", "causes"),
    [
        (0.3, 0.001, 100, []),
        (0.3, 0.001, 60, ["server_speed"]),
        (0.3, 0.001, 0, ["server_speed"]),
        (0.95, 0.001, 60, ["generator"]),
        (0.3, 0.2, 60, ["generator"]),
    ],
)
def test_a_slow_pace_is_blamed_on_the_server_only_if_the_generator_was_at_ease(
    cpu, late, played, causes
):
    tally = Tally()
    tally.seconds, tally.cpu_seconds, tally.moves_due = 10, 10 * cpu, 100
    tally.lateness.add(late)
    for _ in range(played):
        tally.latencies.add(0.002)
    assert [finding.cause for finding in tally.judge_pace()] == causes
