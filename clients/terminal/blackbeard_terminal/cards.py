"""How cards look. Each nation has a symbol, so that colour is never the only sign."""

from typing import Literal, NamedTuple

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

Look = Literal["plain", "picked", "shaded"]
_PAPERS: dict[Look, str] = {"plain": "#f2ead3", "picked": "#ffe58a", "shaded": "#1c3b4b"}
_BLACKBEARD_STYLES: dict[Look, str] = {
    "plain": "bold #ffffff on #a01018",
    "picked": "bold #ffe58a on #d01820",
    "shaded": "#f2ead3 on #582830",
}


def title(card: Card) -> str:
    if card == BLACKBEARD:
        return "Blackbeard"
    return f"{_colours(card).title} {RANK.get(card) or ''}".strip()


def short_title(card: Card) -> str:
    return f"{_colours(card).symbol} {RANK.get(card) or ''}".strip()


def face(card: Card, look: Look = "plain", width: int = 5) -> list[Content]:
    """Three rows."""
    colours, rank = _colours(card), str(RANK.get(card) or card[0])
    ink = colours.on_sea if look == "shaded" else f"bold {colours.on_paper}"
    style, foot = f"{ink} on {_PAPERS[look]}", rank if width >= 5 else ""
    if card == BLACKBEARD:
        style, foot = _BLACKBEARD_STYLES[look], "☠ "
    rows = (rank.ljust(width), colours.symbol.center(width), foot.rjust(width))
    return [Content.styled(row, style) for row in rows]


def nation_label(nation: str) -> Content:
    colours = NATIONS.get(nation)
    if colours is None:
        return Content(nation)
    return Content.styled(f"{colours.symbol} {colours.title}", f"bold {colours.on_sea}")


def face_up(taken: list[Card], width: int) -> Content:
    """The Pirates and Blackbeard before a seat: their ranks if there is room, else their count."""
    ranks = sorted(RANK.get(card, 0) for card in taken if card != BLACKBEARD)
    captain = [Content.styled("Blackbeard", "bold $text-error")] if BLACKBEARD in taken else []
    if not ranks:
        return Content("").join(captain)
    listed = Content(" ").join([*captain, Content(f"☠ {' '.join(map(str, ranks))}")])
    counted = Content(" ").join([*captain, Content(f"☠ ×{len(ranks)}")])
    return listed if listed.cell_length <= width else counted


def _colours(card: Card) -> Colours:
    return NATIONS[NATION.get(card)]
