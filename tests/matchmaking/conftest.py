import pytest

from tests.harness.pair import pair_of_nodes


@pytest.fixture
async def pair(redis):
    async with pair_of_nodes(redis.url) as pair:
        yield pair


@pytest.fixture
async def people(pair, connect):
    """Anne, Mary and Jack. Mary is on the other node."""
    nodes = {"Anne": pair.east, "Mary": pair.west, "Jack": pair.east}
    return [await connect(node, name=name) for name, node in nodes.items()]
