"""An erasure that ran during a backup is half in it, so the restored store runs it again."""

from collections.abc import Awaitable, Callable

from blackbeard_server.store.backup.file import Piece
from blackbeard_server.store.players.profiles import ERASURES, Profiles
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.redis.errors import Unavailable


async def copy_erasures(
    database: Database,
    since: int,
    copy: Callable[[int, str], Awaitable[None]],
    write: Callable[[Piece], None],
) -> None:
    profiles, found = Profiles(database), dict[int, list[bytes] | None]()
    await profiles.revoked(since, found.__setitem__)
    for partition, revoked in found.items():
        if revoked is None:
            raise Unavailable
        for profile in (await profiles.read_many(map(bytes.decode, revoked))).values():
            if profile.erased_at < since:
                continue
            for family in "history", "player", "left":
                # A key with no time to live takes the place of the earlier copy, and is gone.
                write(Piece(partition, f"{family}:{profile.id}".encode(), "string", [b""], 0, True))
            for family in "profile", "player", "left":
                await copy(partition, f"{family}:{profile.id}")
            queued = f"{profile.id}:{profile.erased}:{profile.erased_from}".encode()
            write(Piece(partition, ERASURES.encode(), "zset", [b"0", queued]))
