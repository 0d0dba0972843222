"""Every scenario here runs once for each library, against a real server."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.clients.python.proxy import Proxy
from tests.clients.scenarios.remote import Program, in_this_process
from tests.harness import needs

DRIVERS = Path(__file__).with_name("drivers")
LIBRARIES = [
    "python",
    pytest.param("js", marks=pytest.mark.needs("node")),
    pytest.param("dart", marks=pytest.mark.needs("dart")),
]


def pytest_generate_tests(metafunc):
    # The Python library leaves storage and sleep to its caller.
    on_a_phone = getattr(metafunc.module, "ON_A_PHONE", False)
    metafunc.parametrize("library", LIBRARIES[1:] if on_a_phone else LIBRARIES)


@pytest.fixture(scope="session")
def programs():
    programs = {
        "js": Program("node", DRIVERS / "driver.js"),
        "dart": Program(needs.find("dart"), DRIVERS / "driver.dart"),
    }
    with ExitStack() as stack:
        for program in programs.values():
            stack.callback(program.stop)
        yield programs


@pytest.fixture
async def proxy(server):
    async with Proxy(server.http) as proxy:
        yield proxy


@pytest.fixture
async def device(library, proxy, programs):
    """The app before its first launch. It reaches the server through the proxy."""
    start = in_this_process if library == "python" else programs[library].remote
    async with start(proxy.url) as remote:
        yield remote


@pytest.fixture
async def app(device):
    """The app, online as Anne. It never gives up on a reply, however slow the machine."""
    device.player = await device.open(name="Anne")
    return device
