"""Push services and a sign-in provider on loopback. They share no code with the server."""

import asyncio
import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import jwt
from aiohttp import web
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from tests.harness.server import eventually

NONCE = "a-random-text"


@cache
def rsa_key(name):
    return rsa.generate_private_key(65537, 2048)


def b64(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


class StandIn:
    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self.answer), shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()


class Posted(NamedTuple):
    path: str
    headers: dict
    body: bytes


class PushService(StandIn):
    def __init__(self):
        self.posts = []
        self.answers = []
        """Those for the next posts. After them each is taken."""
        self.open = asyncio.Event()
        """While it is clear, no post is answered."""
        self.open.set()

    async def answer(self, request):
        self.posts.append(Posted(request.path, request.headers, await request.read()))
        await self.open.wait()
        return self.answers.pop(0) if self.answers else web.Response(status=201)

    async def post(self, number):
        await eventually(lambda: len(self.posts) >= number)
        return self.posts[number - 1]


class Browser:
    def __init__(self, origin):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(
            pem.Encoding.X962, pem.PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": f"{origin}/send/secret-{secrets.token_hex(8)}",
            "expirationTime": None,
            "keys": {"p256dh": b64(point), "auth": b64(self._auth)},
        }
        self.device = {"service": "webpush", "subscription": self.subscription}

    async def decrypt(self, body):
        key = self._key.private_numbers().private_value.to_bytes(32)
        words = Path(__file__).with_name("decrypt.js"), key.hex(), self._auth.hex(), body.hex()
        node = await asyncio.create_subprocess_exec("node", *words, stdout=asyncio.subprocess.PIPE)
        return json.loads((await node.communicate())[0])


def vapid_claims(header, public_key, audience):
    fields = dict(part.split("=") for part in header.removeprefix("vapid ").split(", "))
    assert fields["k"] == public_key
    point = urlsafe_b64decode(public_key + "==")
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return jwt.decode(fields["t"], key, ["ES256"], audience=audience)


class Firebase(PushService):
    def __init__(self):
        super().__init__()
        self.grants = 0

    def write_account(self, path):
        key = rsa_key("firebase").private_bytes(
            pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()
        )
        account = {"type": "service_account", "project_id": "cards", "client_email": "a@cards.test"}
        account |= {"private_key": key.decode(), "token_uri": f"{self.origin}/token"}
        path.write_text(json.dumps(account))
        return path

    async def answer(self, request):
        if request.path != "/token":
            assert request.path == "/v1/projects/cards/messages:send"
            assert request.headers["Authorization"].startswith("Bearer grant-")
            return await super().answer(request)
        form, key = await request.post(), rsa_key("firebase").public_key()
        assert form["grant_type"] == "urn:ietf:params:oauth:grant-type:jwt-bearer"
        own = {"audience": f"{self.origin}/token", "issuer": "a@cards.test"}
        claims = jwt.decode(form["assertion"], key, ["RS256"], {"verify_iat": False}, **own)
        assert claims["scope"] == "https://www.googleapis.com/auth/firebase.messaging"
        self.grants += 1
        return web.json_response({"access_token": f"grant-{self.grants}", "expires_in": 3599})

    def fail(self, status, code):
        detail = {"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code}
        self.answers.append(web.json_response({"error": {"details": [detail]}}, status=status))

    async def message(self, number):
        return json.loads((await self.post(number)).body)["message"]


class Provider(StandIn):
    def __init__(self, clock):
        self.clock = clock
        self.key_id = "first"
        self.down = False
        self.fetches = 0
        self.more_keys = []

    def setting(self, name="tavern", **fields):
        return {"name": name, "issuer": self.origin, "client_ids": ["ios", "android"]} | fields

    async def answer(self, request):
        if self.down:
            return web.Response(status=502)
        if request.path == "/keys":
            self.fetches += 1
            key = jwt.algorithms.RSAAlgorithm.to_jwk(rsa_key(self.key_id).public_key(), True)
            return web.json_response({"keys": [key | {"kid": self.key_id}, *self.more_keys]})
        assert request.path == "/.well-known/openid-configuration"
        endpoints = {"jwks_uri": "keys", "authorization_endpoint": "auth"}
        document = {name: f"{self.origin}/{path}" for name, path in endpoints.items()}
        elsewhere = self.origin.replace("127.0.0.1", "localhost")
        return web.json_response(
            document | {"issuer": self.origin, "token_endpoint": f"{elsewhere}/token"}
        )

    def claims(self, **changes):
        claims = {"iss": self.origin, "aud": "ios", "sub": "subject-anne"}
        claims |= {"exp": self.clock.now() // 1000 + 600, "email": "anne@mail.test"}
        claims |= {"nonce": sha256(NONCE.encode()).hexdigest()} | changes
        return {name: value for name, value in claims.items() if value is not None}

    def token(self, key_id=None, **changes):
        key, header = rsa_key(self.key_id), {"kid": key_id or self.key_id}
        return jwt.PyJWS().encode(json.dumps(self.claims(**changes)).encode(), key, "RS256", header)
