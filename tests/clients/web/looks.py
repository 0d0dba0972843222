"""What every screen owes a small phone and a screen reader."""

from tests.clients.web.test_access import STICKING_OUT
from tests.clients.web.visitor import PHONE, settled

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


async def looks_right(visitor):
    assert await settled(visitor.barriers, []) == []
    assert await settled(lambda: visitor.page.evaluate(STICKING_OUT), []) == []
