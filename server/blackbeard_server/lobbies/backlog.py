"""Tells the operator how far the lobbies' webhooks are behind."""

from blackbeard_server.store.lobbies.feed import Feed
from blackbeard_server.store.lobbies.lobbies import LobbyStore
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock


async def measure_backlog(database: Database, clock: Clock) -> None:
    now, lobbies = clock.now(), await LobbyStore(database).all()
    feeds = [Feed(database, lobby.id) for lobby in lobbies if lobby.webhook]
    metrics.BACKLOG.set(sum([(await feed.backlog(now)).unsent for feed in feeds]))
    oldest = min([await feed.oldest_unsent() or now for feed in feeds], default=now)
    metrics.BACKLOG_AGE.set(max(now - oldest, 0) / 1000)
