"""A person at the page, who finds things by their role and name."""

import asyncio
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
from playwright.async_api import Error, expect

from tests.harness.server import eventually

IN_A_BROWSER = [pytest.mark.needs("browser"), pytest.mark.asyncio(loop_scope="module")]
LAN_HOST = "blackbeard.test"
"""Leads to the test's own server. Unlike loopback, a browser takes it for plain, insecure http."""
OPERATOR = "the-operators-own-long-token-for-tests"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
AXE = Path(__file__).parents[3] / "clients/js/node_modules/axe-core/axe.min.js"

_USUAL = {
    "viewport": {"width": 800, "height": 600},
    "reduced_motion": "reduce",
    "locale": "en-GB",
    "service_workers": "block",
}
_KEEP_ALL_THAT_IS_SHOWN = """
  window.shown = "";
  new MutationObserver(changes => {
    for (const { addedNodes } of changes) for (const node of addedNodes) shown += node.textContent;
  }).observe(document, { childList: true, subtree: true });
"""
_NATIONS = {"B": "British", "F": "French", "S": "Spanish", "P": "Pirate"}


def spoken(card):
    if card[0] == "J":
        return "Joker"
    return f"{_NATIONS[card[0]]} {card[1:]}" + (", Blackbeard" if card == "B13" else "")


async def unended_tables(wire):
    return (await wire.hello(token=wire.token)).welcome["tables"]


async def settled(look, wanted):
    """What `look` gives once that is `wanted`, or else at last. A layout may take some frames."""
    found = None

    async def is_there():
        nonlocal found
        found = await look()
        return found == wanted

    with suppress(TimeoutError):
        await eventually(is_there)
    return found


class Visitor:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.faults = []
        self.hand = page.get_by_role("group", name="Your hand").get_by_role("button")
        self.legal = self.hand.and_(page.locator(":enabled"))
        self.trick = page.get_by_role("group", name="Trick", exact=True).get_by_role("img")
        self.announcements = page.get_by_role("log")
        self.prompt = page.locator(".prompt")
        self.dialog = page.get_by_role("dialog")
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_policy_breach)

    @classmethod
    async def arrive(cls, browser, node, player=None, host="127.0.0.1", **options):
        """With `player`, a `Wire`, the browser already holds that player's token."""
        origin = f"http://{host}:{node.port}"
        if player is not None:
            kept = {"name": f"blackbeard.token.{node.url}", "value": player.token}
            options["storage_state"] = {"origins": [{"origin": origin, "localStorage": [kept]}]}
        context = await browser.new_context(**_USUAL | options)
        context.set_default_timeout(60_000)
        await context.add_init_script(_KEEP_ALL_THAT_IS_SHOWN)
        return cls(await context.new_page(), origin)

    @property
    def table(self):
        return self.page.url.partition("#table=")[2]

    async def open(self, table=None):
        await self.page.goto(self.origin + (f"/#table={table}" if table else "/"))
        return self

    async def go(self, route):
        await self.page.evaluate("route => location.hash = route", route)

    def card(self, card):
        return self.hand.and_(self.button(spoken(card)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def holds_cookie_of(self, player):
        """As after a visit whose storage the browser has cleared since."""
        await self.page.goto(f"{self.origin}/v1/server")
        keep = """token => fetch("session", {
          method: "PUT", headers: { Authorization: `Bearer ${token}` }
        }).then(response => response.ok)"""
        assert await self.page.evaluate(keep, player.token)

    def region(self, name):
        return self.page.get_by_role("region", name=name)

    @asynccontextmanager
    async def frozen(self, warned=True):
        """As a phone does to a page in the background: none of its code runs. Android warns it.

        Chromium will not freeze a page that Playwright keeps in focus, so the debugger stops it.
        """

        async def tell(event):
            if warned:
                await self.page.evaluate("type => document.dispatchEvent(new Event(type))", event)

        chromium = await self.page.context.new_cdp_session(self.page)
        stopped = asyncio.Event()
        chromium.on("Debugger.paused", lambda _: stopped.set())
        await chromium.send("Debugger.enable")
        await tell("freeze")
        await chromium.send("Runtime.evaluate", {"expression": "setTimeout(() => { debugger })"})
        await asyncio.wait_for(stopped.wait(), 60)
        try:
            yield
        finally:
            await chromium.send("Debugger.disable")
        await tell("resume")
        with suppress(Error):  # What it missed may make it reload.
            await self.page.evaluate("dispatchEvent(new Event('visibilitychange'))")

    def seat(self, name):
        return self.page.get_by_role("group", name=f"{name},")

    async def press(self, *names):
        for name in names:
            await (
                self.button(name).or_(self.page.get_by_role("link", name=name, exact=True)).click()
            )

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def glimpses(self, text):
        """For what shows only for a moment, which a busy machine could miss."""
        await eventually(lambda: self.page.evaluate("text => shown.includes(text)", text), 60)

    async def join_by(self, pasted):
        await self.page.get_by_label("Table code or link").fill(pasted)
        await self.press("Join")

    async def names(self, cards):
        return await cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    async def create_table(self, listed=False, **choices):
        await self.press("Create table")
        for label, choice in choices.items():
            field = self.page.get_by_role("combobox", name=label.replace("_", " "))
            await field.select_option(label=str(choice))
        await self.page.get_by_label("List this table").set_checked(listed)
        await self.press("Create")
        await self.page.wait_for_url("**/#table=*")

    async def barriers(self):
        """All that axe-core finds on the screen as it is."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text())
        report = await self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        return [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in report["violations"]
            for node in violation["nodes"]
        ]

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            self.faults.append(message.text)


class Cable:
    """Carries a page's websockets, and can be pulled out. Plug it in before the page opens."""

    def __init__(self, page):
        self._page, self._ends, self._pulled = page, [], False

    @classmethod
    async def plug_in(cls, visitor):
        cable = cls(visitor.page)
        await visitor.page.route_web_socket("**/ws*", cable._carry)
        return cable

    async def pull(self):
        self._pulled = True
        while self._ends:
            await self._ends.pop().close()
        await expect(self._page.get_by_text("Reconnecting")).to_be_visible()

    async def mend(self):
        self._pulled = False
        await self._page.evaluate("dispatchEvent(new Event('online'))")
        await expect(self._page.get_by_text("Reconnecting")).to_be_hidden()

    async def _carry(self, socket):
        if self._pulled:
            await socket.close()
        else:
            self._ends += [socket, socket.connect_to_server()]
