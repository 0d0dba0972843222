"""Checks an ID token, as OpenID Connect Core 3.1.3.7 asks."""

from contextlib import suppress
from hashlib import sha256
from typing import Any

import jwt

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.players.sign_in.issuer import Issuer
from blackbeard_server.support.providers import GOOGLE, Provider

_SKEW_SECONDS = 30


async def subject_of(id_token: str, nonce: str, issuer: Issuer, now: int) -> str:
    """The provider's id for the person. Nothing else in the token is read."""
    try:
        keys = await issuer.keys_for(jwt.get_unverified_header(id_token).get("kid"))
        claims = _signed_claims(id_token, keys)
    except (jwt.PyJWTError, RecursionError):
        raise _invalid("is not a signed JSON Web Token") from None
    return check_claims(claims, nonce, issuer.provider, now)


def _signed_claims(id_token: str, keys: list[jwt.PyJWK]) -> dict[str, Any]:
    for key in keys:
        with suppress(jwt.InvalidSignatureError, jwt.InvalidAlgorithmError):
            # The key says which algorithm it is for, never the token.
            jwt.PyJWS().decode(id_token, key, [key.algorithm_name])
            return jwt.decode(id_token, options={"verify_signature": False})
    raise _invalid("is not signed with one of the provider's keys")


def check_claims(claims: dict[str, Any], nonce: str, provider: Provider, now: int) -> str:
    """By the clock that all nodes share, which the library's own checks would not use."""
    issuer, audience = claims.get("iss"), claims.get("aud")
    if issuer == GOOGLE.removeprefix("https://"):
        issuer = GOOGLE
    if not isinstance(issuer, str) or issuer.rstrip("/") != provider.issuer.rstrip("/"):
        raise _invalid(f"was issued by {quoted(issuer)}, not by {provider.name}")
    audiences = audience if isinstance(audience, list) else [audience]
    if not any(each in provider.audiences for each in audiences):
        raise _invalid(f"is for {quoted(audience)}, which is none of this server's `client_ids`")
    # With one audience `azp` may be another's: on Android, Google names the app there.
    if len(audiences) > 1 and claims.get("azp", provider.audiences[0]) not in provider.audiences:
        raise _invalid("was asked for by another client")
    expiry, start, seconds = claims.get("exp"), claims.get("nbf", 0), now / 1000
    if not isinstance(expiry, int | float):
        raise _invalid("has no `exp`")
    if not expiry > seconds - _SKEW_SECONDS:
        raise _invalid("has expired")
    if not (isinstance(start, int | float) and start < seconds + _SKEW_SECONDS):
        raise _invalid("is not valid yet")
    if claims.get("nonce") != sha256(nonce.encode()).hexdigest():
        raise _invalid("has a `nonce` that is not the SHA-256, in hex, of the request's")
    if not (isinstance(subject := claims.get("sub"), str) and subject):
        raise _invalid("has no `sub`")
    return subject


def _invalid(fault: str) -> Refusal:
    return Refusal("invalid_token", f"That ID token {fault}.", "id_token")
