import pytest
from playwright.async_api import expect

from tests.clients.web.tour import tour
from tests.clients.web.visitor import IN_A_BROWSER, PHONE, settled
from tests.harness.wire import seat_people, to_play

pytestmark = IN_A_BROWSER

# A card has room if a square of 43 px at its corner is on the screen, and hits that card alone.
FIT = """cards => ({
  screen: [visualViewport.width, visualViewport.height],
  page: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
  withRoom: cards.filter(card => {
    const { x, y } = card.getBoundingClientRect();
    const points = [[5, 1], [1, 5], [42, 5], [5, 43], [42, 43]];
    return points.every(([dx, dy]) => card.contains(document.elementFromPoint(x + dx, y + dy)));
  }).length,
})"""
# Words and controls that cross a side of the screen, or are wider than their own box.
STICKING_OUT = """[...document.querySelectorAll("h1, h2, p, li, dt, .button, .tool, input, select")]
  .filter(part => part.checkVisibility() && !part.closest(".unseen"))
  .filter(part => {
    const { left, right } = part.getBoundingClientRect();
    const spills = !part.matches("input, select, li") && part.scrollWidth > part.clientWidth + 1;
    return left < 0 || right > screen.width || spills;
  })
  .map(part => part.outerHTML.slice(0, 200))"""


async def test_twenty_cards_fit_a_small_phone_with_room_for_a_finger(site, people, visitor):
    wires = await people("Anne", "W" * 32, "Jack")
    table = await seat_people(wires, turn_seconds=0)
    anne = await (await visitor(site, player=to_play(wires, table), **PHONE)).open(table)
    await expect(anne.legal).to_have_count(20)

    for width, height in [(360, 640), (360, 560), (320, 568), (640, 320)]:
        await anne.page.set_viewport_size({"width": width, "height": height})
        fits = {"screen": [width, height], "page": [width, height], "withRoom": 20}
        assert await settled(lambda: anne.hand.evaluate_all(FIT), fits) == fits

    await anne.hand.nth(8).tap()
    await expect(anne.hand).to_have_count(19)
    assert await anne.page.evaluate("document.getAnimations().length") == 0, "reduced motion"


@pytest.mark.needs("node")
async def test_every_screen_passes_axe_and_fits_320_px_with_large_text(site, people, visitor):
    (me,) = await people("Anne")
    small = {"viewport": {"width": 320, "height": 568}}
    anne = await (await visitor(site, player=me, **PHONE | small)).open()
    await anne.page.evaluate("document.documentElement.style.fontSize = '150%'")

    async for screen in tour(site, people, me, anne):
        assert await settled(anne.barriers, []) == [], screen
        assert await settled(lambda: anne.page.evaluate(STICKING_OUT), []) == [], screen
        if screen == "game":
            await anne.page.set_viewport_size({"width": 1280, "height": 720})
            assert await settled(anne.barriers, []) == [], "the game, with its log"
            await anne.page.set_viewport_size(small["viewport"])
