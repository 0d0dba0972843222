"""`blackbeard serve`, with a clock that can be put past every deadline and retention."""

import asyncio
import re
import signal

from tests.bench.contenders.blackbeard import Blackbeard


class Hurried(Blackbeard):
    module = "tests.bench.servers.hurried"

    def leap(self):
        self.programs[0].process.send_signal(signal.SIGUSR1)

    async def live_blocks(self):
        """What Python has allocated and not freed. Resident memory also counts gaps in its heap."""
        [node] = self.programs
        start = len(node.log.read_text())
        node.process.send_signal(signal.SIGUSR2)
        while not (told := re.search(r"blocks=(\d+)\n", node.log.read_text()[start:])):
            await asyncio.sleep(0.05)
        return int(told[1])
