"""Your cards. Those that may be played stand out of the row."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from blackbeard_protocol.cards import Card
from blackbeard_terminal import cards


class Hand(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("enter,space", "play", show=False),
    ]

    class Chosen(Message):
        """The pointer moved to another card."""

    class Picked(Message):
        """Asks to play `card`, which is None if there was nothing to play."""

        def __init__(self, card: Card | None) -> None:
            super().__init__()
            self.card = card

    def __init__(self) -> None:
        super().__init__()
        self.held: list[Card] = []
        self.legal: list[Card] = []
        self.chosen: Card | None = None

    def show(self, held: list[Card], legal: list[Card]) -> None:
        self.held, self.legal = held, legal
        if self.chosen not in legal:
            # With a real choice none is made for the player, so a stray Enter plays nothing.
            self.chosen = legal[0] if len(legal) == 1 else None
        self.refresh()

    def render(self) -> Content:
        width, margin = self._spacing()
        blank = Content(" " * width)
        columns = []
        for card in self.held:
            if card == self.chosen:
                pointer = Content.styled("▲".center(width), "$accent")
                columns.append([*cards.face(card, "picked", width), pointer])
            elif card in self.legal:
                columns.append([*cards.face(card, "plain", width), blank])
            else:
                look: cards.Look = "shaded" if self.legal else "plain"
                columns.append([blank, *cards.face(card, look, width)])
        rows = (Content(" ").join(row).pad_left(margin) for row in zip(*columns, strict=True))
        return Content("\n").join(rows)

    def action_move(self, step: int) -> None:
        if self.chosen is not None:
            self.choose(self.legal[(self.legal.index(self.chosen) + step) % len(self.legal)])
        elif self.legal:
            self.choose(self.legal[0 if step > 0 else -1])

    def action_play(self) -> None:
        if self.legal and self.chosen is None:
            self.action_move(1)
        else:
            self.post_message(self.Picked(self.chosen))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (card := self._card_at(event.x)) and card in self.legal:
            self.choose(card)

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click would land on whichever card slid under the pointer.
        if event.chain == 1 and (card := self._card_at(event.x)):
            self.post_message(self.Picked(card))

    def choose(self, card: Card) -> None:
        if card != self.chosen:
            self.chosen = card
            self.refresh()
            self.post_message(self.Chosen())

    def _spacing(self) -> tuple[int, int]:
        """The width of a card, and the left margin that centres the hand."""
        number = max(len(self.held), 1)
        width = max(2, min(5, (self.size.width + 1) // number - 1))
        return width, max(0, (self.size.width + 1 - number * (width + 1)) // 2)

    def _card_at(self, x: int) -> Card | None:
        width, margin = self._spacing()
        index, column = divmod(x - margin, width + 1)
        return self.held[index] if 0 <= index < len(self.held) and column < width else None
