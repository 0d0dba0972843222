"""One table, from its waiting room to its final scores."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widgets import ContentSwitcher, Footer, Static

from blackbeard_client.client import Client
from blackbeard_client.errors import Refused
from blackbeard_client.table import Table
from blackbeard_protocol.events import CardPlayed, Emoted, RoundEnded, TrickTaken
from blackbeard_protocol.fields import BotLevel
from blackbeard_protocol.replies import AnyEvent, Update
from blackbeard_terminal import cards, prompts, review, sheets, standings, words
from blackbeard_terminal.dialogs import Choice, Sheet
from blackbeard_terminal.felt import Felt
from blackbeard_terminal.hand import Hand
from blackbeard_terminal.page import Page

LINGER_SECONDS = 1.6
EMOTE_SECONDS = 4.0
_LEVELS: dict[BotLevel, str] = {"normal": "Normal", "easy": "Easy", "hard": "Hard"}


class TableScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "start", "Start with bots"),
        Binding("f", "find_players", "Find players"),
        Binding("x", "remove", "Remove"),
        Binding("r", "rematch", "Rematch"),
        Binding("v", "review", "Review"),
        Binding("t", "standings", "Standings"),
        Binding("h", "hint", "Hint"),
        Binding("o", "hand_over", "Hand over"),
        Binding("l", "last_trick", "Last trick"),
        Binding("s", "scores", "Scores"),
        Binding("e", "emote", "Emote"),
        Binding("a", "autopilot(True)", "Autopilot"),
        Binding("a", "autopilot(False)", "I'm back"),
        Binding("question_mark", "app.rules", "Rules"),
        Binding("escape", "leave", "Leave"),
    ]

    class Left(Message):
        """The player has gone from this table, to `successor` or else home."""

        def __init__(self, table: Table, successor: Table | None = None) -> None:
            super().__init__()
            self.table = table
            self.successor = successor

    def __init__(self, client: Client, table: Table, invitation: Content) -> None:
        super().__init__(client)
        self.table = table
        self.hand = Hand()
        self.lingering: TrickTaken | None = None
        self._invitation = invitation
        self._felt = Felt(len(table.view.seats))
        self._linger_timer: Timer | None = None
        self._emotes: dict[int, tuple[str, Timer]] = {}
        self._news = Content("")
        self._seated = table.you is not None
        self._hosting = self._is_host()
        self._sending = False
        self._offered: set[str] = set()

    @property
    def me(self) -> int | None:
        return self.table.you.seat if self.table.you else None

    def _is_host(self) -> bool:
        return self.me is not None and self.me == self.table.view.host

    def compose(self) -> ComposeResult:
        yield self.banner
        with Horizontal(id="masthead"):
            yield Static(Content.assemble(("☠ Blackbeard", "bold $accent"), f"  {self.table.id}"))
            yield Static(id="progress")
        with ContentSwitcher():
            with Vertical(id="playing"):
                yield self._felt
                yield Static(id="news")
                yield Static(id="prompt")
                yield self.hand
            with Vertical(id="notice"):
                yield Center(Static(id="board"))
                yield Static(id="advice")
        yield Footer()

    def on_mount(self) -> None:
        self._draw()
        self.run_worker(self._follow())
        self.set_interval(0.25, self._tick)

    async def _follow(self) -> None:
        try:
            async for update in self.table.updates():
                # As a message, which a screen that is being taken down no longer gets.
                self.call_later(self._show, update)
        except Refused as trouble:
            self.app.notify(words.inert(trouble.message), severity="error", markup=False)
            self.post_message(self.Left(self.table))

    def _show(self, update: Update) -> None:
        if update.resync:
            self.lingering, self._news = None, Content("")
        if self._seated and update.you is None:
            self.notify("You no longer have a seat here, and are watching.", severity="warning")
        self._seated = update.you is not None
        if self._is_host() and not self._hosting:
            self.notify("You are the host now.")
        self._hosting = self._is_host()
        for event in update.events:
            self._react(event)
        # The table may be further on, and a trick yet to be shown would replace the final scores.
        if update.view is self.table.view:
            self._draw()

    def _react(self, event: AnyEvent) -> None:
        if isinstance(event, CardPlayed) and event.seat == self.me:
            late = f"Time ran out, so {cards.title(event.card)} was played for you."
            self._news = Content(late if event.by == "timeout" else "")
            if event.by == "player":
                self.lingering = None  # They have seen enough of it, and want to see their card.
        elif isinstance(event, TrickTaken):
            self.lingering = event
            if self._linger_timer is not None:
                self._linger_timer.stop()
            self._linger_timer = self.set_timer(LINGER_SECONDS, self._sweep)
        elif isinstance(event, RoundEnded):
            self._news = prompts.round_news(event, self.me)
        elif isinstance(event, Emoted) and event.emote in words.EMOTES:
            self._show_emote(event.seat, words.EMOTES[event.emote])

    def _sweep(self) -> None:
        self.lingering = None
        self._draw()

    def _show_emote(self, seat: int, phrase: str) -> None:
        def fade() -> None:
            self._emotes.pop(seat, None)
            self._draw()

        if seat in self._emotes:
            self._emotes[seat][1].stop()
        self._emotes[seat] = phrase, self.set_timer(EMOTE_SECONDS, fade)
        if self.table.view.status != "playing":
            self.notify(f"{words.name(self.table.view, seat).plain}: {phrase}", markup=False)

    def _draw(self) -> None:
        view, you = self.table.view, self.table.you
        playing = view.turn is not None or self.lingering is not None
        self.query_one(ContentSwitcher).current = "playing" if playing else "notice"
        self._write("progress", prompts.progress(view, self.me))
        if playing:
            # Nobody should play to a trick that is still hidden behind the one before it.
            hidden = self.lingering and view.trick and view.trick.cards
            self.hand.show(you.hand if you else [], you.legal if you and not hidden else [])
            self.hand.focus()
            taking = self.lingering and words.taking(view, self.lingering, self.me)
            self._write("news", taking or self._news)
        else:
            board = self.query_one("#board", Static)
            board.border_title = words.ending(view, self.me) if view.result else "Waiting room"
            board.update(sheets.scores(view, self.me) if view.round else sheets.crew(view, self.me))
        self._tick()

    def _tick(self) -> None:
        """Draws the parts that change with time alone."""
        if self._offered != (offered := self._actions()):
            self._offered = offered
            self.refresh_bindings()
        view = self.table.view
        if view.turn is None and self.lingering is None:
            self._write("advice", prompts.advice(self.table, self._invitation))
            return
        remarks = {}
        left = self.table.seconds_left
        if view.turn and left is not None and not view.seats[view.turn.seat].bot:
            remarks[view.turn.seat] = prompts.countdown(view.seats[view.turn.seat], left)
        for seat, (phrase, _) in self._emotes.items():
            remarks[seat] = Content.styled(f" {phrase} ", "bold $background on $foreground")
        self._felt.show(view, self.me or 0, self.lingering or view.trick, remarks)
        self._write("prompt", prompts.prompt(self.table, self.hand))

    def _write(self, line: str, text: Content) -> None:
        widget = self.query_one(f"#{line}", Static)
        if widget.content != text:
            widget.update(text)

    def _actions(self) -> set[str]:
        view, me = self.table.view, self.me
        playing, hosting = view.status == "playing", view.status == "waiting" and self._is_host()
        alone = sum(seat.bot is None for seat in view.seats) == 1
        finished = view.result is not None and view.result.reason == "finished"
        offered = {
            "start": hosting,
            "find_players": hosting and view.starts_at is None,
            "remove": hosting and bool(self._guests()),
            "hint": playing and me is not None and alone and not (view.rated or view.tournament),
            "hand_over": prompts.vanished_seat(self.table) is not None,
            "rematch": me is not None and view.result is not None and not view.tournament,
            "review": me is not None and finished and "coach" in self.client.welcome.features,
            "standings": view.tournament is not None and not playing,
            "last_trick": view.last_trick is not None,
            "scores": playing,
            "emote": me is not None,
            "autopilot(True,)": playing and me is not None and not view.seats[me].autopilot,
            "autopilot(False,)": playing and me is not None and view.seats[me].autopilot,
            "leave": True,
        }
        return {action for action, possible in offered.items() if possible}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return f"{action}{parameters or ''}" in self._offered

    def _guests(self) -> dict[str, str | Content]:
        view = self.table.view
        return {
            seat.player.id: words.name(view, number)
            for number, seat in enumerate(view.seats)
            if seat.player and number != self.me
        }

    def on_hand_chosen(self) -> None:
        self._tick()

    def on_hand_picked(self, picked: Hand.Picked) -> None:
        card, turn = picked.card, self.table.view.turn
        if card is None or not self.hand.legal or turn is None:
            self._sweep()
        elif not self._sending:

            async def play() -> None:
                try:
                    await self.table.play(card, turn=turn.number)
                finally:
                    self._sending = False

            self._sending = True
            self.attempt(play)

    def action_start(self) -> None:
        async def start() -> None:
            if level := await self.app.push_screen_wait(Choice("How good are the bots?", _LEVELS)):
                await self.table.start(level)

        self.attempt(start)

    def action_find_players(self) -> None:
        self.attempt(self.table.find_players)

    def action_hint(self) -> None:
        async def hint() -> None:
            if (card := await self.table.hint()) in self.hand.legal:
                self.hand.choose(card)

        if self.hand.legal:
            self.attempt(hint)

    def action_hand_over(self) -> None:
        if (seat := prompts.vanished_seat(self.table)) is not None:
            self.attempt(lambda: self.table.autopilot(True, seat=seat))

    def action_remove(self) -> None:
        async def remove() -> None:
            if player := await self.app.push_screen_wait(Choice("Remove", self._guests())):
                await self.table.remove_player(player)

        self.attempt(remove)

    def action_emote(self) -> None:
        async def emote() -> None:
            if phrase := await self.app.push_screen_wait(Choice("Say", words.EMOTES)):
                await self.table.emote(phrase)

        self.attempt(emote)

    def action_rematch(self) -> None:
        async def rematch() -> None:
            self.post_message(self.Left(self.table, await self.table.rematch()))

        self.attempt(rematch)

    def action_review(self) -> None:
        if (seat := self.me) is not None:
            self.attempt(lambda: review.browse(self.app, self.client, self.table.id, seat))

    def action_standings(self) -> None:
        async def show() -> None:
            if tournament := self.table.view.tournament:
                text = await standings.of_tournament(self.client, tournament)
                self.app.push_screen(Sheet("Standings", text))

        self.attempt(show)

    def action_autopilot(self, on: bool) -> None:
        self.attempt(lambda: self.table.autopilot(on))

    def action_scores(self) -> None:
        self.app.push_screen(Sheet("Scores", sheets.scores(self.table.view, self.me)))

    def action_last_trick(self) -> None:
        if (trick := self.table.view.last_trick) is not None:
            text = sheets.last_trick(self.table.view, trick, self.me)
            self.app.push_screen(Sheet("Last trick", text))

    def action_leave(self) -> None:
        async def leave() -> None:
            keep = "Step away, and resume later"
            choices = {"stay": "Stay", "keep": keep, "leave": "Give up my seat"}
            if self.table.view.starts_at is not None:
                del choices["keep"]  # Quick match keeps no seat for someone who is away.
            answer: str | None = "keep"
            if self.me is not None and self.table.view.result is None:
                answer = await self.app.push_screen_wait(Choice("Leave the table?", choices))
            if answer == "leave":
                await self.table.leave()
            if answer in ("keep", "leave"):
                self.post_message(self.Left(self.table))

        self.attempt(leave)
