"""Links identities to guests, and finds the guest again."""

import asyncio
import hmac
import json
import re
from collections.abc import Sequence

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.reaching import SignInRequest
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.sign_in.id_tokens import subject_of
from blackbeard_server.players.sign_in.issuer import Issuer
from blackbeard_server.players.tokens import new_guest
from blackbeard_server.store.nodes.stored_key import StoredKey
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.store.sign_in.identities import Entry, Identities
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.quota import Quota
from blackbeard_server.table.state import Player


class SignIns:
    def __init__(
        self,
        issuers: Sequence[Issuer],
        key: StoredKey,
        identities: Identities,
        accounts: Accounts,
        profiles: Profiles,
        newcomers: Quota,
        clock: Clock,
    ) -> None:
        self.issuers = issuers
        self._key = key
        self._identities = identities
        self._accounts = accounts
        self._profiles = profiles
        self._newcomers = newcomers
        self._clock = clock

    def issuer(self, name: str) -> Issuer | None:
        return next((i for i in self.issuers if i.provider.name == name.strip().lower()), None)

    def browser_origins(self) -> list[str]:
        """Those that a page must connect to, for a provider's discovery and to redeem its code."""
        urls = []
        for issuer in (each for each in self.issuers if each.provider.web_client_id):
            urls += [issuer.provider.issuer, issuer.discovery and issuer.discovery.token_endpoint]
        # They go into a header, and a provider's document could hold anything.
        origins = (re.match(r"https?://[a-z0-9.-]+(:[0-9]+)?", url.lower()) for url in urls if url)
        return sorted({origin[0] for origin in origins if origin})

    async def sign_in(
        self, asked: SignInRequest, guest: Player | None, source: str | None
    ) -> Player:
        """The identity's own player. If it has none, that becomes `guest`, or else a new one."""
        if (issuer := self.issuer(asked.provider)) is None:
            message = f"`provider`: there is no {quoted(asked.provider)}. See GET /v1/server."
            raise Refusal("invalid_request", message, "provider")
        subject = await subject_of(asked.id_token.strip(), asked.nonce, issuer, self._clock.now())
        identity = json.dumps([issuer.provider.issuer.rstrip("/"), subject]).encode()
        digest = hmac.digest(await self._key.read(), identity, "sha256").hex()

        entry = await self._identities.find(digest)
        if (owner := await self._owner(entry)) is None:
            if guest is None:
                self._newcomers.take(None, source)
            owner = await self._link(guest, issuer.provider.name, digest, entry)
        await self._accounts.identify(owner)
        return owner

    async def unlink(self, profile: Profile, provider: str) -> None:
        if digest := profile.sign_ins.get(provider.strip().lower()):
            await self._identities.unlink(profile.id, self._clock.now(), digest)
            await self._remove_if_ended(await self._identities.find(digest))

    async def forget_void(self, player_id: str) -> None:
        """Deletes what is left of the links that a sign-out, adoption or erasure ended."""
        profile = await self._profiles.read(player_id)
        for digest in profile.void_links:
            await self._remove_if_ended(await self._identities.find(digest))
            await self._identities.unlink(player_id, self._clock.now(), digest, only_void=True)

    async def tidy(self) -> None:
        """Checks some entries at random, as Redis expires a profile and leaves them behind."""
        await asyncio.gather(*map(self._remove_if_ended, await self._identities.sample()))

    async def _link(
        self, guest: Player | None, provider: str, digest: str, before: Entry | None
    ) -> Player:
        player = guest or new_guest(None)
        await self.forget_void(player.id)
        await self._accounts.enrol(player)
        await self._identities.link(player, self._clock.now(), provider, digest)
        profile = await self._accounts.identify(player)
        if profile.sign_ins.get(provider, digest) != digest:
            message = f"This player is linked to another account at {provider}. Unlink that first."
            raise Refusal("key_reused", message, "provider")
        await self._identities.point(digest, before, player.id)
        # Another device may have been first, and then both get its player.
        owner = await self._owner(await self._identities.find(digest))
        if owner is None or owner.id != player.id:
            if guest:
                await self._identities.unlink(guest.id, self._clock.now(), digest)
            else:
                await self._identities.discard(player.id)
        if owner is None:
            message = "That identity was unlinked meanwhile. Send the request again."
            raise Refusal("unavailable", message, retry_after_ms=100)
        return owner

    async def _owner(self, entry: Entry | None) -> Player | None:
        if entry is None:
            return None
        profile = await self._profiles.read(entry.player_id)
        return profile.player if entry.digest in profile.sign_ins.values() else None

    async def _remove_if_ended(self, entry: Entry | None) -> None:
        if entry and await self._owner(entry) is None:
            await self._identities.remove(entry)
