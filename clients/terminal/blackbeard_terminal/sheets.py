"""What can be read at the table: the scores, the last trick, the rules and the waiting room."""

from textual.content import Content

from blackbeard_protocol.view import TakenTrick, View
from blackbeard_terminal import cards, words

_SHEET_WIDTH = 72

RULES = Content.from_markup(
    """\
[b]Take as few points as you can.[/] Each ☠ Pirate that you take costs 1, and
Blackbeard, the ♛ British 13, costs 10. The lowest total wins.

[b $accent]A trick[/]      Everyone plays one card. The first that is no Joker sets
             the nation, and you must follow it if you can. Its highest
             card takes the trick, and the taker leads the next.

[b $accent]Cannon Fire[/]  When a Pirate opens, nobody has to follow. The highest
             rank of any nation takes it; among equals, the last played.

[b $accent]★ Jokers[/]     May always be played, and never take a trick.

[b $accent]A round[/]      Ends when the hands are empty. Whoever took Blackbeard
             leads the next one.

[$text-muted]Blackbeard is a game by Mindrax. This implementation is unofficial.[/]"""
)


def scores(view: View, me: int | None) -> Content:
    """A row for each seat, the leader first, and a column for each round."""
    rounds = range(view.options.rounds)
    name_width = min(24, _SHEET_WIDTH - 11 - 4 * len(rounds))
    live = view.points if view.status == "playing" else [0] * len(view.seats)
    places = words.places(view.result) if view.result else []
    forfeits = view.result.forfeits if view.result else []
    order = places or [total + points for total, points in zip(view.totals, live, strict=True)]
    heading = "".join(f"{f'R{number + 1}':>4}" for number in rounds)
    rows = [Content.styled(f"{'':{4 + name_width}}{heading}  Total", "$text-muted")]
    for seat in sorted(range(len(view.seats)), key=order.__getitem__):
        cells = [Content(f"{row[seat]:>4}") for row in view.scores]
        if view.status == "playing":
            cells.append(Content.styled(f"{live[seat]:>4}", "italic"))
        cells += [Content.styled("   ·", "$text-muted")] * (len(rounds) - len(cells))
        place = words.PLACES[places[seat] - 1] if places else ""
        mark = "*" * (seat in forfeits)
        row = Content.assemble(
            f"{place:4}",
            (words.name(view, seat, name_width - len(mark)) + mark).truncate(name_width, pad=True),
            *cells,
            (f"{view.totals[seat] + live[seat]:>7}", "bold"),
        )
        rows.append(row.stylize("$accent") if seat == me else row)
    if forfeits:
        note = "* Forfeited, by leaving or having most cards played for them."
        rows += [Content(""), Content.styled(note, "$text-muted")]
    return Content("\n").join(rows)


def last_trick(view: View, trick: TakenTrick, me: int | None) -> Content:
    """The cards in the order played, each over its player's name."""
    width, columns = 12, []
    for index, card in enumerate(trick.cards):
        seat = (trick.leader + index) % len(view.seats)
        face = cards.face(card, "picked" if seat == trick.taker else "plain")
        note = "took it" if seat == trick.taker else "led" if index == 0 else ""
        lines = [*face, words.name(view, seat, width - 1), Content.styled(note, "$text-muted")]
        columns.append([_centred(line, width) for line in lines])
    rows = [Content("").join(row) for row in zip(*columns, strict=True)]
    rows += [Content(""), words.taking(view, trick, me)]
    if trick.cannon_fire:
        why = "Cannon Fire: the highest rank wins, and of equals the last."
        rows.append(Content.styled(why, "$text-muted"))
    return Content("\n").join(rows)


def crew(view: View, me: int | None) -> Content:
    """Who has sat down so far."""
    rows = []
    for number, seat in enumerate(view.seats):
        notes = ["you"] * (number == me) + ["host"] * (number == view.host)
        notes += [f"{words.inert(seat.bot)} bot"] if seat.bot else []
        notes += ["away"] * (seat.player is not None and not seat.connected)
        name = words.name(view, number).stylize("bold" if seat.player else "$text-muted")
        row = Content.assemble(f"{number + 1}  ", name, "  ", (", ".join(notes), "$text-muted"))
        rows.append(row.pad_right(max(0, 42 - row.cell_length)))
    return Content("\n").join(rows)


def _centred(line: Content, width: int) -> Content:
    """`Content.center` would strip the blank paper from a card's edge."""
    spare = width - line.cell_length
    return line.pad_left(spare // 2).pad_right(spare - spare // 2)
