"""Works the terminal client as a player does: by what is on the screen, with keys and mouse."""

import re

from textual.pilot import Pilot

from blackbeard_terminal.table_screen import TableScreen
from tests.harness.server import eventually


class Terminal:
    def __init__(self, pilot: Pilot) -> None:
        self.pilot = pilot
        self.app = pilot.app

    @property
    def text(self) -> str:
        """The 80 by 24 characters in sight."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def screen(self) -> TableScreen:
        return next(s for s in self.app.screen_stack if isinstance(s, TableScreen))

    @property
    def table(self):
        return self.screen.table

    async def sees(self, *texts: str) -> None:
        await self._until(lambda: all(text in self.text for text in texts), f"see {texts}")

    async def sees_pattern(self, pattern: str) -> None:
        await self._until(lambda: re.search(pattern, self.text), f"see {pattern!r}")

    async def stops_seeing(self, text: str) -> None:
        await self._until(lambda: text not in self.text, f"lose {text!r}")

    async def press(self, *keys: str) -> None:
        """Unlike the pilot's own, this does not wait for the whole process to be idle."""
        for key in keys:
            self.app.simulate_key(key)
            await self.pilot.pause(0)

    async def type(self, text: str) -> None:
        self.app.focused.value = text
        await self.press("enter")

    async def click(self, text: str) -> None:
        """Waits for the text to stay put: a screen that comes back shows its old layout first."""

        async def resting_place():
            before = self._place_of(text)
            await self.pilot.pause()
            return before == self._place_of(text) and before

        await self.sees(text)
        await self.pilot.click(offset=await eventually(resting_place))

    async def play_a_card(self) -> None:
        await eventually(lambda: self.screen.hand.legal or self.table.view.result)
        await self.press("right", "enter")

    def _place_of(self, text: str) -> tuple[int, int] | None:
        rows = enumerate(self.text.splitlines())
        return next(((row.index(text), y) for y, row in rows if text in row), None)

    async def _until(self, condition, what: str) -> None:
        try:
            await eventually(condition)
        except TimeoutError:
            raise AssertionError(f"Did not {what} on:\n{self.text}") from None
