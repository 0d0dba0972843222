"""What every push service has in common."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Literal, NamedTuple, Protocol

from blackbeard_protocol.reaching import DeviceRequest, Push
from blackbeard_server.store.push.devices import Device


class Answer(NamedTuple):
    outcome: Literal["sent", "gone", "failed", "refused"]
    """`gone` is of the device. What `failed` is tried again, and what was `refused` is not."""
    cause: str
    """Fit for a log: it holds no address, and nothing that the service wrote."""
    body: bytes = b""
    pause_ms: int = 0


class Service(Protocol):
    def device(self, device_id: str, asked: DeviceRequest) -> Device:
        """Raises a `Refusal` if nothing could be sent there."""

    def lane(self, device: Device) -> str:
        """Devices share a lane if they depend on the same servers."""

    async def send(self, device: Device, push: Push, seconds: int) -> Answer:
        """The service is to keep trying for that many seconds."""


def base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def topic_of(push: Push) -> str:
    """A newer push of this topic replaces the older. Apple takes only what decodes as base64."""
    return base64url(sha256(push.table.encode()).digest()[:24])
