"""The seats around the table, and the trick between them."""

from collections.abc import Iterator, Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from blackbeard_protocol.cards import Card
from blackbeard_protocol.view import TakenTrick, Trick, View
from blackbeard_terminal import cards, words

PLACES = {
    3: ("bottom", "upper-left", "upper-right"),
    4: ("bottom", "left", "top", "right"),
    5: ("bottom", "lower-left", "upper-left", "upper-right", "lower-right"),
    6: ("bottom", "lower-left", "upper-left", "top", "upper-right", "lower-right"),
}
"""Clockwise from your own seat."""

_SEAT_WIDTH = 21
_TRICK_WIDTH = 27
_TRICK_HEIGHT = 7
_SPOTS = {
    "top": (11, 0),
    "bottom": (11, 4),
    "left": (0, 2),
    "right": (22, 2),
    "upper-left": (2, 0),
    "upper-right": (20, 0),
    "lower-left": (2, 4),
    "lower-right": (20, 4),
}
"""Where each place's card lies in the middle: column, then row."""


class SeatPanel(Static):
    def show(self, view: View, number: int, remark: Content | None, highlight: str | None) -> None:
        seat = view.seats[number]
        points = Content.assemble(
            (f"{words.count(view.points[number], 'point'):11}", "bold"),
            (f"{f'total {view.totals[number] + view.points[number]}':>10}", "$text-muted"),
        )
        state = ["left" if seat.left else "away"] * (seat.left or not seat.connected)
        state += ["autopilot"] * seat.autopilot
        self.border_title = words.name(view, number, _SEAT_WIDTH - 2)
        self.border_subtitle = remark or Content(
            f"{words.inert(seat.bot)} bot" if seat.bot else ", ".join(state)
        )
        self.set_class(highlight == "to-play", "to-play")
        self.set_class(highlight == "taker", "taker")
        self.update(points + "\n" + cards.face_up(view.taken[number], _SEAT_WIDTH), layout=False)


class Felt(Horizontal):
    def __init__(self, seats: int) -> None:
        super().__init__(classes="" if "top" in PLACES[seats] else "open-top")
        self._panels = {place: SeatPanel(classes=place) for place in PLACES[seats]}
        self._middle = Static(id="trick")

    def compose(self) -> ComposeResult:
        yield Vertical(*self._at("upper-left", "left", "lower-left"), classes="side")
        yield Vertical(*self._at("top"), self._middle, *self._at("bottom"), classes="centre")
        yield Vertical(*self._at("upper-right", "right", "lower-right"), classes="side")

    def show(
        self, view: View, me: int, trick: Trick | TakenTrick | None, remarks: Mapping[int, Content]
    ) -> None:
        """Draws the table from seat `me`, with `trick` in the middle."""
        size = len(view.seats)
        played = {(trick.leader + i) % size: c for i, c in enumerate(trick.cards)} if trick else {}
        taker = trick.taker if isinstance(trick, TakenTrick) else None
        to_play = view.turn.seat if view.turn and taker is None else None
        pieces = [_caption(trick)]
        for offset, (place, panel) in enumerate(self._panels.items()):
            seat = (me + offset) % size
            highlight = "taker" if seat == taker else "to-play" if seat == to_play else None
            panel.show(view, seat, remarks.get(seat), highlight)
            pieces.append((*_SPOTS[place], _spot(played.get(seat), seat, taker, to_play)))
        self._middle.update(_collage(pieces), layout=False)

    def _at(self, *places: str) -> Iterator[SeatPanel]:
        return (self._panels[place] for place in places if place in self._panels)


_Piece = tuple[int, int, list[Content]]


def _spot(card: Card | None, seat: int, taker: int | None, to_play: int | None) -> list[Content]:
    if card is not None:
        return cards.face(card, "picked" if seat == taker else "plain")
    style = "$accent" if seat == to_play else "$panel-lighten-1"
    return [Content.styled(row, style) for row in ("╭   ╮", "     ", "╰   ╯")]


def _caption(trick: Trick | TakenTrick | None) -> _Piece:
    text = Content("")
    if trick is not None and trick.cannon_fire:
        text = Content.styled(" CANNON FIRE ", "bold #ffffff on #b3141c")
    elif isinstance(trick, Trick) and trick.nation:
        text = cards.nation_label(trick.nation).truncate(15)
    return (_TRICK_WIDTH - text.cell_length) // 2, 3, [text]


def _collage(pieces: list[_Piece]) -> Content:
    rows = [Content("")] * _TRICK_HEIGHT
    for x, y, lines in sorted(pieces, key=lambda piece: piece[0]):
        for row, line in enumerate(lines, y):
            rows[row] = rows[row].pad_right(x - rows[row].cell_length) + line
    return Content("\n").join(rows)
