"""A lobby's secrets, and who its users are here."""

import hmac
import re
import secrets
from base64 import b64encode
from hashlib import sha256

from msgspec.structs import replace

from blackbeard_server.store.lobbies.lobbies import Lobby, OldSecrets
from blackbeard_server.table.state import Player

# The lobby's id comes first, so that its hash can be looked up.
_KEY = re.compile("bbk_([0-9a-f]{16})_[0-9a-f]{48}")


def new_lobby(name: str, webhook: str | None) -> tuple[Lobby, str]:
    """A lobby, and its key."""
    blank = Lobby(secrets.token_hex(8), name, secrets.token_hex(16), "", "", webhook)
    return with_new_secrets(blank)


def with_new_secrets(lobby: Lobby, keep_until: int | None = None) -> tuple[Lobby, str]:
    """The lobby with another key and webhook secret, and that key."""
    old = OldSecrets(lobby.key_hash, lobby.webhook_secret, keep_until) if keep_until else None
    key = f"bbk_{lobby.id}_{secrets.token_hex(24)}"
    webhook_secret = f"whsec_{b64encode(secrets.token_bytes(24)).decode()}"
    return replace(lobby, key_hash=_hash(key), webhook_secret=webhook_secret, old=old), key


def lobby_id_in(key: str) -> str | None:
    found = _KEY.fullmatch(key)
    return found[1] if found else None


def is_key_of(lobby: Lobby, key: str, now: int) -> bool:
    return any(hmac.compare_digest(good.key_hash, _hash(key)) for good in lobby.secrets_at(now))


def player_for(lobby: Lobby, user_id: str, name: str = "", avatar: int | None = None) -> Player:
    """The id comes from the lobby's own salt, so no lobby can name another's user."""
    digest = hmac.digest(lobby.salt.encode(), user_id.encode(), "sha256")
    return Player(f"u_{digest[:12].hex()}", name, lobby.id, user_id, avatar=avatar)


def _hash(key: str) -> str:
    # A key is 192 random bits, so a slow hash would add nothing.
    return sha256(key.encode()).hexdigest()
