"""The application: who you are, the connection, and which screen is up."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.theme import Theme
from textual.widgets import Static

from blackbeard_client._address import Address
from blackbeard_client.client import Client
from blackbeard_client.errors import BlackbeardError, InvalidRequest, InvalidToken, TokenExpired
from blackbeard_client.table import Table
from blackbeard_terminal import recovery, sheets, words
from blackbeard_terminal.dialogs import Question, Sheet
from blackbeard_terminal.home import Home
from blackbeard_terminal.invitation import code_in_link, invitation, server_in_link, token_in_link
from blackbeard_terminal.page import Page
from blackbeard_terminal.profile import Profile
from blackbeard_terminal.table_screen import TableScreen

SEA_CHART = Theme(
    name="sea-chart",
    primary="#2f7f95",
    accent="#f0c050",
    warning="#f0a040",
    error="#d04040",
    foreground="#f2ead3",
    background="#0b2230",
    surface="#103040",
    panel="#1a4456",
    variables={
        "footer-key-foreground": "#f0c050",
        "footer-background": "#103040",
        "text-muted": "#93adb5",
    },
)


class BlackbeardApp(App[str]):
    """Its result, if it has one, says why it could not go on."""

    TITLE = "Blackbeard"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    client: Client

    def __init__(
        self, url: str, profile: Path, join: str | None = None, private: bool = False
    ) -> None:
        """A `private` server is this player's own, and has a new port each time."""
        super().__init__()
        self.register_theme(SEA_CHART)
        self.theme = SEA_CHART.name
        self._address = Address.parse(server_in_link(url))
        self._profile = Profile(profile, "private" if private else self._address.http)
        self._join = join or code_in_link(url)
        self._seat_token = token_in_link(url)

    def compose(self) -> ComposeResult:
        yield Static(Content(f"Connecting to {self._address.http}…"), id="connecting")

    def on_mount(self) -> None:
        if self._seat_token:
            self._sail(None, self._seat_token)
        else:
            self._sail(self._profile.name, self._profile.token)

    @work(exclusive=True, group="connection")
    async def _sail(self, name: str | None, token: str | None) -> None:
        """Holds the connection open until the app ends or the player takes a new name."""
        if name is None and token is None:
            name = await self._ask_name()
        self.client = Client(
            self._address.http,
            name=name,
            client=f"terminal/{version('blackbeard')}",
            token=token,
            on_token=None if self._seat_token else self._remember,
            on_connection=self._show_connection,
        )
        try:
            async with self.client:
                await self._clear_screens(keep=1)
                self._home, self._join = Home(self.client, self._join), None
                await self.push_screen(self._home)
                await self.client.wait_closed()
        except (InvalidToken, TokenExpired):
            if self._seat_token:
                self.exit("This seat link has expired or is not valid. Ask your lobby for another.")
            else:
                self.notify(
                    "This server no longer knows you, so you start as a new guest. "
                    "If you have a recovery code, press r."
                )
                self._sail(name, None)
        except InvalidRequest as refusal:
            self._sail(await self._ask_name(refusal.message), token)
        except BlackbeardError as error:
            self.exit(words.inert(str(error)))

    async def _ask_name(self, hint: str = "Other players will see it.") -> str | None:
        return await self.push_screen_wait(Question("What is your name?", words.inert(hint), 32))

    def _remember(self, token: str) -> None:
        try:
            self._profile.save(self.client.player.name, token)
        except OSError as error:
            self.notify(f"You will not be remembered: {error}", severity="warning", markup=False)

    def _show_connection(self, _: bool) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.show_connection()

    async def _clear_screens(self, keep: int) -> None:
        while len(self.screen_stack) > keep:
            await self.pop_screen()

    def on_home_seated(self, seated: Home.Seated) -> None:
        self._sit_at(seated.table)

    async def on_table_screen_left(self, left: TableScreen.Left) -> None:
        await self._clear_screens(keep=2)
        self._home.offer_ways()
        self._stop_watching(left.table)
        if left.successor is not None:
            self._sit_at(left.successor)

    def _sit_at(self, table: Table) -> None:
        self.push_screen(TableScreen(self.client, table, invitation(self._address, table.id)))

    @work
    async def _stop_watching(self, table: Table) -> None:
        with suppress(BlackbeardError):
            await table.unwatch()

    @work
    async def action_rename(self) -> None:
        if self._seat_token:
            self.notify("Your name here is the one that your lobby gave.")
        elif name := await self._ask_name():
            self._sail(name, self.client.token)

    def action_recovery(self) -> None:
        async def recover() -> None:
            if token := await recovery.make_or_enter_code(self, self.client, self._address.http):
                self._sail(None, token)

        if self._seat_token:
            self.notify("Your lobby knows who you are, so you need no code.")
        else:
            self._home.go(recover)

    def action_rules(self) -> None:
        self.push_screen(Sheet("How to play", sheets.RULES))
