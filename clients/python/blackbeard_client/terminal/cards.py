"""How cards look. Each nation has a symbol, so that colour is never the only sign."""

from typing import NamedTuple

from textual.content import Content

from blackbeard_protocol.cards import BLACKBEARD, NATION, RANK, Card


class Colours(NamedTuple):
    title: str
    symbol: str
    on_paper: str
    on_sea: str


NATIONS: dict[str | None, Colours] = {
    "british": Colours("British", "♛", "#b3141c", "#ff8078"),
    "french": Colours("French", "⚜", "#1446b0", "#85b8ff"),
    "spanish": Colours("Spanish", "✠", "#8f6400", "#ffd75f"),
    "pirate": Colours("Pirate", "☠", "#101010", "#f2ead3"),
    None: Colours("Joker", "★", "#6a2c91", "#d7afff"),
}
PAPER = "#f2ead3"
SHADED_PAPER = "#87908c"
CHOSEN_PAPER = "#ffe58a"


def title(card: Card) -> str:
    if card == BLACKBEARD:
        return "Blackbeard"
    return f"{_colours(card).title} {RANK.get(card) or ''}".strip()


def face(card: Card, width: int = 5, paper: str = PAPER) -> list[Content]:
    """Three rows."""
    colours, rank = _colours(card), str(RANK.get(card) or card[0])
    style = f"bold {colours.on_paper} on {paper}"
    foot = rank if width >= 5 else ""
    if card == BLACKBEARD:
        ink = CHOSEN_PAPER if paper == CHOSEN_PAPER else "#ffffff" if paper == PAPER else "#c0b0b0"
        style, foot = f"bold {ink} on {'#58282c' if paper == SHADED_PAPER else '#a01018'}", "☠ "
    rows = (rank.ljust(width), colours.symbol.center(width), foot.rjust(width))
    return [Content.styled(row, style) for row in rows]


def chip(card: Card) -> Content:
    """A card within a line of text."""
    colours = _colours(card)
    text = "☠Blackbeard" if card == BLACKBEARD else f"{colours.symbol}{RANK.get(card) or ''}"
    return Content.styled(text, f"bold {colours.on_sea}")


def nation_label(nation: str) -> Content:
    colours = NATIONS.get(nation)
    if colours is None:
        return Content(nation)
    return Content.styled(f"{colours.symbol} {colours.title}", f"bold {colours.on_sea}")


def face_up(taken: list[Card], width: int) -> Content:
    """The Pirates and Blackbeard before a seat: their ranks if there is room, else their count."""
    ranks = sorted(RANK.get(card, 0) for card in taken if card != BLACKBEARD)
    captain = [chip(BLACKBEARD)] if BLACKBEARD in taken else []
    if not ranks:
        return Content("").join(captain)
    listed = Content(" ").join([*captain, Content(f"☠ {' '.join(map(str, ranks))}")])
    counted = Content(" ").join([*captain, Content(f"☠ ×{len(ranks)}")])
    return listed if listed.cell_length <= width else counted


def _colours(card: Card) -> Colours:
    return NATIONS[NATION.get(card)]
