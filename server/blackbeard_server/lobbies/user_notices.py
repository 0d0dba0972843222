"""What a lobby with `--user-notices` hears of its users."""

from hashlib import sha256

from blackbeard_protocol.notices import ErasedPlayer, UserErased, UserReported
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.lobbies.projection import lobby_player_of
from blackbeard_server.store.players.erasures import Erasure
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.store.reports.reports import Report
from blackbeard_server.support.clock import Clock

_DAY_MS = 24 * 3600 * 1000


class UserNotices:
    def __init__(self, lobbies: Lobbies, clock: Clock) -> None:
        self._lobbies = lobbies
        self._clock = clock

    async def erased(self, erasure: Erasure) -> None:
        notice_id = _id_of(f"{erasure.player_id}:{erasure.generation}")
        player = ErasedPlayer(id=erasure.player_id)
        notice = UserErased(id=notice_id, at=self._clock.now(), player=player)
        await self._lobbies.tell_of_user(erasure.lobby, notice)

    async def reported(self, report: Report, about: Profile) -> None:
        # A feed forgets what it has had after two days, and a report can be repeated for longer.
        if about.lobby is None or about.player is None or report.at < self._clock.now() - _DAY_MS:
            return
        notice = UserReported(
            id=_id_of(f"{report.member}:{report.at}"),
            at=report.at,
            table=report.table,
            player=lobby_player_of(about.player, about.lobby),
            reason=report.reason,
        )
        await self._lobbies.tell_of_user(about.lobby, notice)


def _id_of(event: str) -> str:
    return f"n_{sha256(event.encode()).hexdigest()[:24]}"
