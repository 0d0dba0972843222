"""Where a player's pushes go."""

from typing import Annotated

from fastapi import APIRouter, Depends

from blackbeard_protocol.reaching import DeviceList, DeviceRequest
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.reading import router
from blackbeard_server.push.devices import Devices


def device_routes(bearers: Bearers, devices: Devices) -> APIRouter:
    routes, with_token = router("players"), Depends(bearers.player)

    @routes.get("/me/devices")
    async def get_devices(me: Annotated[Bearer, with_token]) -> DeviceList:
        """The devices that get the player's pushes."""
        return DeviceList(devices=await devices.of(me.player.id))

    @routes.put("/me/devices/{device}", status_code=204)
    async def put_device(
        device: str, asked: DeviceRequest, me: Annotated[Bearer, with_token]
    ) -> None:
        """Adds or replaces a device. A player has up to ten, and the oldest gives way."""
        await devices.put(me.player, device.strip(), asked)

    @routes.delete("/me/devices/{device}", status_code=204)
    async def remove_device(device: str, me: Annotated[Bearer, with_token]) -> None:
        """It gets no more of the player's pushes."""
        await devices.remove(me.player.id, device.strip())

    return routes
