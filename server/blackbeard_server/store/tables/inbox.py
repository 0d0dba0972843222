"""Carries news of a table to every node. Like any message, it may be lost."""

from msgspec import json

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.news import News

CHANNEL = "inbox"

read_news = json.Decoder(tuple[str, list[tuple[str, str]]]).decode
"""Gives the table's id and its news, which from a later release may be of a new kind."""


class InboxPublisher:
    def __init__(self, database: Database) -> None:
        self._batch = Batch(database, "tables/publish", flag="allow-oom")

    async def publish(self, table_id: str, news: News) -> None:
        message = json.encode((table_id, news)).decode()
        await self._batch.submit(keys.partition_of(table_id), CHANNEL, message)
