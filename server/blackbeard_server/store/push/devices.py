"""Where each player's pushes go."""

from hashlib import sha256

import msgspec
from msgspec.structs import replace

from blackbeard_server.store.players.profiles import profile_keys, profile_script
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.state import Player

MOST_DEVICES = 10


class Device(msgspec.Struct, frozen=True, omit_defaults=True):
    service: str
    address: str
    """An endpoint, a token or an installation id. It is a secret: never log it."""
    locale: str
    is_fid: bool = False
    public_key: bytes = b""
    auth: bytes = b""
    id: str = ""
    at: int = 0

    @property
    def digest(self) -> str:
        return sha256(self.address.encode()).hexdigest()[:24]


def device_keys(player_id: str, *more: str) -> tuple[int, list[str]]:
    return profile_keys(player_id, f"devices:{player_id}", f"pushed:{player_id}", *more)


class DeviceStore:
    def __init__(self, database: Database) -> None:
        self._read = profile_script(database, "push/devices", "push/read")
        self._put = profile_script(database, "push/devices", "push/put", flag=None)
        self._remove = profile_script(database, "push/remove")

    async def of(self, player_id: str) -> list[Device]:
        """The oldest first. It deletes those that a sign-out or an erasure made void."""
        flat = await self._read.submit(*device_keys(player_id))
        return sorted(map(_decode, flat[::2], flat[1::2]), key=lambda device: device.at)

    async def put(self, player: Player, now: int, device: Device) -> bool:
        """False if their token is void."""
        stored = device.id, device.digest, msgspec.json.encode(replace(device, id="")).decode()
        place = device_keys(player.id)
        return bool(await self._put.submit(*place, now, player.generation, *stored, MOST_DEVICES))

    async def remove(self, player_id: str, device_id: str) -> None:
        await self._remove.submit(*device_keys(player_id), device_id, False)

    async def forget(self, player_id: str, dead: Device) -> None:
        """It spares a new address that was put under the same id meanwhile."""
        await self._remove.submit(*device_keys(player_id), dead.id, dead.digest)


def _decode(device_id: bytes, value: bytes) -> Device:
    at, _, json = value.split(b" ", 2)
    return replace(msgspec.json.decode(json, type=Device), id=device_id.decode(), at=int(at))
