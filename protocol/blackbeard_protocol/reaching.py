"""What an app with no backend needs: the server's abilities, push devices and sign-in."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from blackbeard_protocol.base import Inbound, OpenEnum, Outbound
from blackbeard_protocol.replies import Feature

PushService = Literal["webpush", "fcm"]
PushKind = Literal["your_turn", "started", "invited", "ended", "test"]

_Key = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=128)]
_Address = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2048)]


class PushInfo(Outbound):
    """How this server can reach a player who is not looking."""

    services: list[Annotated[str, OpenEnum(PushService)]]
    """Those that are switched on."""
    vapid_public_key: str | None
    """The `applicationServerKey` for a browser's subscription; null without Web Push."""


class SignInProvider(Outbound):
    """An OpenID Connect provider whose ID tokens this server takes."""

    name: str
    """The `provider` of `POST /v1/sign-in`."""
    issuer: str
    """Its discovery document is at `ISSUER/.well-known/openid-configuration`."""
    web_client_id: str | None
    """The client id with which the web client signs in; null if only apps do."""


class ServerInfo(Outbound):
    """What an app may ask before it connects."""

    version: str
    """The server's release."""
    features: list[Annotated[str, OpenEnum(Feature)]]
    """As in `welcome`."""
    push: PushInfo
    """Its push services."""
    sign_in: list[SignInProvider]
    """Its sign-in providers."""


class SubscriptionKeys(Inbound):
    """What a push to a browser is encrypted for."""

    model_config = ConfigDict(extra="ignore")

    p256dh: _Key
    """The browser's public key, in base64url."""
    auth: _Key
    """Its secret, in base64url."""


class WebSubscription(Inbound):
    """A browser's `PushSubscription`, as JSON. Its other fields are ignored."""

    model_config = ConfigDict(extra="ignore")

    endpoint: _Address
    """An address at the browser's push service."""
    keys: SubscriptionKeys
    """Its keys."""


class DeviceRequest(Inbound):
    """Says where a player's pushes go."""

    service: PushService
    """`webpush` takes `subscription`; `fcm` takes `token` or `fid`."""
    subscription: WebSubscription | None = None
    """From `pushManager.subscribe`."""
    token: _Address | None = None
    """An FCM registration token."""
    fid: _Address | None = None
    """A Firebase installation id, in place of `token`."""
    locale: Annotated[
        str, StringConstraints(strip_whitespace=True, pattern=r"^[A-Za-z0-9_.@#=;-]{1,64}$")
    ] = "en"
    """The device's language, such as `de-AT`. One that the server lacks gets English."""

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        given = [name for name in ("subscription", "token", "fid") if getattr(self, name)]
        if self.service == "webpush" and given != ["subscription"]:
            raise ValueError("`webpush` takes `subscription`, and neither `token` nor `fid`")
        if self.service == "fcm" and given not in (["token"], ["fid"]):
            raise ValueError("`fcm` takes either `token` or `fid`, and no `subscription`")
        return self


class Device(Outbound):
    """Somewhere that a player's pushes go."""

    id: str
    """As its client chose."""
    service: Annotated[str, OpenEnum(PushService)]
    """What carries them."""
    locale: str
    """As it was given."""


class DeviceList(Outbound):
    """A player's devices."""

    devices: list[Device]
    """The one that was put longest ago comes first."""


class ExportedDevice(Device):
    """All that is stored of a device."""

    address: str
    """Its endpoint, token or installation id."""
    at: int
    """When it was last put, in server milliseconds."""


class Push(Outbound):
    """The data of a push. It names no card."""

    kind: Annotated[str, OpenEnum(PushKind)]
    """What happened."""
    table: str
    """The table's id."""
    title: str
    """Plain text, in the device's language."""
    body: str
    """Likewise."""
    url: str
    """The web client at that table. It is `t/ID` alone if the server has no public address set."""


class SignInRequest(Inbound):
    """Asks for the player that an identity belongs to, or links it."""

    provider: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
    """A `name` from `GET /v1/server`."""
    id_token: str = Field(min_length=1, max_length=16_384)
    """The provider's ID token."""
    nonce: str = Field(min_length=1, max_length=256)
    """A fresh random text. The provider was given its SHA-256, in hex, as the nonce."""


class BrowserSignIn(Outbound):
    """How a page with no secret gets an ID token. Ask for the answer in the fragment."""

    client_id: str
    """The provider's `web_client_id`."""
    authorization_endpoint: str
    """Where to send the browser."""
    response_type: str
    """`code`, to be redeemed with PKCE; or else one that gives the ID token at once."""
    scope: str
    """Leave the parameter out if this is empty."""
    token_endpoint: str | None
    """Where to redeem a `code`. The web client's policy lets it connect there."""
