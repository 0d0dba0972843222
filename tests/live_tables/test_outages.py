from blackbeard_server.live_tables.outages import Outages
from blackbeard_server.store.redis import keys


def test_a_partition_is_out_of_reach_from_its_failure_until_it_answers(clock):
    outages, partition = Outages(clock), keys.partition_of("FAILED")
    outages.start()
    started_at = outages.back_at("SOUND")

    outages.failed(partition)
    clock.advance(seconds=100)
    assert outages.back_at("FAILED") >= started_at + 100_000
    outages.answered(partition)
    clock.advance(seconds=100)

    assert started_at + 100_000 <= outages.back_at("FAILED") < started_at + 200_000
    assert outages.back_at("SOUND") == started_at


def test_a_step_back_of_the_clock_is_no_lasting_outage(clock):
    outages = Outages(clock)
    outages.start()
    clock.advance(seconds=-2 * 24 * 3600)
    stepped_at = outages.back_at("TABLE")

    clock.advance(seconds=100)

    assert outages.back_at("TABLE") == stepped_at < clock.now()
