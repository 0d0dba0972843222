"""What each request does."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, assert_never

from blackbeard_protocol import requests as r
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.replies import Reply
from blackbeard_server.context import Context
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.hints import hint_for
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.matchmaking.matchmaker import Matchmaker
from blackbeard_server.matchmaking.seats import Seated
from blackbeard_server.support.tasks import hand_outcome
from blackbeard_server.table import seating, waiting
from blackbeard_server.table.kinds import admit_watcher
from blackbeard_server.table.play import HasLeft, play
from blackbeard_server.table.state import Change, Command, Player, Table
from blackbeard_server.table.structs import Fast, Ok, Pong


class Client(Watcher, Protocol):
    """The connection that a request came on."""

    player: Player | None

    async def hello(self, request: r.Hello) -> Fast[Reply]: ...

    def charge(self) -> int:
        """Counts a request against the rate."""


class Requests:
    def __init__(self, context: Context, tables: LiveTables, matchmaker: Matchmaker) -> None:
        self._tables = tables
        self._matchmaker = matchmaker
        self._clock = context.clock
        self._tasks = context.tasks

    async def answer(self, client: Client, request: r.ClientMessage) -> Fast[Reply]:
        if request.type == "ping":
            return Pong(re=request.id, now=self._clock.now())
        if request.type == "hello":
            return await client.hello(request)
        if (player := client.player) is None:
            raise Refusal("hello_required", "Send hello first, and wait for welcome.")
        assert request.type != "play", "it goes to `play`, with no task"
        match request.type:
            case "create_table":
                return _ok(request, await self._matchmaker.create(client, player, request))
            case "join_table":
                return _ok(request, await self._matchmaker.join(client, player, request))
            case "quick_match":
                return _ok(request, await self._matchmaker.quick.join(client, player, request))
            case "find_players" if not request.on:
                table = await self._matchmaker.quick.withdraw(client, request.table)
            case "find_players":
                table = await self._matchmaker.quick.offer(client, request.table)
            case "invite":
                invitations = self._matchmaker.invitations
                await invitations.invite(player.id, table := request.table, request.player)
            case "hint":
                card = hint_for(await self._tables.read(request.table), player.id)
                return Ok(re=request.id, table=request.table, card=card)
            case "rematch":
                return _ok(request, await self._matchmaker.rematches.join(client, player, request))
            case "watch":
                client.check_room(table := request.table)
                may_watch = partial(admit_watcher, player_id=player.id)
                await self._tables[table].enter(client, may_watch)
            case "unwatch":
                await self._tables[table := request.table].exit(client)
            case "leave_table":
                table = await self._matchmaker.seats.leave(client, request.table)
            case "start":
                start = partial(waiting.start, host_id=player.id, level=request.level)
                table = await self._change(client, request, start)
            case "remove_player":
                remove = partial(seating.remove_player, host_id=player.id, player_id=request.player)
                table = await self._change(client, request, remove)
            case "autopilot":
                hand_over = partial(
                    seating.hand_over,
                    player_id=player.id,
                    number=request.seat,
                    on=request.on is not False,
                )
                table = await self._change(client, request, hand_over)
            case "emote":
                emote = partial(seating.emote, player_id=player.id, phrase=request.emote)
                table = await self._change(client, request, emote)
            case _:
                assert_never(request)
        return Ok(re=request.id, table=table)

    def play(
        self, client: Client, request: r.Play, done: Callable[[Exception | None], None]
    ) -> None:
        """`done` gets None once the card has been committed and shown, or else the trouble."""
        played = False

        def command(table: Table, now: int) -> Change:
            nonlocal played
            change = play(table, now, client.player_id, request.turn, request.card)
            played = change.table is not table
            return change

        def settle(outcome: Table | Exception | None) -> None:
            trouble = outcome if isinstance(outcome, Exception) else None
            if not (played or trouble):
                client.charge()
            done(trouble)

        def decided(outcome: Table | Exception) -> None:
            if isinstance(outcome, HasLeft):
                back = self._matchmaker.seats.take_back(client, request.table, command)
                self._tasks.spawn(hand_outcome(back, settle))
            else:
                settle(outcome)

        self._tables[request.table].begin_change(command, client, decided)

    async def _change(self, client: Client, request: r.TableRequest, command: Command) -> str:
        try:
            await self._tables[request.table].change(command, client)
        except HasLeft:
            await self._matchmaker.seats.take_back(client, request.table, command)
        return request.table

    def stop_watching(self, client: Client) -> None:
        """Ends the watches of a connection that has closed."""
        for table_id in list(client.watching):
            self._tables[table_id].drop(client)


def _ok(request: r.ClientMessage, seated: Seated) -> Fast[Reply]:
    return Ok(re=request.id, table=seated.table, new_seat=seated.new)
