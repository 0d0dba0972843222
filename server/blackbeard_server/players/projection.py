"""What is shown of a stored player."""

from blackbeard_protocol import players as wire
from blackbeard_protocol import view
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.table.erasure import DELETED_NAME
from blackbeard_server.table.rating import PROVISIONAL_GAMES


def named(profile: Profile) -> view.Player:
    return view.Player(id=profile.id, name=profile.name or DELETED_NAME, avatar=profile.avatar)


def named_as_of(profile: Profile, time: int) -> view.Player:
    """A lobby's user may come back after an erasure, but not to what happened before it."""
    return named(Profile(profile.id) if time < profile.erased_at else profile)


def profile_of(profile: Profile, rank: int | None = None) -> wire.Profile:
    stats = wire.Stats(
        games=profile.games,
        wins=profile.wins,
        final_wins=profile.wins + profile.wins_gained,
        rounds=profile.rounds,
        points=profile.points,
        points_per_round=round(profile.points / profile.rounds, 2) if profile.rounds else None,
        clean_rounds=profile.clean_rounds,
        blackbeards=profile.blackbeards,
    )
    return wire.Profile(player=named(profile), stats=stats, rating=rating_of(profile), rank=rank)


def own_profile_of(profile: Profile, rank: int | None = None) -> wire.OwnProfile:
    return wire.OwnProfile(
        **dict(profile_of(profile, rank)),
        guest=profile.lobby is None,
        has_recovery_code=profile.recovery is not None,
        sign_ins=sorted(profile.sign_ins),
    )


def rating_of(profile: Profile) -> wire.Rating | None:
    if not (games := profile.rated_games):
        return None
    return wire.Rating(value=profile.rating, games=games, provisional=games < PROVISIONAL_GAMES)
