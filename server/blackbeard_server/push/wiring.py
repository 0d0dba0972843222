"""Puts push together."""

from typing import TYPE_CHECKING

from blackbeard_protocol.reaching import PushInfo
from blackbeard_server.context import Context
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.players.personal_data import Holding
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.push.composer import Composer
from blackbeard_server.push.devices import Devices
from blackbeard_server.push.handler import Debts
from blackbeard_server.push.sender import Sender
from blackbeard_server.store.push.devices import DeviceStore
from blackbeard_server.store.push.queue import FIRST_TRIES, LATER_TRIES, PushQueue

if TYPE_CHECKING:
    from blackbeard_server.push.services import Services


class PushParts:
    def __init__(self, context: Context, live: LiveParts, players: PlayerParts) -> None:
        settings, database, clock = context.settings, context.database, context.clock
        store, queue = DeviceStore(database), PushQueue(database)
        self._services = services = _services_of(context)
        by_name = services.by_name if services else {}
        self.devices = devices = Devices(store, by_name, players, live.tables, clock)
        self._debts = Debts(queue, live.tables, clock)
        self._context = context

        # Also with push off, since devices may be stored from when it was on.
        players.personal_data.add(
            Holding("devices", devices.export, lambda each: devices.forget_void(each.player_id))
        )
        players.accounts.after_sign_out.append(devices.forget_void)
        if services is None:
            context.lacks.add("push")
            return
        composer = Composer(live.tables, players.profiles, settings.public_url)
        sender = Sender(context, queue, store, composer, by_name)

        async def start() -> None:
            await services.read_key()
            sender.serve(FIRST_TRIES, poll_seconds=0.25, per_second=400)
            sender.serve(LATER_TRIES, poll_seconds=1, per_second=200)

        live.outbox.add(self._debts.handler())
        context.on_start(start)
        context.every(10, services.read_key)
        context.closing.push_async_callback(services.close)

    def info(self) -> PushInfo:
        if self._services is None:
            return PushInfo(services=[], vapid_public_key=None)
        web_push = self._services.web_push
        key = web_push.public_key if web_push else None
        return PushInfo(services=list(self._services.by_name), vapid_public_key=key)

    def hear_of_silence(self, player_id: str, table_ids: list[str], since: int) -> None:
        if self._services:
            self._context.tasks.spawn(self._debts.after_silence(player_id, table_ids, since))


def _services_of(context: Context) -> "Services | None":
    if not (context.settings.push_contact or context.settings.fcm_credentials_file):
        return None
    # Only now, so that a node without push does not load aiohttp.
    from blackbeard_server.push.services import Services

    return Services(context.settings, context.database, context.clock)
