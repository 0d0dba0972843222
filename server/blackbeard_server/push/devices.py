"""A player's devices."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from blackbeard_protocol import reaching as wire
from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.accounts import accepted
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.push.causes import device_added
from blackbeard_server.push.service import Service
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.store.push.devices import DeviceStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player

_ID_LENGTH = 128


class Devices:
    def __init__(
        self,
        store: DeviceStore,
        services: Mapping[str, Service],
        players: PlayerParts,
        tables: LiveTables,
        clock: Clock,
    ) -> None:
        self._store = store
        self._services = services
        self._players = players
        self._tables = tables
        self._clock = clock

    async def put(self, player: Player, device_id: str, asked: wire.DeviceRequest) -> None:
        if not (1 <= len(device_id) <= _ID_LENGTH and device_id.isprintable()):
            message = f"A device's id has 1 to {_ID_LENGTH} printable characters."
            raise Refusal("invalid_request", message, "device")
        if (service := self._services.get(asked.service)) is None:
            message = f"`service`: {asked.service} is switched off here. See GET /v1/server."
            raise Refusal("invalid_request", message, "service")
        device = service.device(device_id, asked)
        profile = await self._players.accounts.enrol(player)
        accepted(profile if await self._store.put(player, self._clock.now(), device) else None)
        # Their tables may have noted that they have none.
        command = partial(device_added, player_id=player.id)
        for table in await self._players.unended.of(player.id):
            if command(table, self._clock.now()).table is not table:
                with despite_damage(table.id):
                    await self._tables[table.id].change(command)

    async def of(self, player_id: str) -> list[wire.Device]:
        return [wire.Device.model_validate(each) for each in await self._store.of(player_id)]

    async def remove(self, player_id: str, device_id: str) -> None:
        await self._store.remove(player_id, device_id)

    async def export(self, profile: Profile) -> dict[str, Any]:
        found = await self._store.of(profile.id)
        return {"devices": [wire.ExportedDevice.model_validate(each) for each in found]}

    async def forget_void(self, player_id: str) -> None:
        await self._store.of(player_id)
