from tests.matchmaking.simulation import arrivals, by_the_pool, figures, first_come_first_served


async def test_with_few_people_about_it_is_first_come_first_served(redis):
    people = list(arrivals(per_second=0.5, count=200))
    assert await by_the_pool(people, redis) == first_come_first_served(people)


async def test_with_many_close_ratings_sit_together_and_nobody_is_left_to_bots(redis):
    people = list(arrivals(per_second=20, count=1000))
    matched, plain = (
        figures(await by_the_pool(people, redis)),
        figures(first_come_first_served(people)),
    )
    assert matched.spread < plain.spread / 2
    assert matched.longest_wait < 15
    assert matched.bots == 0
