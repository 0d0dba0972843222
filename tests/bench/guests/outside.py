"""A stand-in on loopback for a sign-in provider and a push service."""

import asyncio
import json
import secrets
import time
from base64 import urlsafe_b64encode
from hashlib import sha256

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from jwt.algorithms import ECAlgorithm


class Outside:
    async def __aenter__(self):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._server = await asyncio.start_server(self._answer, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        provider = {"name": "own", "issuer": self.url, "client_ids": [], "web_client_id": "web"}
        self.settings = {
            "sign_in": [provider],
            "push_contact": "mailto:operator@example.org",
            "push_hosts": [self.url],
        }
        return self

    async def __aexit__(self, *_):
        self._server.close()

    def sign_in(self):
        claims = {
            "iss": self.url,
            "aud": "web",
            "sub": secrets.token_hex(),
            "exp": time.time() + 600,
        }
        token = jwt.encode(claims | {"nonce": sha256(b"n" * 32).hexdigest()}, self._key, "ES256")
        return {"provider": "own", "id_token": token, "nonce": "n" * 32}

    def device(self):
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": point, "auth": secrets.token_bytes(16)}
        subscription = {
            "endpoint": f"{self.url}/{secrets.token_hex(1000)}",
            "keys": {name: urlsafe_b64encode(key).decode() for name, key in keys.items()},
        }
        return {"service": "webpush", "subscription": subscription}

    async def _answer(self, reader, writer):
        """One document serves for both the discovery and the keys."""
        await reader.readuntil(b"\r\n\r\n")
        key = ECAlgorithm.to_jwk(self._key.public_key(), as_dict=True) | {"alg": "ES256"}
        urls = dict.fromkeys(("issuer", "jwks_uri", "authorization_endpoint"), self.url)
        writer.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(urls | {"keys": [key]}).encode())
        writer.close()
