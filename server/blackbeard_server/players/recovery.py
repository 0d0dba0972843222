"""Recovery codes: a guest's way back, from any device, with no email and no password."""

import secrets
import unicodedata
from hashlib import sha256

from blackbeard_protocol.errors import Refusal
from blackbeard_server.players.accounts import Accounts, accepted
from blackbeard_server.store.players.indexes import PlayerIndexes
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.redis import keys
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player

# Crockford's base 32. The code has 120 bits, of which 6 go on landing in the player's partition.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH, _GROUP = 24, 4


class Recovery:
    def __init__(
        self, accounts: Accounts, profiles: Profiles, indexes: PlayerIndexes, clock: Clock
    ) -> None:
        self._accounts = accounts
        self._profiles = profiles
        self._indexes = indexes
        self._clock = clock

    async def new_code(self, player: Player) -> str:
        if player.lobby is not None:
            message = "A lobby's user gets a new token from their lobby."
            raise Refusal("forbidden", message, reason="not_guest")
        await self._accounts.enrol(player)
        code = _draw(keys.partition_of(player.id))
        accepted(await self._profiles.set_recovery(player, self._clock.now(), _digest(code)))
        return "-".join(code[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))

    async def recover(self, typed: str) -> Player:
        code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
        digest = _digest(code.translate(_LOOKALIKES))
        player_id = await self._indexes.with_recovery(digest)
        profile = await self._profiles.read(player_id) if player_id else None
        if profile is None or profile.recovery != digest or profile.player is None:
            message = "That is nobody's recovery code. Only a player's newest one works."
            if len(code) != _LENGTH:
                message = f"A recovery code has {_LENGTH} letters and digits, not {len(code)}."
            raise Refusal("invalid_token", message, "code")
        await self._accounts.identify(profile.player)
        return profile.player


def _draw(partition: int) -> str:
    while True:
        code = "".join(_ALPHABET[byte % 32] for byte in secrets.token_bytes(_LENGTH))
        if keys.partition_of(_digest(code)) == partition:
            return code


def _digest(code: str) -> str:
    # The code is random and long, so a slow hash would add nothing.
    return sha256(code.encode()).hexdigest()
