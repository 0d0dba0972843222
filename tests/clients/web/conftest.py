"""Each module shares one browser, and so one event loop, in which its servers must run too."""

import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.clients.web.visitor import LAN_HOST, OPERATOR, Visitor
from tests.harness import needs
from tests.harness.server import node_in_process
from tests.harness.wire import Wire

expect.set_options(timeout=60_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    flags = [
        "--disable-gpu",
        "--disable-software-rasterizer",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
    ]
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=needs.find("browser"), args=flags)


@pytest_asyncio.fixture(loop_scope="module")
async def site(redis, clock):
    async with node_in_process(redis.url, clock, drain_seconds=2, admin_token=OPERATOR) as node:
        yield node


@pytest_asyncio.fixture(loop_scope="module")
async def people(site):
    """`await people(*names)` gives raw connections, for the other seats."""
    wires = []

    async def people(*names):
        new = [await (await Wire.open(site.url)).hello(name=name) for name in names]
        wires.extend(new)
        return new

    yield people
    for wire in wires:
        await wire.close()


@pytest_asyncio.fixture(loop_scope="module")
async def visitor(browser):
    """`await visitor(node, **context)` gives a fresh browser profile, which must see no fault."""
    visitors = []

    async def visitor(node, **options):
        visitors.append(await Visitor.arrive(browser, node, **options))
        return visitors[-1]

    yield visitor
    for each in visitors:
        await each.page.context.close()
    assert [fault for each in visitors for fault in each.faults] == []
