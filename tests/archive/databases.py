"""Either kind of archive, with what a test does to it from outside."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing


class Sqlite:
    def __init__(self, file):
        self.file, self.url = file, f"sqlite:///{file}"

    def run(self, statement):
        """Gives the first value, as text."""
        with closing(self._connect()) as connection:
            return str((connection.execute(statement).fetchone() or [""])[0])

    def load(self, folder):
        with closing(sqlite3.connect(self.file)) as connection:
            connection.executescript((folder / "sqlite.sql").read_text("utf-8"))

    def everything(self):
        return self.file.read_bytes().decode("latin-1")

    @asynccontextmanager
    async def down(self):
        with closing(self._connect()) as connection:
            # The node may hold a lock, and needs this event loop to give it up.
            await asyncio.to_thread(connection.execute, "BEGIN EXCLUSIVE")
            yield

    def _connect(self):
        return sqlite3.connect(self.file, isolation_level=None, timeout=30, check_same_thread=False)


class Postgres:
    def __init__(self, server):
        self.server, self.url = server, server.new_database()

    def run(self, statement):
        return self.server.run("psql", self.url, "-XAtc", statement).strip()

    def load(self, folder):
        self.server.run("psql", self.url, "-Xv", "ON_ERROR_STOP=1", "-f", folder / "postgresql.sql")

    def everything(self):
        return self.server.run("pg_dump", self.url)

    @asynccontextmanager
    async def down(self):
        self.server.kill()
        try:
            yield
        finally:
            self.server.start()
