"""`blackbeard backup`."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from blackbeard_server.process.embedded import embedded_store, running_url
from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.store.backup.file import Piece, streaming, writing
from blackbeard_server.store.backup.saving import head_of, save
from blackbeard_server.store.nodes.preflight import check_whole
from blackbeard_server.store.redis.connect import describe
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings
from blackbeard_tools.cli import copying
from blackbeard_tools.cli.archive_copies import archive_file, save_archive

app = Typer(add_completion=False)


@app.command()
def backup(
    file: Annotated[str, Argument(help="The file to write, or - for standard output.")],
    redis_url: copying.RedisUrl = None,
    data_dir: copying.DataDir = None,
) -> None:
    """Copy all games, players and lobbies, and a SQLite archive, to a file. The server may run.

    The file holds every hand and the secret that signs tokens, so keep it private.
    """
    settings, path = copying.settings_for(redis_url, data_dir), copying.path_of(file)
    piped = file == copying.PIPE
    if piped and sys.stdout.isatty():
        raise Failure("A backup is not text. Send standard output to a file or a program.")
    where = "standard output" if piped else path

    async def copy(database: Database) -> tuple[int, int]:
        await check_whole(database, url)
        if (head := await head_of(database)) is None:
            raise Failure(f"No server has used the store at {describe(url)}. Check the URL.")
        count, archive = 0, archive_file(settings)

        def keep(piece: Piece) -> None:
            nonlocal count
            write(piece)
            if piece.is_table:
                count += 1
                bars.update(bar, description=f"Saving: {copying.tables(count)}")

        more = archive is not None
        output = (
            streaming(sys.stdout.buffer, head, more)
            if piped
            else writing(path, head, more, _tell_of_kept)
        )
        with output as write, copying.progress_bars() as bars:
            bar = bars.add_task("Saving", total=None)
            await save(database, head, keep)
            # It comes second, so that it has every game that Redis had let go.
            games = save_archive(archive, write) if archive else 0
            bars.update(bar, total=1, completed=1)
        return count, games

    with _store(settings) as url:
        try:
            count, games = copying.with_store(url, 0, copy)
        except OSError as error:
            raise Failure(f"Cannot write {where}: {error.strerror}.") from None
    said = f"Saved {copying.tables(count)}, with the players and lobbies, to {where}."
    if games:
        said += f" It has the archive too, of {games:,} game{'' if games == 1 else 's'}."
    elif (settings.archive_url or "").startswith("postgresql"):
        said += " The archive is not in it: run pg_dump next."
    print(said, file=sys.stderr if piped else sys.stdout)


def _tell_of_kept(old: Path) -> None:
    print(
        f"This backup is over a tenth smaller than the last, which is kept as {old}. "
        "Check that the store and the archive have lost nothing, and then delete that.",
        file=sys.stderr,
    )


def _store(settings: Settings) -> AbstractContextManager[str]:
    if settings.redis_url:
        return nullcontext(settings.redis_url)
    if not (folder := Folder(settings.data_dir)).path.exists():
        raise Failure(
            f"{folder.data_dir} has no store. Pass the --data-dir or --redis-url of the server."
        )
    try:
        return nullcontext(running_url(settings.data_dir))
    except Failure:
        return embedded_store(settings.data_dir)
