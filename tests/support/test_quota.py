import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.quota import Quota


def test_a_refusal_names_whose_limit_it_is_and_costs_the_other_nothing(clock):
    quota = Quota(clock, "ring {} bells", player=2, address=3)
    for player in "anne", "anne", "mary":
        quota.take(player, "192.0.2.1")

    with pytest.raises(Refusal, match="A player may ring 2 bells an hour"):
        quota.take("anne", "192.0.2.2")
    with pytest.raises(Refusal, match="Your address may ring 3 bells an hour") as refused:
        quota.take("mary", "192.0.2.1")

    quota.take("mary", None)
    clock.advance(seconds=refused.value.retry_after_ms / 1000 + 0.01)
    quota.take("jack", "192.0.2.1")
