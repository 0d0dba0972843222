"""Makes a push from its table as that is now."""

from blackbeard_protocol.reaching import Push
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.push import causes
from blackbeard_server.push.texts import text_of
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.push.queue import Cause
from blackbeard_server.table.inviting import invitation_for
from blackbeard_server.table.state import Table


class Composer:
    def __init__(self, tables: LiveTables, profiles: Profiles, public_url: str | None) -> None:
        self._tables = tables
        self._profiles = profiles
        self._site = f"{public_url}/" if public_url else ""

    async def compose(self, cause: Cause, locale: str) -> tuple[Push | None, int]:
        """The push and its expiry; None if the table has moved on."""
        [table] = await self._tables.read_many([cause.table])
        if table is None or not (expiry := causes.expiry(table, cause)):
            return None, 0
        if (text := await self._text(table, cause, locale)) is None:
            return None, 0
        url = f"{self._site}t/{table.id}"
        return Push(kind=cause.kind, table=table.id, title=text[0], body=text[1], url=url), expiry

    async def _text(self, table: Table, cause: Cause, locale: str) -> tuple[str, str] | None:
        if cause.kind == "invited" and (invitation := invitation_for(table, cause.player)):
            people = await self._profiles.read_many((invitation.by, cause.player))
            sender = people[invitation.by]
            if sender.name is None or sender.id in people[cause.player].blocks:
                return None
            subject = "rematch" if table.is_rematch_for(cause.player) else "invited"
            return text_of(subject, locale, sender=sender.name)
        players = (seat.player for seat in table.seats if seat.is_person)
        others = [player.name for player in players if player and player.id != cause.player]
        subject = "cancelled" if table.end_reason == "cancelled" else cause.kind
        return text_of(subject, locale, others)
