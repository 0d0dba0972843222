"""A game goes on while its player does something else."""

import json

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.apps.stand_ins import Browser, PushService
from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import play_cards, seat_people, to_play
from tests.players.app import App

pytestmark = IN_A_BROWSER

# A browser subscribes only at its maker's service, so that one step is stood in for.
SUBSCRIBE = """PushManager.prototype.subscribe = async options => {
  window.pushKey = options.applicationServerKey;
  return { toJSON: () => (%s) };
}"""
AN_IPHONE = "delete window.Notification; delete window.PushManager; navigator.standalone = false"
SHOWN = "registration.getNotifications().then(all => all.map(({ title, tag }) => [title, tag]))"
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  event.waitUntil = promise => promise.catch(() => {});
  dispatchEvent(event);
}"""


@pytest_asyncio.fixture(loop_scope="module")
async def relay():
    async with PushService() as service:
        yield service


@pytest_asyncio.fixture(loop_scope="module")
async def site(redis, clock, relay):
    pushing = {"push_contact": "mailto:ops@cards.test", "push_hosts": relay.origin}
    async with node_in_process(redis.url, clock, drain_seconds=2, **pushing) as node:
        yield node


@pytest.mark.needs("node")
async def test_a_push_reaches_a_frozen_page_and_a_tap_opens_the_table(site, relay, people, visitor):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=86_400)
    first = to_play(wires, table)
    me = wires[(wires.index(first) + 1) % 3]
    await me.ok("unwatch", table=table)
    device, app = Browser(relay.origin), App(site, me.token)
    anne = await visitor(site, player=me, service_workers="allow", permissions=["notifications"])
    await anne.page.add_init_script(SUBSCRIBE % json.dumps(device.subscription))
    await anne.open(table)
    await expect(anne.hand).to_have_count(20)
    await anne.press("Home", "Notify me")
    await expect(anne.dialog).to_be_hidden()
    (kept,) = (await app.get("/me/devices"))["devices"]
    assert (kept["service"], kept["locale"]) == ("webpush", "en")
    key = (await site.get("/v1/server")).json()["push"]["vapid_public_key"]
    assert await anne.page.evaluate("pushKey") == key

    await anne.press("Resume")
    await expect(anne.hand).to_have_count(20)
    async with anne.frozen():
        await first.until(lambda: not first.view(table)["seats"][wires.index(me)]["connected"])
        await first.ok("play", **await first.my_turn(table))
        await eventually(lambda: site.clock.advance(seconds=1) or relay.posts)
    await expect(anne.legal.first).to_be_visible()

    await anne.press("Home")
    push = await device.decrypt(relay.posts[0].body)
    (worker,) = anne.page.context.service_workers
    chromium = await anne.page.context.new_cdp_session(anne.page)
    registrations = []
    chromium.on("ServiceWorker.workerRegistrationUpdated", lambda news: registrations.append(news))
    await chromium.send("ServiceWorker.enable")
    found = await eventually(lambda: [r for news in registrations for r in news["registrations"]])
    message = {"registrationId": found[0]["registrationId"], "data": json.dumps(push)}
    await chromium.send("ServiceWorker.deliverPushMessage", message | {"origin": anne.origin})
    assert await eventually(lambda: worker.evaluate(SHOWN)) == [[push["title"], table]]
    await worker.evaluate(TAP)
    await expect(anne.legal.first).to_be_visible()

    await anne.press("Menu", "Settings")
    await anne.sees("even when this page is closed")
    await anne.page.get_by_label("Notify me").uncheck()

    async def forgotten():
        return await app.get("/me/devices") == {"devices": []}

    await eventually(forgotten)


async def test_a_forced_card_plays_itself_and_an_iphone_is_told_to_install(site, people, visitor):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=3600, rounds=2)
    await play_cards(wires, table, 57)
    me = to_play(wires, table)
    (card,) = me.you(table)["hand"]
    anne = await visitor(site, player=me)
    await anne.page.add_init_script(AN_IPHONE)
    await anne.page.clock.install()
    await (await anne.open(table)).press("Menu", "Settings")
    await anne.page.clock.run_for(5000)
    assert me.you(table)["hand"] == [card]
    await anne.page.get_by_label("Play my card for me").check()
    await me.until(lambda: me.view(table)["trick"]["cards"] == [card])

    await anne.press("Close", "Home")
    await expect(anne.dialog).to_contain_text("Add to Home Screen")
