"""Brings a database to the schema of this release."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from blackbeard_server.archive.schema import REVISION, metadata
from blackbeard_server.support.failure import Failure


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def check_known(revision: str | None) -> None:
    """Revisions count from 1."""
    if revision and not (revision.isdigit() and int(revision) <= int(REVISION)):
        raise Failure(
            f"The archive has schema {revision!r}, and this release knows only up to "
            f"{REVISION!r}: run the newer release that wrote it."
        )


def migrate(connection: Connection) -> None:
    """The caller holds the archive's write lock, since Alembic takes none."""
    if (revision := revision_of(connection)) == REVISION:
        return
    check_known(revision)
    # A tenth of a second, which most starts are spared.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    if revision is None:
        metadata.create_all(connection, checkfirst=False)
        command.stamp(config, "head")
    else:
        command.upgrade(config, "head")
