"""The app on the home screen: its manifest, its worker, and what it does while nobody looks."""

import asyncio
from contextlib import suppress

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.server import eventually
from tests.harness.wire import play_cards, seat_people, to_play

pytestmark = IN_A_BROWSER

PREFIX = "/games/blackbeard/"
KEPT = """async text => {
  const copy = await caches.match(new URL("static/web/text/en.js", location.href));
  return (await copy?.text())?.includes(text);
}"""

EAVESDROP = """() => {
  window.tones = 0;
  window.notified = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    start.call(this, at);
    tones++;
  };
  const { showNotification } = ServiceWorkerRegistration.prototype;
  ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
    await showNotification.call(this, title, options);
    notified.push([title, options.tag]);
  };
}"""


class Gateway:
    """Serves a node under `PREFIX`, and swaps the bytes in `edits` as they pass."""

    def __init__(self, node):
        self.node, self.up = node, True
        self.edits = {f"GET {PREFIX}".encode(): b"GET /", b"Accept-Encoding": b"No-Gzip"}
        self.strays = []
        """The paths that were asked for outside the prefix."""
        self._writers = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.go_down()

    def go_down(self):
        self.up = False
        for writer in self._writers:
            writer.close()

    async def _relay(self, reader, writer):
        if not self.up:
            return writer.close()
        node_reader, node_writer = await asyncio.open_connection("127.0.0.1", self.node.port)
        self._writers += [writer, node_writer]
        return await asyncio.gather(
            self._pump(reader, node_writer), self._pump(node_reader, writer)
        )

    async def _pump(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                if data.startswith(b"GET /") and not data.startswith(f"GET {PREFIX}".encode()):
                    self.strays.append(data.split()[1])
                for old, new in self.edits.items():
                    data = data.replace(old, new)
                writer.write(data)
        writer.close()


async def test_under_a_prefix_it_installs_opens_offline_and_pins_no_version(site, visitor):
    async with Gateway(site) as gateway:
        anne = await visitor(gateway, service_workers="allow")
        page, home = anne.page, anne.origin + PREFIX
        await page.goto(home)
        await eventually(lambda: page.evaluate(KEPT, "Dodge the Pirates"), 60)
        chromium = await page.context.new_cdp_session(page)
        manifest = await chromium.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], home)
        faults = (await chromium.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

        gateway.edits |= {b"Dodge the Pirates": b"Dodge the Raiders", b"\nIf-": b"\nNo-"}
        await page.reload()
        await expect(page.get_by_role("paragraph").first).to_contain_text("Dodge the Raiders")
        await eventually(lambda: page.evaluate(KEPT, "Dodge the Raiders"), 60)

        gateway.go_down()
        await page.reload()
        await anne.sees("Dodge the Raiders")
        await anne.sees("Reconnecting")
        gateway.up = True
        await page.evaluate("dispatchEvent(new Event('online'))")
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()
        await anne.press("Play against bots")
        await expect(anne.hand).to_have_count(15)
        assert gateway.strays == []


async def test_sounds_and_notifications_are_the_players_choice(site, people, visitor):
    wires = me, _, _ = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0)
    anne = await visitor(site, player=me, service_workers="allow", permissions=["notifications"])
    page = (await anne.open(table)).page
    await page.evaluate(EAVESDROP)

    async def my_next_turn():
        await play_cards(wires, table, 1)
        while to_play(wires, table) is not me:
            await play_cards(wires, table, 1)
        await expect(anne.hand).to_have_count(len(me.you(table)["hand"]))
        await expect(anne.legal.first).to_be_visible()

    await anne.press("Menu", "Settings")
    await my_next_turn()
    await eventually(lambda: page.evaluate("tones"))
    await page.get_by_label("Sounds").uncheck()
    await page.evaluate("tones = 0; Object.defineProperty(document, 'hidden', { value: true })")
    await my_next_turn()
    assert await page.evaluate("notified") == []

    await page.get_by_label("Notify me").check()
    await my_next_turn()
    assert await eventually(lambda: page.evaluate("notified")) == [["Your turn", table]]
    assert await page.evaluate("tones") == 0
