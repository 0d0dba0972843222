"""What the home and table screens share."""

from collections.abc import Awaitable, Callable

from textual.screen import Screen
from textual.widgets import Static

from blackbeard_client.client import Client
from blackbeard_client.errors import BlackbeardError, Closed
from blackbeard_terminal import words


class Page(Screen[None]):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.banner = Static("Connection lost. Reconnecting… your seat is kept.", id="banner")
        self.show_connection()

    def show_connection(self) -> None:
        self.banner.display = not self.client.connected

    def attempt(self, request: Callable[[], Awaitable[object]]) -> None:
        """Runs a request without holding up the keys, and shows its refusal if there is one."""

        async def run() -> None:
            try:
                await request()
            except Closed:
                pass
            except BlackbeardError as error:
                self.notify(words.inert(str(error)), severity="error", markup=False)

        self.run_worker(run)  # type: ignore[arg-type]
