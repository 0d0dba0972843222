"""A table that the client watches, and all that a player does at it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING

from blackbeard_client._backoff import backoff
from blackbeard_client._outbox import Message
from blackbeard_client._watch import Watch
from blackbeard_client.errors import Closed, NotSeated, Refused, StaleTurn, WrongStatus
from blackbeard_protocol.cards import Card
from blackbeard_protocol.fields import BotLevel, EmoteName
from blackbeard_protocol.replies import Update
from blackbeard_protocol.view import Result, View, You

if TYPE_CHECKING:
    from blackbeard_client.client import Client

Bot = Callable[[View, You], Card | Awaitable[Card]]
"""Chooses one of `you.legal`. It may be a coroutine function."""

_REFUSALS_IN_A_ROW = 5


class Table:
    """Get one from a `Client`. Once a request returns, `view` and `you` show its effect."""

    def __init__(self, client: "Client", watch: Watch) -> None:
        self._client = client
        self._watch = watch

    def __repr__(self) -> str:
        return f"<Table {self.id}, {self.view.status}>"

    @property
    def id(self) -> str:
        """Also the code that invites others."""
        return self._watch.latest.table

    @property
    def link(self) -> str:
        """The link that invites others."""
        return f"{self._client._dialer.address.http}/t/{self.id}"

    @property
    def view(self) -> View:
        """All that is public, as of the newest update."""
        return self._watch.latest.view

    @property
    def you(self) -> You | None:
        """Your seat, hand and legal cards; None for a spectator."""
        return self._watch.latest.you

    @property
    def trouble(self) -> Refused | None:
        """Why the server cannot play on at this table, from when it says so until it does."""
        return self._watch.trouble

    @property
    def seconds_left(self) -> float | None:
        """The countdown for this turn; None when no clock is running."""
        turn = self.view.turn
        return self.seconds_until(turn.deadline) if turn and turn.deadline is not None else None

    def seconds_until(self, server_time: int) -> float:
        """Counts down to a time in the view, such as `starts_at`, whatever the device's clock."""
        return max(0.0, (server_time - self._client.now()) / 1000)

    async def updates(self) -> AsyncIterator[Update]:
        """The table as it stands, then every change, each with its whole view.

        It goes on after the game, for emotes and a rematch, until the table is no longer watched.
        """
        with suppress(Closed):
            async with aclosing(self._watch.follow()) as updates:
                async for update in updates:
                    yield update

    async def until(self, condition: Callable[[View], object]) -> View:
        """Waits for the first view that meets the condition, which may be the present one."""
        async with aclosing(self._watch.follow()) as updates:
            while not condition(view := (await anext(updates)).view):
                pass
        return view

    async def play(self, card: Card, *, turn: int | None = None) -> None:
        """Plays a card, taking the seat back from autopilot first.

        Give `turn` if the card was chosen from an older view, so that it cannot land on a later
        trick than the one it was meant for.
        """
        if turn is None:
            if self.view.turn is None:
                raise WrongStatus("wrong_status", f"The table is {self.view.status}, not playing.")
            turn = self.view.turn.number
        if self._on_autopilot:
            await self.autopilot(False)  # The seat is ours again even if the bot wins this card.
        await self._request("play", turn=turn, card=card)

    async def hint(self) -> Card:
        """The card that a bot would play now. Only where all the other seats are bots."""
        card: Card = (await self._request("hint"))["card"]
        return card

    async def play_with(self, bot: Bot) -> Result:
        """Plays each of your turns with `bot(view, you)` until the table ends."""
        refusals = 0
        async with aclosing(self._watch.follow()) as updates:
            while (update := await anext(updates)).view.result is None:
                if update.view is not self.view:
                    continue
                try:
                    await self._take_turn(bot)
                    refusals = 0
                except Refused as refusal:
                    refusals += 1
                    if isinstance(refusal, NotSeated) or refusals == _REFUSALS_IN_A_ROW:
                        raise
                    if update.view is self.view:
                        await asyncio.sleep(backoff(refusals))
                        self._client._watches.resync(self.id)
        return update.view.result

    async def _take_turn(self, bot: Bot) -> None:
        # No note is kept of turns played: after a failover the same number may come again.
        view, you = self.view, self.you
        if you is None:
            raise NotSeated("not_seated", f"You have no seat at table {self.id}.")
        if view.turn is not None and you.legal:
            choice = bot(view, you)
            card = await choice if isinstance(choice, Awaitable) else choice
            if card not in you.legal:
                raise ValueError(f"The bot chose {card!r}, which is not one of {you.legal}.")
            try:
                await self.play(card, turn=view.turn.number)
            except StaleTurn:
                if self.view is view:
                    raise
        elif self._on_autopilot:
            await self.autopilot(False)

    async def start(self, level: BotLevel = "normal") -> None:
        """Gives the empty seats to bots and starts the game. Host only."""
        await self._request("start", level=level)

    async def find_players(self, *, on: bool = True) -> None:
        """Offers the empty seats to quick match, or withdraws them. Host only."""
        # An earlier server does not know the field.
        await self._request("find_players", on=None if on else False)

    async def invite(self, player_id: str) -> None:
        """Asks a friend or a recent player to this waiting table."""
        await self._request("invite", player=player_id)

    async def remove_player(self, player_id: str) -> None:
        """Frees another player's seat before the start. Host only."""
        await self._request("remove_player", player=player_id)

    async def autopilot(self, on: bool, *, seat: int | None = None) -> None:
        """Hands the seat to a bot, or takes it back. The host may hand over an absent `seat`."""
        await self._request("autopilot", on=on, seat=seat)

    async def emote(self, emote: EmoteName) -> None:
        """Shows the table a stock phrase. If the link fails it may be lost, but never doubled."""
        message = {"type": "emote", "table": self.id, "emote": emote}
        await self._client._link.request(message, resend=False)

    async def rematch(self) -> "Table":
        """Sits down at this ended table's one successor."""
        return await self._client._sit({"type": "rematch", "table": self.id})

    async def leave(self) -> None:
        """Frees the seat before the start, or hands it to autopilot in play; stops watching."""
        self._client._watches.leaving.add(self.id)
        try:
            await self._request("leave_table")
        finally:
            self._client._watches.leaving.discard(self.id)
        self._client._watches.unfinished.discard(self.id)
        self._client._watches.forget(self.id)

    async def unwatch(self) -> None:
        """Stops the updates and keeps the seat."""
        await self._request("unwatch")
        self._client._watches.forget(self.id)

    def retain(self) -> Callable[[], None]:
        """Holds the table for one screen, and gives its release. The last release unwatches."""
        self._watch, release = self._client._watches.retain(self._watch)
        return release

    @property
    def _on_autopilot(self) -> bool:
        view, you = self.view, self.you
        return you is not None and view.status == "playing" and view.seats[you.seat].autopilot

    async def _request(self, kind: str, **fields: object) -> Message:
        return await self._client._link.request({"type": kind, "table": self.id, **fields})
