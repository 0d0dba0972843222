"""The push services that the settings switch on."""

from blackbeard_server.push.fcm import Fcm, read_account
from blackbeard_server.push.posting import Poster
from blackbeard_server.push.service import Service
from blackbeard_server.push.web_push import WebPush
from blackbeard_server.store.nodes.stored_key import StoredKey
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.push_hosts import BROWSERS
from blackbeard_server.support.settings import Settings


class Services:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        file = settings.fcm_credentials_file
        account = read_account(file) if file else None
        self._poster = poster = Poster(clock)
        self._key = StoredKey(database, "vapid_key")
        self.by_name: dict[str, Service] = {}
        self.web_push: WebPush | None = None
        if contact := settings.push_contact:
            hosts = settings.push_hosts or BROWSERS
            self.web_push = WebPush(contact, hosts, self._key, poster, clock)
            self.by_name["webpush"] = self.web_push
        if account:
            self.by_name["fcm"] = Fcm(account, poster, clock)

    async def read_key(self) -> None:
        if self.web_push:
            await self._key.read()

    async def close(self) -> None:
        await self._poster.close()
