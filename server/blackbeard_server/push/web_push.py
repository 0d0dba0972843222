"""Web Push (RFC 8030), with the server named by VAPID (RFC 8292)."""

import secrets
from base64 import b64decode
from collections.abc import Sequence
from functools import lru_cache

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.reaching import DeviceRequest, Push
from blackbeard_server.push.encryption import CURVE, encrypt, public_bytes, public_key
from blackbeard_server.push.posting import Poster
from blackbeard_server.push.service import Answer, base64url, topic_of
from blackbeard_server.store.nodes.stored_key import StoredKey
from blackbeard_server.store.push.devices import Device
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.push_hosts import host_for, origin_of

_TOKEN_SECONDS = 6 * 3600
"""Each is used for this long and lasts twice that. Apple wants no new one within an hour."""


class WebPush:
    def __init__(
        self, contact: str, hosts: Sequence[str], key: StoredKey, poster: Poster, clock: Clock
    ) -> None:
        self._contact = contact
        self._hosts = hosts
        self._key = key
        self._poster = poster
        self._clock = clock

    @property
    def public_key(self) -> str:
        return _key_pair(self._key.value)[1]

    def device(self, device_id: str, asked: DeviceRequest) -> Device:
        assert asked.subscription is not None
        endpoint, keys = asked.subscription.endpoint, asked.subscription.keys
        if host_for(endpoint, self._hosts) is None:
            origin = origin_of(endpoint)
            fault = f"{quoted(origin)} is not in BLACKBEARD_PUSH_HOSTS" if origin else "is no URL"
            raise _invalid("endpoint", fault)
        try:
            point = public_bytes(public_key(_decoded(keys.p256dh)))
        except ValueError:
            raise _invalid("keys.p256dh", "must be a P-256 public key, in base64url") from None
        if len(auth := _decoded(keys.auth)) != 16:
            raise _invalid("keys.auth", "must be 16 bytes, in base64url")
        return Device("webpush", endpoint, asked.locale, public_key=point, auth=auth, id=device_id)

    def lane(self, device: Device) -> str:
        return host_for(device.address, self._hosts) or "unlisted"

    async def send(self, device: Device, push: Push, seconds: int) -> Answer:
        if host_for(device.address, self._hosts) is None:
            return Answer("refused", "its origin is not in BLACKBEARD_PUSH_HOSTS")
        period = self._clock.now() // 1000 // _TOKEN_SECONDS
        vapid = _vapid(self._key.value, self._contact, origin_of(device.address), period)
        headers = {
            "Authorization": vapid,
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(seconds),
            "Topic": topic_of(push),
            "Urgency": "normal" if push.kind == "ended" else "high",
        }
        once = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        body = encrypt(push.model_dump_json().encode(), device.public_key, device.auth, *once)
        response = await self._poster.post(device.address, headers, body)
        return response.answer(gone=response.status in (404, 410))


@lru_cache(maxsize=4)
def _key_pair(stored: bytes) -> tuple[ec.EllipticCurvePrivateKey, str]:
    key = ec.derive_private_key(int.from_bytes(stored) % (CURVE.group_order - 1) + 1, CURVE)
    return key, base64url(public_bytes(key.public_key()))


@lru_cache(maxsize=256)
def _vapid(stored: bytes, contact: str, audience: str, period: int) -> str:
    key, public = _key_pair(stored)
    claims = {"aud": audience, "sub": contact, "exp": (period + 2) * _TOKEN_SECONDS}
    return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={public}"


def _decoded(text: str) -> bytes:
    """Either alphabet, padded or not, as pages that encode `getKey` themselves give it."""
    try:
        return b64decode(text.replace("-", "+").replace("_", "/") + "==")
    except ValueError:
        return b""


def _invalid(name: str, fault: str) -> Refusal:
    field = f"subscription.{name}"
    return Refusal("invalid_request", f"`{field}`: {fault}.", field)
