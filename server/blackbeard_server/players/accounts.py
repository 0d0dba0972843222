"""Whether a player may act, and the changes to that: sign-out and bans."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.players.profiles import FOR_EVER, Profile, Profiles, Verdict
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player

_REPEAT_MS = 5 * 60_000


class Accounts:
    """Each method that takes a token's `Player` refuses with `banned` or `invalid_token`."""

    def __init__(self, profiles: Profiles, clock: Clock) -> None:
        self._profiles = profiles
        self._clock = clock
        self.after_sign_out: list[Callable[[str], Awaitable[None]]] = []
        """Each deletes, for a player's id, what their new generation has made void."""
        self.after_naming: list[Callable[[Profile], None]] = []
        """Each is given a profile that may be new, or have a new name."""

    async def identify(self, player: Player, rename: bool = False) -> Profile:
        """It stores nothing for a player who has nothing to keep."""
        return await self._use(player, rename=rename)

    async def identify_despite_ban(self, player: Player) -> Profile:
        """For the export and erasure, which a ban does not take away."""
        verdict = await self._profiles.use(
            player, self._clock.now(), vouched=False, rename=False, create=False
        )
        if player.generation < verdict.profile.erased:
            raise _void()
        if player.generation < verdict.profile.generation:
            raise refusal_of(verdict) or _void()
        return verdict.profile

    async def identify_signing_out(self, player: Player, digest: str) -> Profile:
        """A token that is void serves to repeat the sign-out with that `digest`."""
        try:
            return await self.identify(player)
        except Refusal:
            # Only now: the first request may land at any moment until the token is judged.
            if profile := await self._signed_out_by(player.id, digest):
                return profile
            raise

    async def enrol(self, player: Player) -> Profile:
        """Comes before anything is kept for the player, such as a seat."""
        return await self._use(player, create=True)

    async def vouch(self, player: Player, create: bool = False) -> Profile:
        """On a lobby's word rather than a token's, so only a ban refuses it."""
        return await self._use(player, vouched=True, rename=True, create=create)

    async def blockers(self, player_id: str, among: Iterable[str]) -> set[str]:
        """Those who have blocked that player."""
        profiles = await self._profiles.read_many(among)
        return {other.id for other in profiles.values() if player_id in other.blocks}

    async def sign_out(self, player: Player, digest: str = "") -> Player:
        """Voids their tokens. Gives the player that a new one must name.

        A repeat with the same `digest` gives the same, for five minutes.
        """
        now = self._clock.now()
        done = await self._profiles.sign_out(player, now, digest)
        profile = accepted(done or await self._signed_out_by(player.id, digest))
        for forget in self.after_sign_out:
            with suppress(Refusal):  # It is void already, and they must get their new token.
                await forget(player.id)
        return replace(player, generation=profile.generation)

    async def ban(self, player_id: str, until: int | None, void_tokens: bool) -> None:
        """A guest whose tokens are void needs a recovery code to come back after the ban."""
        if until is not None and until <= self._clock.now():
            message = "`until` is in the past. To end a ban, unban the player."
            raise Refusal("invalid_request", message, "until")
        until = FOR_EVER if until is None else min(until, FOR_EVER)
        await self._profiles.set_ban(player_id, self._clock.now(), until, void_tokens)

    async def unban(self, player_id: str) -> None:
        await self._profiles.set_ban(player_id, self._clock.now(), None, void=False)

    async def _signed_out_by(self, player_id: str, digest: str) -> Profile | None:
        """The profile, if that sign-out is recent and its token is still good."""
        if not digest:
            return None
        profile, now = await self._profiles.read(player_id), self._clock.now()
        same = (profile.signed_out_by, profile.signed_out_to) == (digest, profile.generation)
        return (
            profile
            if same and profile.banned_until <= now < profile.signed_out_at + _REPEAT_MS
            else None
        )

    async def _use(
        self, player: Player, *, vouched: bool = False, rename: bool = False, create: bool = False
    ) -> Profile:
        verdict = await self._profiles.use(
            player, self._clock.now(), vouched=vouched, rename=rename, create=create
        )
        if refusal := refusal_of(verdict):
            raise refusal
        if rename or create:
            for hear in self.after_naming:
                hear(verdict.profile)
        return verdict.profile


def refusal_of(verdict: Verdict) -> Refusal | None:
    if verdict.refused != "banned":
        return _void() if verdict.refused else None
    return banned(verdict.profile)


def banned(profile: Profile) -> Refusal:
    end = profile.banned_until
    until = end if end < FOR_EVER else None
    return Refusal("banned", f"This player is banned{_until(end)}.", until=until)


def accepted(profile: Profile | None) -> Profile:
    """The outcome of a change, which is None if the token was made void a moment before."""
    if profile is None:
        raise _void()
    return profile


def _void() -> Refusal:
    message = "That token is void: its player was signed out or deleted."
    return Refusal("invalid_token", message, "token", reason="token_void")


def _until(time: int) -> str:
    try:
        return f" until {datetime.fromtimestamp(time / 1000, UTC):%Y-%m-%d %H:%M} UTC"
    except ValueError:  # Beyond the year 9999, as a ban without an end is.
        return ""
