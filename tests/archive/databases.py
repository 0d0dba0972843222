"""Either kind of archive, with what a test does to it from outside."""

import sqlite3
from contextlib import closing, contextmanager


class Sqlite:
    def __init__(self, file):
        self.file, self.url = file, f"sqlite:///{file}"

    def run(self, statement):
        """Gives the first value, as text."""
        with closing(sqlite3.connect(self.file, isolation_level=None, timeout=30)) as connection:
            return str((connection.execute(statement).fetchone() or [""])[0])

    def load(self, folder):
        with closing(sqlite3.connect(self.file)) as connection:
            connection.executescript((folder / "sqlite.sql").read_text("utf-8"))

    def everything(self):
        return self.file.read_bytes().decode("latin-1")

    @contextmanager
    def down(self):
        with closing(sqlite3.connect(self.file, isolation_level=None, timeout=30)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield


class Postgres:
    def __init__(self, server):
        self.server, self.url = server, server.new_database()

    def run(self, statement):
        return self.server.run("psql", self.url, "-XAtc", statement).strip()

    def load(self, folder):
        self.server.run("psql", self.url, "-Xv", "ON_ERROR_STOP=1", "-f", folder / "postgresql.sql")

    def everything(self):
        return self.server.run("pg_dump", self.url)

    @contextmanager
    def down(self):
        self.server.kill()
        try:
            yield
        finally:
            self.server.start()
