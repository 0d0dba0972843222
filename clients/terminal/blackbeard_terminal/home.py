"""The first screen: every way to a table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from blackbeard_client.client import Client
from blackbeard_client.errors import BlackbeardError, Forbidden, TableFull, WrongStatus
from blackbeard_client.table import Table
from blackbeard_protocol.view import Status, TableSnapshot
from blackbeard_terminal import cards, daily_deal, recent_games, standings, words
from blackbeard_terminal.dialogs import Choice, NewTable, Question
from blackbeard_terminal.invitation import read_code, token_in_link
from blackbeard_terminal.page import Page
from blackbeard_terminal.recent_games import first_rows

_LOGO = """\
┏┓ ╻  ┏━┓┏━╸╻┏ ┏┓ ┏━╸┏━┓┏━┓╺┳┓
┣┻┓┃  ┣━┫┃  ┣┻┓┣┻┓┣╸ ┣━┫┣┳┛ ┃┃
┗━┛┗━╸╹ ╹┗━╸╹ ╹┗━┛┗━╸╹ ╹╹┗╸╺┻┛"""

Way = Callable[[], Awaitable[Table | None]]


class Home(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "app.rename", "Change name"),
        Binding("r", "app.recovery", "Recovery code"),
        Binding("question_mark", "app.rules", "Rules"),
        Binding("q", "app.quit", "Quit"),
    ]

    class Seated(Message):
        def __init__(self, table: Table) -> None:
            super().__init__()
            self.table = table

    def __init__(self, client: Client, join: str | None) -> None:
        super().__init__(client)
        self._code = join
        self._menu = OptionList(id="menu", markup=False)
        self._ways: list[Way] = []
        self._going = False

    def compose(self) -> ComposeResult:
        yield self.banner
        left, right = (
            [cards.face(card) for card in pair] for pair in (("F9", "B13"), ("P15", "S4"))
        )
        logo = [Content.styled(f" {row} ", "$accent") for row in _LOGO.splitlines()]
        rows = zip(*left, logo, *right, strict=True)
        with Vertical(id="home"):
            yield Static(Content("\n").join(Content(" ").join(row) for row in rows), id="logo")
            name = (words.inert(self.client.player.name), "bold")
            yield Static(Content.assemble("Welcome aboard, ", name), id="greeting")
            yield self._menu
        yield Footer()

    def on_mount(self) -> None:
        self.offer_ways()
        if self._code is not None:
            self.go(partial(self._join, self._code))

    def offer_ways(self) -> None:
        unfinished = self.client.unfinished_tables
        ways: list[tuple[Content | str, Way]] = [
            (f"Resume  {words.inert(code)}", partial(self._join, code)) for code in unfinished
        ]
        ways += [
            ("Play against bots", self._against_bots),
            ("Quick match", self.client.quick_match),
        ]
        if "tournaments" in self.client.welcome.features:
            ways.append(("Daily deal", partial(daily_deal.visit, self.app, self.client)))
        ways += [
            ("Create a table", self._create),
            ("Join with a code", self._ask_for_code),
            ("Public tables", self._browse),
            ("Recent games", partial(recent_games.browse, self.app, self.client)),
            ("Standings", partial(standings.browse, self.app, self.client)),
        ]
        self._ways = [way for _, way in ways]
        self._menu.set_options([Option(label) for label, _ in ways])
        self._menu.highlighted = 0
        self.run_worker(self._describe_unfinished(unfinished), group="menu", exclusive=True)

    async def _describe_unfinished(self, codes: list[str]) -> None:
        """Fills the rows in afterwards, so that none moves under the player's finger."""
        for row, code in enumerate(codes):
            with suppress(BlackbeardError):
                label = "Resume  " + self._describe(await self.client.snapshot(code))
                self._menu.replace_option_prompt_at_index(row, label)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.go(self._ways[event.option_index])

    def go(self, way: Way) -> None:
        async def follow() -> None:
            try:
                if table := await way():
                    self.post_message(self.Seated(table))
            finally:
                self._going = False

        if not self._going:  # An impatient second Enter must not open a second table.
            self._going = True
            self.attempt(follow)

    async def _against_bots(self) -> Table:
        return await self.client.create_table(4, bots=["normal"] * 3, turn_seconds=0)

    async def _create(self) -> Table | None:
        answers = await self.app.push_screen_wait(NewTable())
        return await self.client.create_table(**answers) if answers else None

    async def _ask_for_code(self) -> Table | None:
        question = Question("Join a table", "Its code, or a link to it", 200)
        code = await self.app.push_screen_wait(question)
        return await self._join(code) if code else None

    async def _browse(self) -> Table | None:
        tables = [*await self._public("waiting"), *await self._public("playing")]
        if not tables:
            self.notify("There is no public table just now. Create one, or try a quick match.")
            return None
        rows = {
            table.table: ("Watch  " if table.view.round else "Join   ") + self._describe(table)
            for table in tables
        }
        code = await self.app.push_screen_wait(Choice("Public tables", rows))
        return await self._join(code) if code else None

    async def _public(self, status: Status) -> list[TableSnapshot]:
        return await first_rows(self.client.public_tables(status, order="newest"))

    async def _join(self, invitation: str) -> Table | None:
        if token_in_link(invitation):
            # This connection is another player's, who would only get to watch the empty seat.
            self.notify("That link is to a reserved seat. Quit, and run: blackbeard play 'LINK'")
            return None
        code = read_code(invitation)
        try:
            return await self.client.join_table(code)
        except (TableFull, WrongStatus, Forbidden) as refusal:
            if isinstance(refusal, Forbidden):
                self.notify(words.inert(refusal.message), markup=False)
            return await self.client.watch(code)

    def _describe(self, table: TableSnapshot) -> Content:
        view = table.view
        seated = [n for n, seat in enumerate(view.seats) if seat.player]
        me = self.client.player.id
        others = [n for n in seated if (p := view.seats[n].player) and p.id != me]
        state = f"{len(seated)} of {len(view.seats)} seated"
        if view.result:
            state = "ended"
        elif view.turn and view.turn.seat not in others:
            state = f"round {view.round}, your turn"
        elif view.round:
            state = f"round {view.round} of {view.options.rounds}"
        names = Content(", ").join(words.name(view, seat) for seat in others)
        detail = Content.assemble(f"{state}  ", names).truncate(36, ellipsis=True)
        return Content.assemble(words.inert(table.table), "  ", detail.stylize("dim"))
