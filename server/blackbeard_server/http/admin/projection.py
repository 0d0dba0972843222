"""What the operator is shown of a stored player."""

from blackbeard_server.http.admin.models import PlayerSummary
from blackbeard_server.players.projection import rating_of
from blackbeard_server.store.players.profiles import Profile


def summary_of(profile: Profile, lobby_names: dict[str, str], now: int) -> PlayerSummary:
    return PlayerSummary(
        id=profile.id,
        name=profile.name,
        avatar=profile.avatar,
        lobby=lobby_names.get(profile.lobby or ""),
        external_id=profile.external_id,
        created_at=profile.created_at,
        erased_at=profile.erased_at or None,
        games=profile.games,
        rating=rating_of(profile),
        banned=profile.banned_until > now,
        until=profile.end_of_ban(now),
    )
