"""Table ids and seeds."""

import hmac
import json
import secrets
from hashlib import sha256

# Nothing that is mistaken for something else when read aloud or copied. Ten give 49 bits.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 10


def new_seed() -> str:
    return secrets.token_hex(32)


def new_table_id() -> str:
    return _spell(secrets.randbits(256))


def derived_table_id(secret: bytes, *cause: str) -> str:
    """The same cause always names the same table, so opening it twice needs no second record."""
    return _spell(int.from_bytes(hmac.digest(secret, json.dumps(cause).encode(), "sha256")))


def origin_of(request: str) -> str:
    """A digest of the request that opens a table, to tell a repeat from a reused key."""
    return sha256(request.encode()).hexdigest()[:16]


def _spell(number: int) -> str:
    base = len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(_LENGTH))
