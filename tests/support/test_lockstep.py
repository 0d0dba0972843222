from structlog.testing import capture_logs

from blackbeard_server.support.lockstep import Lockstep
from tests.harness.server import eventually


def job(done, name, stages, then=lambda: None):
    for stage in range(stages):
        done.append(f"{name}{stage}")
        yield
    then()


async def test_every_job_takes_a_stage_before_any_takes_the_next():
    lockstep, done = Lockstep(), []
    lockstep.add(job(done, "a", 1, then=lambda: lockstep.add(job(done, "c", 2))))
    lockstep.add(job(done, "b", 3))
    assert not done

    await eventually(lambda: not lockstep.is_busy)

    assert done == ["a0", "b0", "b1", "b2", "c0", "c1"]


async def test_a_job_that_fails_is_logged_and_costs_the_others_nothing():
    lockstep, done = Lockstep(), []
    with capture_logs() as lines:
        lockstep.add(job(done, "a", 3))
        lockstep.add(job(done, "b", 1, then=lambda: 1 / 0))
        lockstep.add(job(done, "c", 3))
        await eventually(lambda: not lockstep.is_busy)

    assert sorted(done) == ["a0", "a1", "a2", "b0", "c0", "c1", "c2"]
    assert [line["event"] for line in lines] == ["background_work_failed"]
