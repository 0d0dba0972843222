import asyncio

from blackbeard_server.bots.queue import Lane, SearchQueue


async def test_a_job_that_fails_after_it_was_given_up_troubles_nobody():
    troubles, queue, lane = [], SearchQueue(1), Lane("any", 0)
    asyncio.get_running_loop().set_exception_handler(lambda _, trouble: troubles.append(trouble))
    try:
        queue.run(lane, abs, (n for n in "cannot be pickled")).cancel()

        assert await queue.run(lane, abs, -3) == 3
    finally:
        queue.close()
    assert troubles == []
