"""Small windows over a screen. Escape closes each with no answer."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label, OptionList, Select, Static
from textual.widgets.option_list import Option

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None], Generic[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]
    KEYS: ClassVar[str] = "esc closes"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title, box.border_subtitle = self._title, self.KEYS
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError


class Sheet(Dialog[None]):
    """Something to read. Any key or click closes it."""

    def __init__(self, title: str, text: Content) -> None:
        super().__init__(title)
        self._text = text

    def contents(self) -> ComposeResult:
        yield Static(self._text)

    @on(events.Key)
    @on(events.Click)
    def _close(self, event: events.Event) -> None:
        event.stop()  # Or the screen beneath would act on the key too, and might play a card.
        if self.is_active:
            self.dismiss()


class Choice(Dialog[Answer]):
    def __init__(
        self, title: str, choices: Mapping[Answer, str | Content], text: Content | None = None
    ) -> None:
        super().__init__(title)
        self._choices = choices
        self._text = text

    def contents(self) -> ComposeResult:
        if self._text is not None:
            yield Label(self._text)
        yield OptionList(*map(Option, self._choices.values()), markup=False, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(list(self._choices)[event.option_index])


class Question(Dialog[str]):
    def __init__(self, title: str, hint: str, longest: int) -> None:
        super().__init__(title)
        self._hint = hint
        self._longest = longest

    def contents(self) -> ComposeResult:
        yield Label(Content(self._hint))
        yield Input(max_length=self._longest)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip() or None)


class NewTable(Dialog[dict[str, Any]]):
    """Answers with the arguments of `Client.create_table`."""

    KEYS = "tab moves · enter picks · esc closes"
    _FIELDS: ClassVar[dict[str, tuple[str, dict[Any, str], Any]]] = {
        "seats": ("Seats", {n: str(n) for n in range(3, 7)}, 4),
        "rounds": ("Rounds", {n: str(n) for n in range(1, 13)}, 6),
        "turn_seconds": (
            "Time for a card",
            {15: "15 s", 30: "30 s", 60: "60 s", 0: "No clock"},
            30,
        ),
        "bot_delay_ms": ("Bots' pace", {300: "Brisk", 800: "Steady", 1500: "Leisurely"}, 800),
        "joker_then_pirate": (
            "Pirate after a Joker",
            {"cannon_fire": "Cannon Fire", "follow": "Must be followed"},
            "cannon_fire",
        ),
        "next_leader": (
            "Next round is led by",
            {"blackbeard": "Blackbeard's taker", "rotate": "The next seat"},
            "blackbeard",
        ),
        "public": ("Who may join", {False: "Those with the code", True: "Anyone"}, False),
        "spectators": ("Spectators", {True: "Welcome", False: "Kept out"}, True),
    }

    def __init__(self) -> None:
        super().__init__("Create a table")

    def contents(self) -> ComposeResult:
        with Grid():
            for field, (label, choices, default) in self._FIELDS.items():
                yield Label(label)
                options = [(text, value) for value, text in choices.items()]
                yield Select(options, value=default, allow_blank=False, compact=True, id=field)
        yield Button("Create", variant="primary", compact=True)

    def on_button_pressed(self) -> None:
        answers = {field: self.query_one(f"#{field}", Select).value for field in self._FIELDS}
        # An earlier server refuses these by name, even at their defaults.
        for field in ("next_leader", "spectators"):
            if answers[field] == self._FIELDS[field][2]:
                del answers[field]
        self.dismiss(answers)
