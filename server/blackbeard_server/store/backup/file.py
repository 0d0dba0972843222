"""A backup's format, which is for ever.

It is gzip, whose checksum shows any damage. Inside are a line that names the format, and then
records in MessagePack, each after its length in four bytes: a `Head`, many a `Piece`, and an `End`.
In format 2, which is written only for a store with an archive, `ArchivePart`s come before the end.
"""

import gzip
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO, Literal

from msgspec import DecodeError, Struct, msgpack

from blackbeard_server.store.nodes.preflight import EMPTIED_AT
from blackbeard_server.support.failure import Failure

_FIRST_LINE, _WITH_ARCHIVE = b"Blackbeard backup 1\n", b"Blackbeard backup 2\n"
_LARGEST_RECORD = 64 * 1024 * 1024
_SHRUNK = 0.9

Kind = Literal["string", "hash", "set", "zset", "list", "stream"]


class Head(Struct, tag=True, array_like=True):
    at: int
    """When the backup began."""
    facts: dict[str, str]
    """The store's own, with its format and its secret."""


class Piece(Struct, tag=True, array_like=True):
    """A key, or a part of a large one."""

    partition: int
    name: bytes
    kind: Kind
    values: list[bytes]
    """As the command that adds them takes them. A stream's piece is one entry."""
    ttl_ms: int = -1
    first: bool = False
    """Whether it takes the place of what the key holds. Otherwise it adds to that."""

    @property
    def is_table(self) -> bool:
        return self.first and self.name.startswith(b"table:")


class ArchivePart(Struct, tag=True, array_like=True):
    """The next bytes of a SQLite file."""

    data: bytes


class End(Struct, tag=True, array_like=True):
    pass


Content = Piece | ArchivePart
_decode = msgpack.Decoder(Head | Content | End).decode


@contextmanager
def writing(
    path: Path, head: Head, archive: bool, on_kept: Callable[[Path], None]
) -> Iterator[Callable[[Content], None]]:
    """The file takes its name only once it is whole and on disk. Only its owner can read it.

    A lost shard or archive shows only as a smaller backup, so a much larger one is set aside.
    """
    _check_replaceable(path, head)
    handle, draft = mkstemp(dir=path.parent, prefix=".blackbeard-backup-")
    try:
        with os.fdopen(handle, "wb") as file:
            with streaming(file, head, archive) as write:
                yield write
            os.fsync(file)
        if path.exists() and Path(draft).stat().st_size < _SHRUNK * path.stat().st_size:
            on_kept(path.replace(path.with_name(f"{path.name}.before-{head.at}")))
        Path(draft).replace(path)  # Once it is closed, or Windows would refuse.
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def streaming(file: IO[bytes], head: Head, archive: bool) -> Iterator[Callable[[Content], None]]:
    """After a failure it has no `End`, so what was written cannot pass for a backup."""
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:

        def write(record: Head | Content | End) -> None:
            encoded = msgpack.encode(record)
            packed.write(len(encoded).to_bytes(4) + encoded)

        packed.write(_WITH_ARCHIVE if archive else _FIRST_LINE)
        write(head)
        yield write
        write(End())
    file.flush()


def read(source: IO[bytes], path: Path | str) -> tuple[Head, Iterator[Piece]]:
    """`read_all`, without the archive."""
    head, contents = read_all(source, path)
    return head, (each for each in contents if isinstance(each, Piece))


def read_all(source: IO[bytes], path: Path | str) -> tuple[Head, Iterator[Content]]:
    """Raises `Failure` on reaching damage, which may show only after the last piece."""
    packed = gzip.GzipFile(fileobj=source, mode="rb")

    def pieces() -> Iterator[Content]:
        with _blaming(path):
            while isinstance(record := _next_record(packed), Content):
                yield record
            if not isinstance(record, End) or packed.read(1):
                raise ValueError

    with _blaming(path):
        line = packed.readline(len(_FIRST_LINE))
        known = line in (_FIRST_LINE, _WITH_ARCHIVE)
        if not known and line.startswith(_FIRST_LINE[:-2]):
            raise Failure(f"{path} was made by a later release. Upgrade Blackbeard.")
        if not known or not isinstance(head := _next_record(packed), Head):
            raise ValueError
    return head, pieces()


def _next_record(packed: gzip.GzipFile) -> Head | Content | End:
    if (length := int.from_bytes(packed.read(4))) > _LARGEST_RECORD:
        raise ValueError
    record: Head | Content | End = _decode(packed.read(length))
    return record


@contextmanager
def _blaming(path: Path | str) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise Failure(f"{path} is cut short. Copy it again, or use another backup.") from None
    except (gzip.BadGzipFile, zlib.error, DecodeError, ValueError):
        raise Failure(f"{path} is damaged, or was not made by `blackbeard backup`.") from None


def _check_replaceable(path: Path, head: Head) -> None:
    """Typing `backup` for `restore` must not cost the only copy."""
    if not path.exists():
        return
    if not path.is_file():
        raise Failure(f"{path} is not a file. Give the name of one, such as games.backup.")
    if path.stat().st_size:
        try:
            with path.open("rb") as source:
                facts = read(source, path)[0].facts
        except Failure:
            facts = {}
        if facts.get("secret") != head.facts.get("secret"):
            raise Failure(f"{path} exists, and is not a backup of this store. Give another name.")
        if facts.get(EMPTIED_AT) != head.facts.get(EMPTIED_AT):
            raise Failure(
                f"The store lost its data after {path} was made, so that may be the only copy. "
                "Restore it, or give another name."
            )
