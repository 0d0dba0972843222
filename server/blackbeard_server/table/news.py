"""What a change to a table means to each of its people, for their inboxes."""

from blackbeard_protocol.replies import InboxKind
from blackbeard_server.table.state import Table

News = list[tuple[str, InboxKind]]
"""Each item is a player's id, and what to tell them."""


def news_of(before: Table | None, after: Table) -> News:
    news: News = []
    if (
        before is None
        or before.seats is not after.seats
        or before.status != after.status
        or before.rematch != after.rematch
    ):
        news = _table_news(before, after)
    if after.invitations:
        fresh = after.invitations[len(before.invitations) if before else 0 :]
        news += [(each.player, "invited") for each in fresh if not each.quiet]
    # Only the absent are told of a turn, so that a card among watchers costs nothing more.
    awaited = _absent_turn(after)
    if awaited and (before is None or awaited != _absent_turn(before)):
        news.append((awaited[0], "your_turn"))
    return news


def _table_news(before: Table | None, after: Table) -> News:
    old, new = _people(before) if before else {}, _people(after)
    news: News = [(player, "seated") for player in new if player not in old]
    # One who was watching, and whom the host did not remove, left of their own accord.
    gone = [player for player in old if player not in new]
    news += [(player, "removed") for player in gone if player in after.removed or not old[player]]
    if after.status != (before.status if before else "waiting"):
        news += [(player, "started" if after.status == "playing" else "ended") for player in new]
    if before and after.rematch and after.rematch != before.rematch:
        told = [player for player in new if after.seat_of(player) in after.rematch_told]
        news += [(player, "rematch_offered") for player in told]
    return news


def _people(table: Table) -> dict[str, bool]:
    """Whether each is connected."""
    return {s.player.id: s.connected for s in table.seats if s.player and s.is_person}


def _absent_turn(table: Table) -> tuple[str, int] | None:
    """The player and the turn, if the table waits for someone who is not watching."""
    if table.game is None or table.status != "playing":
        return None
    seat = table.seats[table.game.seat_to_play]
    if seat.nodes or seat.bot or seat.left or seat.player is None:
        return None
    covered = seat.autopilot and table.paused_until is None
    return None if covered else (seat.player.id, table.game.turn)
