"""Who you are, remembered between runs."""

import tempfile
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError


class _Saved(BaseModel):
    name: str | None = None
    tokens: dict[str, str] = {}
    """By server, so that no server is shown another's."""


class Profile:
    def __init__(self, path: Path, server: str) -> None:
        self._path = path
        self._server = server

    @property
    def name(self) -> str | None:
        return self._read().name

    @property
    def token(self) -> str | None:
        return self._read().tokens.get(self._server)

    def save(self, name: str, token: str) -> None:
        saved = self._read()  # Afresh: another terminal may be playing on another server.
        saved.name, saved.tokens[self._server] = name, token
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is private from the start, and renaming it cannot leave half a profile.
        with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as file:
            file.write(saved.model_dump_json(indent=2).encode())
        Path(file.name).replace(self._path)

    def _read(self) -> _Saved:
        with suppress(OSError, ValidationError):
            return _Saved.model_validate_json(self._path.read_text("utf-8-sig", "replace"))
        return _Saved()
