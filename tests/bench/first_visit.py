"""How soon Home is usable on a first visit, on a slow phone.

Run `python -m tests.bench.first_visit [VISITS]`. Each visit has a fresh profile, in a Chromium
whose CPU is slowed four times. A relay gives all its connections 1.6 Mbit/s between them and a
round trip of 150 ms, and spends one more on opening each. Usable means that Home is drawn and the
server has welcomed the guest. It fails if the median is over 3 s.
"""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.async_api import async_playwright

from tests.harness import needs
from tests.harness.redis import RedisServer
from tests.harness.server import ServerProcess

TARGET_SECONDS = 3
ROUND_TRIP_SECONDS = 0.15
BYTES_A_SECOND = 1_600_000 / 8
CPU_SLOWED = 4
PACKET = 1460

WATCH = """window.moments = {};
  new MutationObserver(() => {
    const note = name => requestAnimationFrame(() => (moments[name] ??= performance.now() / 1000));
    if (document.querySelector(".home")) note("drawn");
    if (document.querySelector(".home [placeholder^=Guest]")) note("usable");
  }).observe(document, { childList: true, subtree: true, attributeFilter: ["placeholder"] });"""
FETCHED = """until => performance.getEntries()
  .filter(entry => entry.transferSize && entry.startTime < until * 1000)
  .map(entry => entry.transferSize)"""


class SlowLink:
    """A relay, since the browser's own throttling spares the opening of a connection."""

    def __init__(self, port):
        self._port = port
        self._free_at = {"up": 0.0, "down": 0.0}

    async def relay(self, reader, writer):
        await asyncio.sleep(ROUND_TRIP_SECONDS)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(
            self._carry("up", reader, far_writer), self._carry("down", far_reader, writer)
        )

    async def _carry(self, way, reader, writer):
        call_later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(PACKET):
                now = perf_counter()
                self._free_at[way] = max(self._free_at[way], now) + len(data) / BYTES_A_SECOND
                await asyncio.sleep(max(0, self._free_at[way] - now - 0.02))
                due = self._free_at[way] + ROUND_TRIP_SECONDS / 2 - perf_counter()
                call_later(due, lambda data=data: writer.is_closing() or writer.write(data))
        call_later(ROUND_TRIP_SECONDS, writer.close)


async def visit(browser, url):
    context = await browser.new_context(viewport={"width": 375, "height": 667}, locale="en-GB")
    page = await context.new_page()
    await page.add_init_script(WATCH)
    chromium = await context.new_cdp_session(page)
    await chromium.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    await page.goto(url, wait_until="commit")
    while "usable" not in (moments := await page.evaluate("moments")):
        await asyncio.sleep(0.5)
    sizes = await page.evaluate(FETCHED, moments["drawn"])
    await context.close()
    return moments | {"requests": len(sizes), "kB": sum(sizes) / 1000}


async def measure(visits, folder, redis_url):
    server = ServerProcess(folder, redis_url=redis_url)
    server.command = (sys.executable, "-m", "blackbeard_server", "serve")
    async with server, async_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server"]
        browser = await playwright.chromium.launch(
            executable_path=needs.find("browser"), args=flags
        )
        await visit(browser, server.http)  # The browser and the server both start cold.
        link = await asyncio.start_server(SlowLink(server.port).relay, "127.0.0.1", 0)
        url = f"http://127.0.0.1:{link.sockets[0].getsockname()[1]}/"
        results = [await asyncio.wait_for(visit(browser, url), 60) for _ in range(visits)]
        link.close()
        return results


def main(visits=7):
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        results = asyncio.run(measure(visits, Path(folder), redis.url))
    for name in ("drawn", "usable", "requests", "kB"):
        values = [result[name] for result in results]
        print(f"{name:9}{median(values):8.2f} ({min(values):.2f} to {max(values):.2f})")
    return int(median(result["usable"] for result in results) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
