"""Works the terminal client as a player does: by what is on the screen, with keys and mouse."""

from textual.pilot import Pilot

from blackbeard_client.terminal.table_screen import TableScreen
from tests.support.server import eventually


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
        await self.sees(text)
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        await self.pilot.click(offset=(row.index(text), y))

    async def play_a_card(self) -> None:
        await eventually(lambda: self.screen.hand.legal or self.table.view.result)
        await self.press("right", "enter")

    async def _until(self, condition, what: str) -> None:
        try:
            await eventually(condition)
        except TimeoutError:
            raise AssertionError(f"Did not {what} on:\n{self.text}") from None
