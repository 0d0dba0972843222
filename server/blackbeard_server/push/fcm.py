"""Firebase Cloud Messaging, by its HTTP v1 API. It reaches Android and iOS."""

import asyncio
import json
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode, urlsplit

import jwt
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from blackbeard_protocol.reaching import DeviceRequest, Push
from blackbeard_server.push.posting import Poster, Response
from blackbeard_server.push.service import Answer, topic_of
from blackbeard_server.store.push.devices import Device
from blackbeard_server.support.addresses import is_loopback, secure_url
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.failure import Failure

_SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
_QUOTA_PAUSE_MS = 60_000
_EARLY_MS = 300_000
_ASK_AGAIN_MS = 2000


class Account(BaseModel):
    project_id: str = Field(pattern=r"^[\w.:-]+$")
    client_email: str
    private_key: str = Field(repr=False)
    private_key_id: str | None = None
    token_uri: Annotated[str, AfterValidator(secure_url)] = "https://oauth2.googleapis.com/token"

    def assertion(self, now: int) -> str:
        seconds = now // 1000
        claims = {"iss": self.client_email, "scope": _SCOPE, "aud": self.token_uri}
        headers = {"kid": self.private_key_id} if self.private_key_id else None
        times = {"iat": seconds, "exp": seconds + 3600}
        return jwt.encode(claims | times, self.private_key, "RS256", headers)


class _Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: int = 3600


def read_account(path: Path) -> Account:
    try:
        account = Account.model_validate_json(path.read_text(encoding="utf-8-sig"))
        account.assertion(0)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = "".join(f"`{name}`: " for name in fault["loc"]) + fault["msg"]
    except (OSError, UnicodeError) as error:
        cause = error.strerror or "" if isinstance(error, OSError) else "it is not UTF-8"
    except (ValueError, TypeError, AttributeError, jwt.PyJWTError):
        cause = "`private_key` is not an RSA key"
    else:
        return account
    raise Failure(
        f"BLACKBEARD_FCM_CREDENTIALS_FILE is not a service account's key ({cause}). "
        "Make one under Project settings, Service accounts, in the Firebase console."
    )


class Fcm:
    def __init__(self, account: Account, poster: Poster, clock: Clock) -> None:
        self._account = account
        self._poster = poster
        self._clock = clock
        # An account whose tokens come from loopback is a stand-in's, which takes the messages too.
        own = urlsplit(account.token_uri)
        local = is_loopback(own.hostname or "")
        origin = f"{own.scheme}://{own.netloc}" if local else "https://fcm.googleapis.com"
        self._address = f"{origin}/v1/projects/{account.project_id}/messages:send"
        self._grant: str | Answer = ""
        """The access token, or why there is none."""
        self._renew_at = 0
        self._renewing = asyncio.Lock()

    def device(self, device_id: str, asked: DeviceRequest) -> Device:
        address = asked.fid or asked.token or ""
        return Device("fcm", address, asked.locale, is_fid=bool(asked.fid), id=device_id)

    def lane(self, device: Device) -> str:
        return "fcm"

    async def send(self, device: Device, push: Push, seconds: int) -> Answer:
        if isinstance(grant := await self._access_token(), Answer):
            return grant
        headers = {"Authorization": f"Bearer {grant}", "Content-Type": "application/json"}
        message = _message(device, push, seconds, self._clock.now())
        body = json.dumps({"message": message}, ensure_ascii=False).encode()
        response = await self._poster.post(self._address, headers, body)
        # The other 401 is Apple's refusal of the project's APNs key, which no new token mends.
        if response.status == 401 and b"THIRD_PARTY_AUTH_ERROR" not in response.body:
            if grant == self._grant:
                self._renew_at = 0
            return Answer("failed", response.cause, response.body)
        if response.status == 429:
            response = response._replace(pause_ms=response.pause_ms or _QUOTA_PAUSE_MS)
        # A 404 alone may mean a wrong project, and INVALID_ARGUMENT a fault of ours.
        return response.answer(gone=b'"UNREGISTERED"' in response.body)

    async def _access_token(self) -> str | Answer:
        async with self._renewing:
            if (now := self._clock.now()) >= self._renew_at:
                response = await self._ask_for_token(now)
                try:
                    grant = _Grant.model_validate_json(response.body)
                except ValidationError:
                    cause = f"no access token: {response.cause}"
                    self._grant = Answer("failed", cause, response.body, response.pause_ms)
                    self._renew_at = self._clock.now() + _ASK_AGAIN_MS
                else:
                    self._grant = grant.access_token
                    self._renew_at = now + max(grant.expires_in * 1000 - _EARLY_MS, _ASK_AGAIN_MS)
            return self._grant

    async def _ask_for_token(self, now: int) -> Response:
        form = {
            "grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer",
            # Checking the key and signing with it take tens of milliseconds.
            "assertion": await asyncio.to_thread(self._account.assertion, now),
        }
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return await self._poster.post(self._account.token_uri, headers, urlencode(form).encode())


def _message(device: Device, push: Push, seconds: int, now: int) -> dict[str, Any]:
    topic = topic_of(push)
    return {
        "fid" if device.is_fid else "token": device.address,
        "notification": {"title": push.title, "body": push.body},
        "data": push.model_dump(),
        "android": {
            "collapse_key": topic,
            "priority": "HIGH",
            "ttl": f"{seconds}s",
            "notification": {"tag": topic},
        },
        "apns": {
            "headers": {"apns-collapse-id": topic, "apns-expiration": str(now // 1000 + seconds)},
            "payload": {"aps": {"sound": "default"}},
        },
    }
