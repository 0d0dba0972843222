import pytest
from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, PHONE
from tests.harness.wire import play_cards, seat_people, to_play

pytestmark = IN_A_BROWSER

# For each card, whether a square of 43 px at its corner is on the screen and hits that card alone.
ROOM_FOR_A_FINGER = """cards => cards.map(card => {
  const { x, y } = card.getBoundingClientRect();
  const points = [[5, 1], [1, 5], [42, 5], [5, 43], [42, 43]];
  return points.every(([dx, dy]) => card.contains(document.elementFromPoint(x + dx, y + dy)));
})"""
OVERFLOWS = """document.documentElement.scrollWidth > visualViewport.width
  || document.documentElement.scrollHeight > visualViewport.height"""


async def test_twenty_cards_fit_a_small_phone_with_room_for_a_finger(site, people, visitor):
    wires = await people("Anne", "W" * 32, "Jack")
    table = await seat_people(wires, turn_seconds=0)
    anne = await (await visitor(site, player=to_play(wires, table), **PHONE)).open(table)
    await expect(anne.legal).to_have_count(20)

    for width, height in [(360, 640), (360, 560), (640, 320)]:
        await anne.page.set_viewport_size({"width": width, "height": height})
        await anne.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
        )
        assert await anne.hand.evaluate_all(ROOM_FOR_A_FINGER) == [True] * 20, (width, height)
        assert not await anne.page.evaluate(OVERFLOWS), (width, height)

    await anne.hand.nth(8).tap()
    await expect(anne.hand).to_have_count(19)
    assert await anne.page.evaluate("document.getAnimations().length") == 0, "reduced motion"


@pytest.mark.needs("node")
async def test_axe_finds_nothing_serious_on_any_screen(site, people, visitor):
    wires = me, *others = await people("Anne", "Mary", "Jack", "Grace")
    table = await me.ok("create_table", seats=4, options={"rounds": 1, "turn_seconds": 300})
    anne = await (await visitor(site, player=me, viewport={"width": 1200, "height": 700})).open()

    async def check(sign, dialogs=()):
        await anne.sees(sign)
        assert await anne.barriers() == [], sign
        for dialog in dialogs:
            await anne.press(dialog)
            assert await anne.barriers() == [], dialog
            await anne.page.keyboard.press("Escape")

    await check("Your unfinished games", ["Create table", "How to play"])
    await anne.press("Resume")
    await check("Invite friends")
    for wire in others:
        await wire.ok("join_table", table=table)
    for wire in wires:
        await wire.until(lambda wire=wire: wire.you(table)["hand"])
    await play_cards(wires, table, 45)
    while to_play(wires, table) is not me:
        await play_cards(wires, table, 1)
    await expect(anne.legal.first).to_be_visible()
    await check("Last trick", ["Scores", "Last trick", "Menu"])
    await play_cards(wires, table, 60 - me.view(table)["turn"]["number"])
    await check("Rematch")
    await anne.press("Replay")
    await check("as dealt")
