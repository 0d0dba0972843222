"""Signed tokens. None is stored: a sign-out voids them by their generation."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import jwt

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player

GUEST_SECONDS = 90 * 24 * 3600


def new_guest(name: str | None) -> Player:
    guest_id = f"g_{secrets.token_hex(10)}"
    return Player(guest_id, name or default_name(guest_id))


def default_name(guest_id: str) -> str:
    return f"Guest {int(guest_id.removeprefix('g_'), 16) % 9000 + 1000}"


class Tokens:
    def __init__(self, secrets: Callable[[], Sequence[bytes]], clock: Clock) -> None:
        """The first secret signs, and each is accepted."""
        self._secrets = secrets
        self._clock = clock

    def issue(self, player: Player, seconds: int = GUEST_SECONDS, since: int | None = None) -> str:
        """Good for `seconds`, from now or from the time `since`."""
        return self._sign(player, (since or self._clock.now()) // 1000 + seconds)

    def succeed(self, token: str, player: Player, since: int | None = None) -> str:
        """One in place of `token`. Only its lobby may give a user more time."""
        if player.lobby is None:
            return self.issue(player, since=since)
        return self._sign(player, self._claims_in(token)["exp"])

    def _sign(self, player: Player, expiry: int) -> str:
        claims = {"sub": player.id, "name": player.name, "exp": expiry}
        if player.avatar is not None:
            claims["avatar"] = player.avatar
        if player.generation:
            claims["gen"] = player.generation
        if player.lobby is not None:
            claims |= {"lobby": player.lobby, "external_id": player.external_id}
        return jwt.encode(claims, self._secrets()[0], "HS256")

    def read(self, token: str) -> Player:
        claims = self._claims_in(token.strip())
        if claims["exp"] * 1000 <= self._clock.now():
            cure = "Ask your lobby for another" if "lobby" in claims else "Omit it to start anew"
            raise Refusal("token_expired", f"That token has expired. {cure}.", "token")
        user = claims.get("lobby"), claims.get("external_id")
        generation, avatar = claims.get("gen", 0), claims.get("avatar")
        return Player(claims["sub"], claims["name"], *user, generation, avatar=avatar)

    def _claims_in(self, token: str) -> dict[str, Any]:
        for secret in self._secrets():
            with suppress(jwt.InvalidTokenError):
                # Expiry is checked by the clock that all nodes share.
                required = ["sub", "name", "exp"]
                return jwt.decode(
                    token, secret, ["HS256"], {"verify_exp": False, "require": required}
                )
        message = "This server did not issue that token. Omit it to become a new guest."
        raise Refusal("invalid_token", message, "token")
